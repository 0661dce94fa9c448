"""Spreadsheets as people keep them: finding the table in a CSV file or a workbook."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from attrs import Factory, define, frozen

from commish.errors import Refused, refusal
from commish.formats.cells import is_blank
from commish.formats.dates import Order, order_in, read_date
from commish.formats.fields import Flag
from commish.formats.headings import Layout
from commish.formats.text import read_text
from commish.formats.toml import MOST_ROWS
from commish.formats.words import find_in, fold, listed
from commish.formats.workbooks import MOST_COLUMNS, WORKBOOKS, Lines, read_workbook

_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_END = "\uffff"


@define(kw_only=True, slots=False)
class SheetOptions:
    columns: Annotated[list[str], Flag("--column")] = Factory(list)
    """KEY=HEADING says what a column holds, and ignore=HEADING passes it over. May be repeated."""
    sheets: Annotated[list[str], Flag("--sheet")] = Factory(list)
    """Which sheet of a workbook, if several would do. May be repeated."""


@define(kw_only=True, slots=False)
class DatedSheetOptions(SheetOptions):
    day_first: bool = False
    """01/02/2025 is in February. It is needed only if no date in the file shows that."""
    month_first: bool = False
    """01/02/2025 is in January."""


@frozen
class Row:
    number: int
    where: str
    cells: dict[str, str]
    """By key, without the empty ones."""
    written: list[str]
    """All of its cells."""
    stray: list[str]
    """Those that are under no heading."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.written if cell]

    def check_headed(self) -> None:
        if stray := next(filter(None, self.stray), None):
            fix = "Name the column, or put quotes round a cell that holds the separator."
            raise refusal("bad_csv", f'"{stray[:40]}" is under no heading.', fix, self.where)


@define
class Sheet:
    name: str
    """Its file; and in a workbook of several, its own name."""
    top: int
    """The line of its header."""
    headings: list[str]
    keys: list[str]
    above: list[Row] = Factory(list)
    rows: list[Row] = Factory(list)
    notes: list[str] = Factory(list)
    """Whatever was decided in reading it, to tell its owner."""
    skipped: dict[str, list[int]] = Factory(dict)
    """The lines that were passed over, by the reason."""

    def skip(self, row: Row, why: str) -> None:
        self.skipped.setdefault(why, []).append(row.number)


def read_sheets(path: Path, layout: Layout, options: SheetOptions) -> list[Sheet]:
    """One, unless several of a workbook's are asked for."""
    named = layout.named(options.columns)
    if path.suffix.lower() not in WORKBOOKS:
        return [_sheet(str(path), _csv_lines(path, layout, named), layout, named)]
    book = read_workbook(path)
    titles = [find_in(one, {t: t for t in book}, "sheet", str(path)) for one in options.sheets]
    if not titles:
        fits = {title: _header(lines, layout, named)[0] for title, lines in book.items()}
        titles = [title for title in fits if not fits[title][0]]
        if len(titles) > 1:
            message = f"{listed(titles)} could each be the sheet to read."
            raise refusal("which_sheet", message, "Pass --sheet NAME for each that you want.", path)
        titles = titles or [min(fits, key=fits.__getitem__, default="")]
    return [
        _sheet(f"{path}, {t}" if len(book) > 1 else str(path), book.get(t, []), layout, named)
        for t in dict.fromkeys(titles)
    ]


def _sheet(name: str, lines: Lines, layout: Layout, named: Mapping[str, str]) -> Sheet:
    _, top, headings = _header(lines, layout, named)
    sheet = Sheet(name, top, headings, layout.keys(headings, named))
    _spread_merged(sheet, layout, [cells for number, cells in lines if number > top])
    _check_header(sheet, layout, named)
    for number, cells in lines:
        if list(map(fold, filter(None, cells))) == list(map(fold, filter(None, headings))):
            continue
        found: dict[str, str] = {}
        for key, cell in zip(sheet.keys, cells, strict=False):
            if key and cell and not (key in layout.lists and is_blank(cell)):
                found[key] = f"{found[key]}, {cell}" if key in found else cell
        stray = ["" if any(sheet.headings[n : n + 1]) else cell for n, cell in enumerate(cells)]
        row = Row(number, f"{name}, line {number}", found, cells, stray)
        (sheet.above if number < top else sheet.rows).append(row)
    if len(sheet.rows) > MOST_ROWS:
        raise refusal("too_large", f"has over {MOST_ROWS:,} rows.", "Split it.", name)
    if not sheet.rows:
        raise refusal("bad_csv", "has no rows below its header.", "Add some.", name)
    return sheet


