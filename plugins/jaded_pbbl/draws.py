"""Rolling on the Quirk and event tables, which other plugins can add to and reweight."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from commish import Context, Player, Rules, Table, Team, View, caveat
from jaded_pbbl.charts import Drawn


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
    return _printed(view.rules, table) | {
        one.name: one.weight for one in known if one.weight is not None
    }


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
        ctx.refuse(
            "bad_table", f"Nothing is left on the {table.name} table. Give something a weight."
        )
    roll = ctx.roll(f"D{len(lots)}", table.name.replace("_", " "), about)
    return lots[roll - 1], f"{roll.told}, {lots[roll - 1]}"
