"""Reading CSV files as spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from attrs import frozen

from commish.errors import Objection, Refused, refusal
from commish.formats.strict import first_faults
from commish.formats.text import read_text
from commish.formats.toml import MOST_ROWS
from commish.formats.words import fold, hint, listed

MOST_COLUMNS = 200
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_END = "\uffff"
_PASSED_OVER = dict.fromkeys(("notes", "remarks", "comments"), "")


@frozen
class Row:
    where: str
    cells: dict[str, str]
    """By column, without the empty ones."""


def whole_number(cell: str) -> int | str:
    """A cell's number, 2.0 included. Anything else stays text, for strict reading to refuse."""
    if re.fullmatch(r"[0-9]{1,3}( [0-9]{3}){1,4}", cell):
        cell = cell.replace(" ", "")
    found = re.fullmatch(r"(-?[0-9]{1,15})(?:[.,]0{1,2})?", cell)
    return int(found[1]) if found else cell


def read_sheet(path: Path, columns: Mapping[str, str], required: Sequence[str]) -> list[Row]:
    """The rows below the header. `columns` maps each heading to its column, or to '' to skip it."""
    columns = _PASSED_OVER | dict(columns)
    text, known = read_text(path), {fold(heading): key for heading, key in columns.items()}
    separator, top, headings = _header(path, text, known, required)
    keys = _keys(f"{path}, line {top}", headings, known, columns)
    rows: list[Row] = []
    # The csv module lets an unclosed quote swallow the rest of the file, and so this mark.
    for number, cells in _lines(path, f"{text}\n{_END}", separator):
        if cells == [_END]:
            break
        if cells[-1].endswith(_END):
            raise refusal(
                "bad_csv", f"{path}, line {number}: a quote is never closed.", "Close it."
            )
        if number <= top or not any(cells) or cells == headings:
            continue
        where = f"{path}, line {number}"
        for place, cell in enumerate(cells):
            if cell and not any(headings[place : place + 1]):
                fix = f'Name the column, or put quotes round a cell that holds "{separator}".'
                raise refusal("bad_csv", f'{where}: "{cell[:40]}" is under no heading.', fix)
        if len(rows) == MOST_ROWS:
            raise refusal("too_large", f"{path}: has over {MOST_ROWS:,} rows.", "Split it.")
        rows.append(Row(where, {k: c for k, c in zip(keys, cells, strict=False) if k and c}))
    if not rows:
        raise refusal("bad_csv", f"{path}: has no rows below its header.", "Add some.")
    return rows


def _lines(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
                raise csv.Error(f"has over {MOST_COLUMNS} columns")
            if any(cells):
                yield start, [cell and " ".join(cell.split()) for cell in cells[:MOST_COLUMNS]]
            start = reader.line_num + 1
    except csv.Error as error:
        fix = "Check its quotes, or save it again as CSV."
        raise refusal("bad_csv", f"{path}, line {start}: {error}.", fix) from None


def _header(
    path: Path, text: str, known: Mapping[str, str], required: Sequence[str]
) -> tuple[str, int, list[str]]:
    """The separator and line that give the most known headings, so a title is passed over."""
    tried = []
    for separator in _SEPARATORS:
        for number, line in enumerate(text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]):
            for _, cells in _lines(path, line[:10_000], separator):
                found = {known.get(fold(cell)) for cell in cells} - {None, ""}
                missing = [key for key in required if key not in found]
                tried.append((len(missing), -len(found), number + 1, separator, cells, missing))
    *_, top, separator, cells, missing = min(tried, default=(0, 0, 1, ",", [], [*required]))
    if missing:
        fix = f"Above the rows, put a header with {listed(required)}."
        raise refusal("missing_column", f"{path}: has no column {listed(missing, 'or')}.", fix)
    return separator, top, cells


def _keys(
    where: str, headings: list[str], known: Mapping[str, str], columns: Mapping[str, str]
) -> list[str]:
    keys: list[str] = []
    faults = []
    for heading in headings:
        key = known.get(fold(heading), "")
        if heading and fold(heading) not in known:
            fix = hint(heading, filter(None, columns.values()))
            message = f'{where}: "{heading[:40]}" is not a column here.'
            faults.append(Objection("unknown_column", message, fix=f"Rename or delete it. {fix}"))
        elif key and key in keys:
            faults.append(
                Objection("bad_csv", f"{where}: two columns give {key}.", fix="Keep one.")
            )
        keys.append(key)
    if faults:
        raise Refused(first_faults(faults, where))
    return keys