def _spread_merged(sheet: Sheet, layout: Layout, rows: Sequence[list[str]]) -> None:
    """One heading may be merged over a figure for each side, with or without a dash between them."""

    def has_figures(*columns: int) -> bool:
        return any(all("".join(row[n : n + 1]).isdigit() for n in columns) for row in rows)

    sheet.headings, sheet.keys = [*sheet.headings], [*sheet.keys]
    for key, pair in layout.pairs.items():
        if sheet.keys.count(key) != 1 or set(pair) & set(sheet.keys):
            continue
        first = sheet.keys.index(key)
        for second in (first + 1, first + 2):
            if not any(sheet.headings[first + 1 : second + 1]) and has_figures(first, second):
                for cells in (sheet.headings, sheet.keys):
                    cells += [""] * (second + 1 - len(cells))
                sheet.headings[second] = sheet.headings[first]
                sheet.keys[first], sheet.keys[second] = layout.pair(key, sheet.keys)
                break


def _check_header(sheet: Sheet, layout: Layout, named: Mapping[str, str]) -> None:
    where, has = f"{sheet.name}, line {sheet.top}", [one[:40] for one in sheet.headings if one]
    spare = [h[:40] for h, key in zip(sheet.headings, sheet.keys, strict=True) if h and not key]
    if any(sheet.keys):
        for heading in named.keys() - set(map(fold, sheet.headings)):
            message = f'--column names "{heading[:40]}", and no column is headed so.'
            raise refusal("missing_column", message, f"It has {listed(has[:30])}.", where)
        layout.check(where, sheet.headings, sheet.keys, named)
    if missing := layout.missing(sheet.keys):
        fix = f"Above the rows, put a header with {listed(layout.required[0])}."
        if spare:
            flags = " ".join(f"--column {key}=HEADING" for key in missing)
            fix += f" Or say which of {listed(spare[:30])} to read, with {flags}."
        message = f"has no column {listed(missing, 'or')}."
        raise refusal("missing_column", message, fix, sheet.name)


def _header(
    lines: Lines, layout: Layout, named: Mapping[str, str]
) -> tuple[tuple[int, int], int, list[str]]:
    """The line with the most known headings, so a title is passed over. Less is a better fit."""
    tried = [((len(layout.missing([])), 1), 1, list[str]())]
    for number, cells in lines[:_LINES_ABOVE_HEADER]:
        keys = layout.keys(cells, named)
        tried.append(((len(layout.missing(keys)), -len(set(keys) - {""})), number, cells))
    return min(tried)


def _csv_lines(path: Path, layout: Layout, named: Mapping[str, str]) -> Lines:
    text = read_text(path)
    start = [line[:10_000] for line in text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]]

    def fit(separator: str) -> tuple[tuple[int, int], int]:
        lines: Lines = []
        with suppress(Refused):
            lines.extend(_split(path, "\n".join(start), separator))
        found, _, headings = _header(lines, layout, named)
        return found, -len(headings)

    lines: Lines = []
    # The csv module lets an unclosed quote swallow the rest of the file, and so this mark.
    for number, cells in _split(path, f"{text}\n{_END}", min(_SEPARATORS, key=fit)):
        if cells == [_END] or len(lines) > MOST_ROWS + _LINES_ABOVE_HEADER:
            break
        if cells[-1].endswith(_END):
            where = f"{path}, line {number}"
            raise refusal("bad_csv", "a quote is never closed.", "Close it.", where)
        if not cells[0].startswith("sep="):
            lines.append((number, cells))
    return lines


def _split(path: Path, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
                raise csv.Error(f"has over {MOST_COLUMNS} columns")
            if any(cells := [cell and " ".join(cell.split()) for cell in cells[:MOST_COLUMNS]]):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        fix = "Check its quotes, or save it again as CSV."
        raise refusal("bad_csv", f"{path}, line {start}: {error}.", fix) from None


def date_order(
    sheets: Sequence[Sheet], rows: Sequence[Row], key: str, options: DatedSheetOptions
) -> Order | None:
    """Whether the day or the month comes first: as was said, or as the whole file shows."""
    if options.day_first and options.month_first:
        raise refusal("usage", "Pass --day-first or --month-first, not both.")
    if options.day_first or options.month_first:
        first: Order | None = "day" if options.day_first else "month"
        why = "as you said"
    else:
        first, shown = order_in({r.where: r.cells[key] for r in rows if key in r.cells})
        why = f"as {shown} shows"
    if first:
        sheets[0].notes.append(f"Dates have the {first} first, {why}.")
    return first


def date_in(row: Row, key: str, first: Order | None) -> str | None:
    """A cell's date in ISO form."""
    if is_blank(cell := row.cells.get(key, "")):
        return None
    try:
        return read_date(cell, first).isoformat()
    except ValueError as error:
        raise refusal("bad_value", f"{error}.", place=f"{row.where}, {key}") from None
