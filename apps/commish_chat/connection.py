"""The chat's address. Whoever has it can post, so it is in no setting, export, log or message."""

import os
from pathlib import Path
from typing import Annotated, get_args

from attrs import Factory, define, field

from commish import Between
from commish.display.news import Topic
from commish.errors import Refused, refusal
from commish.formats.strict import structure
from commish.formats.toml import read_toml, toml_line

SECRET_FILE = "chat.secret"
BOOK_FILE = "chat.db"
VARIABLE = "COMMISH_CHAT"
Hours = Annotated[int, Between(1, 24 * 30)]


@define
class Connection:
    address: str = field(repr=False)
    topics: list[Topic] = Factory(lambda: list(get_args(Topic)))
    hours: Hours = 48
    """How long before a deadline it is posted."""


def is_connected(folder: Path) -> bool:
    return bool(os.environ.get(VARIABLE)) or (folder / SECRET_FILE).is_file()


def connection_of(folder: Path) -> Connection | None:
    """The variable's address comes before the file's."""
    path, address = folder / SECRET_FILE, os.environ.get(VARIABLE, "").strip()
    if not path.is_file():
        return Connection(address) if address else None
    try:
        found = structure(read_toml(path), Connection, str(path))
    except Refused:  # which might quote the address
        fix = "Run `commish chat connect` again."
        raise refusal("bad_file", "is not as Commish wrote it.", fix, path) from None
    found.address = address or found.address
    return found


def save(folder: Path, connection: Connection) -> None:
    path = folder / SECRET_FILE
    lines = [toml_line(key, getattr(connection, key)) for key in ("address", "topics", "hours")]
    path.touch(0o600)
    path.chmod(0o600)
    path.write_text("\n".join(["# Keep this file to yourself.", *lines, ""]), "utf-8")
