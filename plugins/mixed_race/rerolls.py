"""A mixed team is badly drilled: each half, its allies may cost it re-rolls."""

from collections.abc import Iterator

from attrs import define

import tabletop_common as tabletop
from commish import Context, Match, Step, Team, hookimpl
from mixed_race.allies import Options, is_ally

_PERIODS = {1: "the first half", 2: "the second half"}


@define
class Drill:
    rerolls: int | None = None
    """What the side has for this period, once allies are allowed for."""


def _in_hand(ctx: Context, match: Match, team: Team) -> int:
    if match.period in _PERIODS:
        return tabletop.team_rerolls(ctx, match, team).total
    return ctx.ask_number(
        "rerolls left", f"How many re-rolls do {team} take into overtime?", range(100), team
    )


def roll_for_allies(ctx: Context, match: Match) -> None:
    """Each ally loses his team a re-roll on a 1. What it cannot pay goes to the other side."""
    allies = {
        team: [p for p in ctx.league.lineup(match, team) if is_ally(ctx, team, p)]
        for team in match.teams
    }
    if match.elsewhere or not any(allies.values()):
        return
    left = {team: _in_hand(ctx, match, team) for team in match.teams}
    for team in match.teams:
        rolls = [ctx.roll("D6", "ally", ally) for ally in allies[team]]
        lost = sum(roll <= ctx.options(Options).reroll_lost_on for roll in rolls)
        left[team] -= lost
        if rolls:
            ctx.say(
                f"Allies of {team}: {', '.join(roll.told for roll in rolls)}; re-rolls lost: {lost}"
            )
    for team in match.teams:
        match.side(team).state(Drill).rerolls = max(0, left[team]) + max(
            0, -left[match.opponent(team)]
        )
    counts = ", ".join(f"{team} {match.side(team).state(Drill).rerolls}" for team in match.teams)
    ctx.say(f"Re-rolls for {_PERIODS.get(match.period, 'overtime')}: {counts}")


@hookimpl
def steps() -> list[Step]:
    return [Step(sequence, "allies", roll_for_allies) for sequence in ("pre_match", "half_time")]


@hookimpl
def side_notes(match: Match, team: Team) -> Iterator[str]:
    if (rerolls := match.side(team).state(Drill).rerolls) is not None:
        yield f"Re-rolls for {_PERIODS.get(match.period, 'overtime')}, after allies: {rerolls}"
