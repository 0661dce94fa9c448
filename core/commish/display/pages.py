"""What a query shows, free of any terminal or markup."""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, define

from commish.display.cells import Cell
from commish.formats.words import slug
from commish.model.journal import Told


@define
class Grid:
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""

    def holds_figures(self, column: int) -> bool:
        """Whether a column lines up on the right."""
        cells = [row[column] for row in self.rows if column < len(row) and row[column] != ""]
        return bool(cells) and all(map(_is_figure, cells))


def _is_figure(cell: object) -> bool:
    if isinstance(cell, Cell):
        return cell.kind in ("money", "figure") or cell.isdigit()
    return isinstance(cell, int | float)


class Paragraph(str):
    """Prose, which may be wrapped to fit."""


@define
class Story:
    lines: Sequence[Told]


@define
class ToDo:
    """Something for a coach to see to."""

    text: str
    choices: dict[str, str] = Factory(dict)
    """The words on each button, with the `view.suggestion` that it leads to."""


@define
class Page:
    data: Any
    """What `--json` prints."""
    blocks: list[Any] = Factory(list)
    """What a person reads: text and grids."""
    next: list[str] = Factory(list)
    """Commands worth running now, from `view.suggestion`."""

    @classmethod
    def table(
        cls,
        columns: Sequence[str],
        rows: Sequence[Sequence[object]],
        empty: str = "There are none.",
    ) -> "Page":
        """A page of one grid. For `--json`, each row is an object keyed by its columns."""
        data = [dict(zip(map(slug, columns), row, strict=True)) for row in rows]
        return cls(data, [Grid(columns, rows) if rows else empty])
