"""The gate, and the winnings that depend on it."""

from collections.abc import Iterator
from typing import Annotated

from attrs import define, frozen

import tabletop_common as tabletop
from commish import (
    BandRow,
    Between,
    Context,
    Keys,
    Line,
    Match,
    Money,
    Objection,
    Report,
    Rolled,
    Rules,
    Ruling,
    Table,
    Team,
    View,
    hookimpl,
)
from tabletop_common import FAN_FACTOR
from third_edition.deck import played_by_either
from third_edition.pre_match import Billing
from third_edition.rosters import ALCHEMIST

FANS_PER_PIP = 1_000
_HANDFUL = 500  # the most dice that one roll may have
PER_DIE = {"semi-final": 1, "final": 2}
GOLD_PER_PIP = 10_000


@frozen(kw_only=True)
class GateKeys:
    gate: Annotated[Money | None, Rolled()] = None
    """The gate that the coaches rolled, like 31000."""


@define
class Crowd:
    gate: int = 0


def _reported_gate(match: Match) -> int | None:
    return match.report.keys(GateKeys).gate if match.report else None


def work_out_gate(ctx: Context, match: Match) -> None:
    """Work out the gate: a die for each point of fan factor."""
    crowd, bonus = match.state(Crowd), PER_DIE.get(match.round, 0)
    if (reported := _reported_gate(match)) is not None:
        crowd.gate = reported
        ctx.say(f"Gate: {crowd.gate:,}, as reported")
        return
    parts = []
    for team in match.teams:
        if dice := team.has(FAN_FACTOR):
            handfuls = (min(_HANDFUL, left) for left in range(dice, 0, -_HANDFUL))
            rolls = [ctx.roll(f"{handful}D6", "gate", team) for handful in handfuls]
            crowd.gate += (sum(rolls) + bonus * dice) * FANS_PER_PIP
            told = f"{team} {' and '.join(roll.told for roll in rolls)}"
            parts.append(f"{told}, +{bonus} a die" if bonus else told)
    ctx.say(f"Gate: {crowd.gate:,} from {'; '.join(parts) or 'no fans at all'}")


@hookimpl
def keys() -> Keys:
    return Keys("report", GateKeys)


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    if not match.elsewhere and _reported_gate(match) is not None:
        work_out_gate(ctx, match)


@hookimpl(codes=["bad_gate"])
def check_report(match: Match, report: Report) -> Iterator[Objection]:
    if (gate := _reported_gate(match) or 0) % FANS_PER_PIP:
        message = f"gate = {gate} is not whole thousands."
        yield Objection("bad_gate", message, place=report.where, fix="Write it like 31000.")


@hookimpl
def match_notes(match: Match) -> str:
    return f"Gate: {match.state(Crowd).gate:,}"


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


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    yield Ruling(
        "Gate",
        f"Each pip brings {FANS_PER_PIP:,} fans, on a D6 for every point of both teams' fan factors. "
        f"Each die is worth {PER_DIE['semi-final']} more in a semi-final, and {PER_DIE['final']} "
        "more in a final.",
    )
    yield Ruling(
        "Winnings",
        f"{view.money(GOLD_PER_PIP)} a point: a D6, what the Winnings table gives for the gate and "
        "the team's rating before the match, 1 for a win, and a further D6 for an alchemist.",
    )


@hookimpl(codes=["bad_table"])
def check_rules(rules: Rules) -> Iterator[Objection]:
    columns = max(row.column for row in rules.rows(COLUMNS))
    for row in rules.rows(WINNINGS):
        if len(row.modifiers) < columns:
            message = f"the band {row.band} needs {columns} modifiers, one for each column."
            yield Objection("bad_table", message, place=rules.table_place(WINNINGS.name))
