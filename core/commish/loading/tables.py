"""Tables: TOML data that a plugin ships and a league can replace."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic, TypeVar

from attrs import define, evolve, field, frozen

from commish.errors import Objection, Refused, refusal
from commish.formats.strict import structure
from commish.formats.toml import parse_toml
from commish.formats.words import listed
from commish.model.dice import Dice, parse_dice
from commish.model.lines import Source

ENDLESS = 10**12


@frozen(kw_only=True)
class Row:
    """A row of a plain list. A plugin's subclass adds the columns."""

    source: Source = "house"
    """Where the row is from. The file's own `source` is the default."""


@frozen(kw_only=True)
class RolledRow(Row):
    roll: int | str
    """7, "4-10", "6+" or "1 or less"."""


@frozen(kw_only=True)
class BandRow(Row):
    band: int | str
    """The numbers that it covers, written as a roll is."""


R = TypeVar("R", bound=Row)


@frozen
class Table(Generic[R]):
    name: str
    row: type[R]
    about: str
    file: Path | None = None
    """Without one, give its `dice` and `rows` in the plugin's `table_edits`."""

    def at(self, file: Path) -> "Table[R]":
        """The same table with its rows in this file."""
        return evolve(self, file=file)


@define
class _File:
    rows: list[dict[str, Any]]
    dice: str | None = None
    source: Source = "house"


@define(slots=False)
class Rows(Generic[R]):
    """A table as loaded and checked."""

    rows: Sequence[R]
    dice: Dice | None
    spans: Sequence[tuple[int, int]]
    _found: dict[int, R] = field(init=False, factory=dict)

    @cached_property
    def chances(self) -> list[tuple[R, int]]:
        """Each row, with how many of the dice's totals lead to it."""
        totals = self.dice.totals() if self.dice else []
        counts = (sum(low <= n <= high for n in totals) for low, high in self.spans)
        return list(zip(self.rows, counts, strict=True))

    def at(self, number: int) -> R:
        """The row that covers a number, or the nearest if a modifier took it off the table."""
        row = self._found.get(number)
        if row is None:
            row = self._found[number] = self._search(number)
        return row

    def _search(self, number: int) -> R:
        for row, (low, high) in zip(self.rows, self.spans, strict=True):
            if low <= number <= high:
                return row
        away = [min(abs(number - low), abs(number - high)) for low, high in self.spans]
        return self.rows[away.index(min(away))]


@lru_cache(maxsize=256)
def load_table(table: Table[R], text: str, where: str) -> Rows[R]:
    """Rows never change, so the leagues of one process share them."""
    file = structure(parse_toml(text, where), _File, where)
    rows_of: Any = list.__class_getitem__(table.row)
    sourced = [{"source": file.source} | row for row in file.rows]
    rows: Sequence[R] = tuple(structure(sourced, rows_of, f"{where}, rows"))
    rolled = issubclass(table.row, RolledRow)
    if not rolled and not issubclass(table.row, BandRow):
        return Rows(rows, None, ())
    if not rows or (rolled and not file.dice):
        missing = 'dice = "2D6" or the like' if rows else "rows"
        raise refusal("bad_table", f"the {table.name} table needs {missing}.", "Add that.", where)
    try:
        dice = parse_dice(file.dice) if rolled and file.dice else None
        spans = [span(getattr(row, "roll" if rolled else "band")) for row in rows]
    except ValueError as error:
        raise refusal("bad_table", f"{error}.", place=where) from None
    if faults := _gaps_and_overlaps(spans, dice):
        fix = "Give every number exactly one row."
        raise Refused(Objection("bad_table", f"{fault}.", place=where, fix=fix) for fault in faults)
    return Rows(rows, dice, spans)


def span(written: int | str) -> tuple[int, int]:
    found = re.fullmatch(
        r"(-?\d{1,9})(?:[-–](-?\d{1,9})|(\+)|(orless))?", "".join(str(written).split())
    )
    if not found or (found[2] and int(found[2]) < int(found[1])):
        raise ValueError(f'"{written}" is not a range. Write 7, "4-10", "6+" or "1 or less"')
    first = int(found[1])
    return -ENDLESS if found[4] else first, ENDLESS if found[3] else int(found[2] or first)


def _gaps_and_overlaps(spans: list[tuple[int, int]], dice: Dice | None) -> list[str]:
    neighbours = list(pairwise(sorted(spans)))
    twice = [low for (_, high), (low, _) in neighbours if low <= high]
    if dice:
        gaps = [n for n in dice.totals() if not any(low <= n <= high for low, high in spans)]
    else:
        gaps = [high + 1 for (_, high), (low, _) in neighbours if low > high + 1]
    faults = (("no row covers", gaps), ("two rows cover", twice))
    return [f"{fault} {listed(numbers[:12])}" for fault, numbers in faults if numbers]
