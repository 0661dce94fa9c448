"""The edition's tables. Their rows are in tables/, and a league may change them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tabletop_common as tabletop
from bb2025 import (
    advancement,
    casualties,
    lists,
    mistakes,
    prayers,
    progress,
    results,
    skills,
    wares,
)
from commish import Context, Objection, Rules, Table, find, hookimpl

TABLES: tuple[Table[Any], ...] = (
    tabletop.WEATHER,
    wares.INDUCEMENTS,
    prayers.PRAYERS,
    casualties.CASUALTY,
    casualties.LASTING_INJURY,
    progress.ADVANCEMENTS,
    advancement.CHARACTERISTIC_ROLL,
    lists.CHARACTERISTICS,
    mistakes.EXPENSIVE_MISTAKES,
    mistakes.MISTAKES,
    results.BONUSES,
    lists.TEAM_LISTS,
    lists.STARS,
    skills.SKILLS,
    tabletop.AGILITY,
)


@hookimpl
def tables() -> list[Table[Any]]:
    folder = Path(__file__).parent / "tables"
    return [table.at(folder / f"{table.name}.toml") for table in TABLES]


def _bad_dice(rules: Rules) -> Iterator[Objection]:
    written = [(wares.INDUCEMENTS.name, row.rookie_dice) for row in rules.rows(wares.INDUCEMENTS)]
    for row in rules.rows(mistakes.MISTAKES):
        written += [(mistakes.MISTAKES.name, dice) for dice in (row.lose_dice, row.keep_dice)]
    for table, dice in written:
        try:
            Context.totals(dice or "D6")
        except ValueError as error:
            yield Objection("bad_table", f"{error}.", place=rules.table_place(table))


@hookimpl(codes=["bad_table"])
def check_rules(rules: Rules) -> Iterator[Objection]:
    yield from _bad_dice(rules)
    if not rules.rows(progress.ADVANCEMENTS):
        place = rules.table_place(progress.ADVANCEMENTS.name)
        yield Objection("bad_table", "it has no rows.", place=place, fix="Give it at least one.")
    for risk in rules.rows(mistakes.EXPENSIVE_MISTAKES):
        place = rules.table_place(mistakes.EXPENSIVE_MISTAKES.name)
        for name in risk.results:
            find(name, rules.rows(mistakes.MISTAKES), "mistake", place)
    stars = {star.name: star for star in rules.rows(lists.STARS)}
    for star in stars.values():
        if star.pair and (star.pair not in stars or stars[star.pair].pair != star.name):
            message = f"{star.name} is paired with {star.pair}, who is not paired with him."
            fix = "Keep or remove the two together."
            yield Objection(
                "bad_table", message, place=rules.table_place(lists.STARS.name), fix=fix
            )
