"""What a query shows, free of any terminal or markup."""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, define

from commish.model.words import slug


@define
class Grid:
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""


@define
class Page:
    data: Any
    """What `--json` prints."""
    blocks: list[str | Grid] = Factory(list)
    """What a person reads."""
    next: list[str] = Factory(list)
    """Commands worth running now."""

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
