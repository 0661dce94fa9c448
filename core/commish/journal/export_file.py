"""The file that `export` writes: a heading, one record to a line, and a checksum."""

import codecs
import hashlib
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from commish.errors import Refused, refusal
from commish.formats.text import unreadable
from commish.journal.faults import too_new
from commish.journal.migrations import newest_format
from commish.version import __version__

LONGEST_LINE = 64_000_000
_OPENING = b'{"commish_export":'
_WARNING = "This file holds the dice seed. Whoever reads it can foresee the league's rolls."

Record = dict[str, Any]


def lines(records: Iterable[Record]) -> Iterator[bytes]:
    heading = {"commish_export": newest_format(), "version": __version__, "warning": _WARNING}
    digest = hashlib.sha256()
    for record in chain([heading], records):
        line = _line(record)
        digest.update(line)
        yield line
    yield _line({"sha256": digest.hexdigest()})


def is_export(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(64).removeprefix(codecs.BOM_UTF8).startswith(_OPENING)
    except OSError:
        return False


def read(path: Path) -> Iterator[tuple[int, Record]]:
    """Each record with its line number. Only reaching the end shows that the file is whole."""
    digest, number, closed = hashlib.sha256(), 0, False
    for number, line in _numbered(path):
        if number == 1 and not line.startswith(_OPENING):
            break
        if closed:
            raise spoilt(path, number, "there is more after the checksum")
        record = _record(path, number, line)
        if number == 1:
            _format(path, record)
        elif "sha256" not in record:
            yield number, record
        elif record["sha256"] == digest.hexdigest():
            closed = True
        else:
            raise spoilt(path, number, "the checksum does not match, so the file was altered")
        digest.update(line)
    else:
        if closed:
            return
        if number:
            raise spoilt(path, number, "the file is cut short here")
    fix = "Name a file from `commish export`. A backup is not imported: it takes league.db's place."
    raise refusal("bad_export", "is not an export.", fix, path)


def spoilt(path: Path, line: int | None, cause: str) -> Refused:
    place = f"{path}, line {line}" if line else path
    fix = "Nothing was imported. Use another copy, or export the league again."
    return refusal("bad_export", f"{cause}.", fix, place)


def _line(record: Record) -> bytes:
    # Half a surrogate pair has no UTF-8, and its backslash form is JSON's own.
    return json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace") + b"\n"


def _numbered(path: Path) -> Iterator[tuple[int, bytes]]:
    """Mail and version control add a BOM, blank lines and CRLF, none of which is a change."""
    try:
        with path.open("rb") as file:
            raw = iter(lambda: file.readline(LONGEST_LINE), b"")
            tidy = (line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n") for line in raw)
            yield from ((number, line + b"\n") for number, line in enumerate(tidy, 1) if line)
    except OSError as error:
        raise unreadable(path, error) from None


def _record(path: Path, number: int, line: bytes) -> Record:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise spoilt(path, number, "this line is cut short or altered")
    return record


def format_in(path: Path) -> int:
    number, line = next(_numbered(path))
    return _format(path, _record(path, number, line))


def _format(path: Path, heading: Record) -> int:
    found = heading["commish_export"]
    if type(found) is not int or found < 1:
        raise spoilt(path, 1, "it names no format that Commish has had")
    if found > newest_format():
        raise too_new(path, found, newest_format())
    return found
