"""Reading a text file, however it was saved."""

import re
from pathlib import Path

import chardet

from commish.errors import Refused, refusal

LARGEST_FILE = 2_000_000
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")


def unreadable(path: Path, error: OSError) -> Refused:
    if isinstance(error, FileNotFoundError):
        return refusal("no_file", "there is no such file.", "Check its name.", path)
    fix = "Check its name and permissions."
    return refusal("bad_file", f"cannot be read ({error.strerror}).", fix, path)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1).removesuffix(b"\x1a")  # how DOS ends a file
    except OSError as error:
        raise unreadable(path, error) from None
    if len(raw) > LARGEST_FILE:
        raise refusal("bad_file", "is over 2 MB.", "Check that it is the right file.", path)
    if raw.startswith(_DOCUMENTS):
        fix = (
            "Save a spreadsheet as CSV or .xlsx, with that ending, and anything else as plain text."
        )
        raise refusal("bad_file", "is a workbook or a document, not text.", fix, path)
    found = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=LARGEST_FILE)
    try:
        text = raw.decode(found["encoding"] or "")
    except (LookupError, UnicodeError):
        raise refusal("bad_file", "is not a text file.", "Save it as UTF-8.", path) from None
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff").removesuffix("\x1a"))
