"""Match winnings."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

import tabletop_common as tabletop
from commish import BandRow, Between, Context, Line, Match, Objection, Rules, Table, Team, hookimpl
from third_edition.cards.deck import played_by_either
from third_edition.gate import FANS_PER_PIP, Crowd
from third_edition.pre_match import Billing
from third_edition.rosters import ALCHEMIST

GOLD_PER_PIP = 10_000


@frozen(kw_only=True)
class GateBand(BandRow):
    modifiers: tuple[int, ...]


@frozen(kw_only=True)
class Column(BandRow):
    column: Annotated[int, Between(1, 99)]


WINNINGS = Table("winnings", GateBand, "what is added to the winnings die, by gate and rating")
COLUMNS = Table("winnings_columns", Column, "the column of the winnings table, by Team Rating")


def rolled_by_coach(match: Match, team: Team) -> int | None:
    return match.report_of(team).keys(tabletop.TeamKeys).winnings


@hookimpl(codes=["roll", "gate", "win", "alchemist"])
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    if (reported := rolled_by_coach(match, team)) is not None:
        yield Line("as reported", reported, "roll", "as reported")
        return
    big_match = played_by_either(ctx, match, "big_match")
    roll = ctx.roll(big_match.dice if big_match else "D6", "winnings", team)
    yield Line("roll", roll * GOLD_PER_PIP, told=roll.told)

    rating = match.side(team).state(Billing).rating
    column = ctx.look_up(COLUMNS, ctx.team_rating(team).total if rating is None else rating).column
    band = ctx.look_up(WINNINGS, match.state(Crowd).gate // FANS_PER_PIP)
    modifier = band.modifiers[column - 1]
    yield Line("gate", modifier * GOLD_PER_PIP, told=f"{modifier:+} gate", source=band.source)

    if match.winner is team:
        yield Line("win", GOLD_PER_PIP, told="+1 win")
    if match.has(team, ALCHEMIST):
        roll = ctx.roll("D6", "alchemist", team)
        told = f"+{roll} alchemist's D6"
        yield Line("alchemist", roll * GOLD_PER_PIP, told=told, source="unverified")


@hookimpl(codes=["bad_table"])
def check_rules(rules: Rules) -> Iterator[Objection]:
    columns = max(row.column for row in rules.rows(COLUMNS))
    for row in rules.rows(WINNINGS):
        if len(row.modifiers) < columns:
            message = f"the band {row.band} needs {columns} modifiers, one for each column."
            yield Objection("bad_table", f"{rules.table_place(WINNINGS.name)}: {message}")
