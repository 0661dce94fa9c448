"""The cells of an .xlsx workbook, as text."""

import warnings
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any

from commish.errors import Refused, refusal
from commish.formats.text import LARGEST_FILE, unreadable
from commish.formats.toml import MOST_ROWS

WORKBOOKS = (".xlsx", ".xlsm")
LARGEST_UNPACKED = 10_000_000
MOST_PARTS = 500
MOST_SHEETS = 50
MOST_COLUMNS = 200
MOST_CELLS = 200_000
_MOST_TAGS = 2 * MOST_CELLS + 50_000
_LAST_ROW = MOST_ROWS + 100

Lines = list[tuple[int, list[str]]]
"""The cells of each line that has any, with its number."""


def read_workbook(path: Path) -> dict[str, Lines]:
    """Each sheet that is not hidden. A formula counts as the value that was saved with it."""
    from openpyxl import load_workbook

    try:
        _check_size(path)
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            if len(book.worksheets) > MOST_SHEETS:
                raise _too_large(path, f"has over {MOST_SHEETS} sheets")
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets, room = {}, MOST_CELLS
            for sheet in shown:
                sheet.reset_dimensions()  # many programs state a wrong size
                sheets[sheet.title] = lines = _lines(path, sheet.values, room)
                room -= sum(len(cells) for _, cells in lines)
            return sheets
    except Refused:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise unreadable(path, error) from None
    except Exception:  # a damaged file fails in the zip, the XML or openpyxl, in any way at all
        fix = "Take off any password, and save it again as .xlsx or as CSV."
        raise refusal("bad_file", "cannot be read as an .xlsx workbook.", fix, path) from None


def _too_large(path: Path, fault: str) -> Refused:
    return refusal("too_large", f"{fault}.", "Copy what you need to a new workbook.", path)


def _check_size(path: Path) -> None:
    """First from the zip's own list. No part is ever unpacked past the size that is listed for it."""
    from zipfile import ZipFile

    if path.stat().st_size > LARGEST_FILE:
        raise _too_large(path, "is over 2 MB")
    with ZipFile(path) as archive:
        parts = archive.infolist()
        if len(parts) > MOST_PARTS:
            raise _too_large(path, f"has over {MOST_PARTS} parts")
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED:
            raise _too_large(path, "would unpack to over 10 MB")
        # openpyxl makes an object of each tag, and 10 MB can hold millions.
        contents = map(archive.read, parts)
        if sum(one.count(b"<") - one.count(b"</") for one in contents) > _MOST_TAGS:
            raise _too_large(path, f"has over {MOST_CELLS:,} cells, with the empty ones")


def _lines(path: Path, rows: Iterable[Any], room: int) -> Lines:
    lines = []
    for number, values in enumerate(rows, 1):
        if number > 2**20:
            raise _too_large(path, f"has over {MOST_ROWS:,} rows")
        room -= len(values) // MOST_COLUMNS  # even empty cells take time, if they are far out
        filled = len(values) - values.count(None)
        cells = list(map(_text, values[:MOST_COLUMNS])) if filled else []
        if filled and any(values[MOST_COLUMNS:]):
            raise _too_large(path, f"has over {MOST_COLUMNS} columns")
        while cells and not cells[-1]:
            cells.pop()
        if cells and number > _LAST_ROW:
            raise _too_large(path, f"has over {MOST_ROWS:,} rows")
        if (room := room - len(cells)) < 0:
            raise _too_large(path, f"has over {MOST_CELLS:,} cells")
        if cells:
            lines.append((number, cells))
    return lines


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else " ".join(str(value).split())
