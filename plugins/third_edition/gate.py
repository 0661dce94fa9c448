"""The gate: how many fans come to a match."""

from collections.abc import Iterator

from attrs import define, frozen

from commish import Context, Keys, Match, Money, Objection, Report, at, hookimpl
from tabletop_common import FAN_FACTOR

FANS_PER_PIP = 1_000
PER_DIE = {"semi-final": 1, "final": 2}


@frozen(kw_only=True)
class GateKeys:
    gate: Money | None = None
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
            roll = ctx.roll(f"{dice}D6", "gate", team)
            crowd.gate += (roll + bonus * dice) * FANS_PER_PIP
            parts.append(f"{team} {roll.told}, +{bonus} a die" if bonus else f"{team} {roll.told}")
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
        message = f"gate = {gate} is not whole thousands. Write it like 31000."
        yield Objection("bad_gate", at(report.where, message))


@hookimpl
def match_notes(match: Match) -> str:
    return f"Gate: {match.state(Crowd).gate:,}"
