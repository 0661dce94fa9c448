"""How a spreadsheet was understood, for its owner to check."""

from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

from attrs import Factory, frozen

from commish.display.pages import Grid, Page, Paragraph
from commish.errors import Objection
from commish.formats.sheets import Sheet
from commish.formats.words import listed

T = TypeVar("T")
_MOST_LINES = 12
_MOST_ROWS = 200


@frozen
class Reading(Generic[T]):
    found: list[T]
    sheets: Sequence[Sheet]
    grids: Sequence[Grid] = ()
    """What was found, as Commish would write it."""
    doubts: list[Objection] = Factory(list)
    """What was taken as written, and is probably not meant."""

    @property
    def remarks(self) -> list[str]:
        """All that was passed over or decided. It is told even when nobody asks."""
        return [f"{sheet.name}: {one}" for sheet in self.sheets for one in _remarks(sheet)]

    @property
    def page(self) -> Page:
        blocks: list[Any] = []
        for sheet in self.sheets:
            title = f"{sheet.name}, with its header on line {sheet.top}"
            rows = [[heading, key or "(passed over)"] for heading, key in _columns(sheet)]
            blocks += [Grid(["Column", "Read as"], rows, title), *map(Paragraph, _remarks(sheet))]
        blocks += [Paragraph(doubt.message) for doubt in self.doubts]
        for grid in self.grids:
            blocks.append(Grid(grid.columns, grid.rows[:_MOST_ROWS], grid.title))
            if len(grid.rows) > _MOST_ROWS:
                blocks.append(f"...and {len(grid.rows) - _MOST_ROWS} more.")
        return Page([_plain(sheet) for sheet in self.sheets], blocks)


def _columns(sheet: Sheet) -> list[tuple[str, str]]:
    return [pair for pair in zip(sheet.headings, sheet.keys, strict=True) if pair[0]]


def _passed_over(sheet: Sheet) -> list[str]:
    return [heading for heading, key in _columns(sheet) if not key]


def _remarks(sheet: Sheet) -> Iterator[str]:
    if spare := _passed_over(sheet):
        yield f"Columns passed over: {listed(heading[:40] for heading in spare)}."
    for why, numbers in sheet.skipped.items():
        more = [f"{len(numbers) - _MOST_LINES} more"] if len(numbers) > _MOST_LINES else []
        lines = listed([*numbers[:_MOST_LINES], *more])
        yield f"Line{'s' if len(numbers) > 1 else ''} {lines} passed over: {why}."
    yield from sheet.notes


def _plain(sheet: Sheet) -> dict[str, Any]:
    return {
        "file": sheet.name,
        "header_line": sheet.top,
        "columns": [{"heading": heading, "key": key} for heading, key in _columns(sheet) if key],
        "passed_over": _passed_over(sheet),
        "skipped_lines": sheet.skipped,
        "notes": sheet.notes,
    }
