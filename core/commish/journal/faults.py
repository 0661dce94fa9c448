"""What can go wrong with league.db, in words for the commissioner."""

import sqlite3

from commish.errors import Refused, refusal

_FIXES = {
    "BUSY": ("busy", "The league is busy with another command. Try again."),
    "FULL": ("disk_full", "Free some space on the disk and try again."),
    "READONLY": ("read_only", "Check that you may write in its folder."),
    "CANTOPEN": ("read_only", "Check that you may read and write in its folder."),
    "IOERR": ("disk_error", "Check the disk and its free space."),
}
UNWRITABLE = {"disk_full", "disk_error", "read_only"}
STORAGE_FAULTS = {*UNWRITABLE, "busy", "damaged_journal"}
"""The codes that say nothing against the command that met them."""


def explain(path: object, error: sqlite3.DatabaseError) -> Refused:
    kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
    code, fix = _FIXES.get(kind, ("damaged_journal", "It is damaged: put it back from a copy."))
    return refusal(code, f"{error}. Nothing was changed.", fix, path)


def damaged(path: object, cause: object) -> Refused:
    return refusal("damaged_journal", f"{path} is damaged ({cause}).", "Put it back from a copy.")


def too_new(path: object, found: int, known: int) -> Refused:
    message = f"{path} has format {found}, and this Commish reads {known}."
    return refusal("newer_format", message, "Upgrade it.")
