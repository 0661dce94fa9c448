"""Dice and lots that several rules share, and the tables that other plugins can reweight."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from commish import Context, Line, Lines, Player, Roll, Rules, Table, Team, View, caveat
from jaded_pbbl.charts import Drawn

T = TypeVar("T")
MOST_ROLLS = 50
"""Where a result is rolled again, an edited table may have no other."""


def modified(roll: Roll, *modifiers: Line) -> Lines:
    return Lines([Line("roll", roll, told=roll.told), *modifiers])


def happens_on(ctx: Context, needed: int, label: str, about: Player, what: str) -> bool:
    """Roll a D6, and tell it: 'Grim is unsettled on 4+: D6 5'."""
    roll = ctx.roll("D6", label, about)
    ctx.say(f"{what} on {needed}+: {roll.told}")
    return roll >= needed


def by_lot(ctx: Context, label: str, among: Sequence[T], about: Player | Team | None = None) -> T:
    """No lot is drawn for a lone candidate."""
    return ctx.pick(label, among, about) if len(among) > 1 else among[0]


class Weighted(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def weight(self) -> int | None: ...


@lru_cache(maxsize=8)
def _printed(rules: Rules, table: Table[Drawn]) -> dict[str, int]:
    weights: dict[str, int] = {}
    for row, chances in rules.loaded(table).chances:
        weights[row.name] = weights.get(row.name, 0) + chances
    return weights


def weights_of(view: View, table: Table[Drawn], known: Iterable[Weighted]) -> dict[str, int]:
    own = {one.name: one.weight for one in known if one.weight is not None}
    return _printed(view.rules, table) | own


def draw(
    ctx: Context, table: Table[Drawn], weights: dict[str, int], about: Player | Team
) -> tuple[str, str]:
    """A name, and the roll in words. The table's own dice are used for as long as they fit."""
    if weights == _printed(ctx.rules, table):
        roll = ctx.roll_on(table, about)
        row = ctx.look_up(table, roll)
        return row.name, f"{roll.told}, {row.name}{caveat(row.source)}"
    lots = [name for name, weight in weights.items() for _ in range(weight)]
    if not lots:
        message = f"Nothing is left on the {table.name} table."
        ctx.refuse("bad_table", message, "Give something a weight.")
    roll = ctx.roll(f"D{len(lots)}", table.name.replace("_", " "), about)
    return lots[roll - 1], f"{roll.told}, {lots[roll - 1]}"
