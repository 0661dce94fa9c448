"""A mixed team is badly drilled: each half, its allies may cost it re-rolls."""

from collections.abc import Iterator

from attrs import Factory, define

import tabletop_common as tabletop
from commish import Context, Match, Player, Step, Team, View, hookimpl
from mixed_race.allies import is_ally
from mixed_race.options import Options

_PERIODS = {1: "the first half", 2: "the second half"}


@define
class Drill:
    """A side's ally dice for the period that is being played."""

    rolled: list[str] = Factory(list)
    failed: list[str] = Factory(list)
    carried_over: int | None = None
    """What it takes into overtime."""


@define
class KickOff:
    ready: bool = False
    """The first half's dice are done, so an ally hired from now on rolls as he arrives."""


def rerolls_lost(match: Match, team: Team) -> int:
    side = match.side(team)
    return sum(id in side.lineup for id in side.state(Drill).failed)


def _balance(view: View, match: Match, team: Team) -> int:
    """Worked out afresh, since re-rolls and hired allies can come and go after the dice."""
    in_hand = match.side(team).state(Drill).carried_over
    if in_hand is None:
        in_hand = tabletop.team_rerolls(view, match, team).total
    return in_hand - rerolls_lost(match, team)


def _rerolls(view: View, match: Match, team: Team) -> int:
    shortfall = max(0, -_balance(view, match, match.opponent(team)))
    return max(0, _balance(view, match, team)) + shortfall


def _period(match: Match) -> str:
    return _PERIODS.get(match.period, "overtime")


def _roll(ctx: Context, match: Match, team: Team, allies: list[Player]) -> None:
    rolls = {ally.id: ctx.roll("D6", "ally", ally) for ally in allies}
    failed = [id for id, roll in rolls.items() if roll <= ctx.options(Options).reroll_lost_on]
    drill = match.side(team).state(Drill)
    drill.rolled += rolls
    drill.failed += failed
    if rolls:
        told = ", ".join(roll.told for roll in rolls.values())
        ctx.say(f"Allies of {team}: {told}; re-rolls lost: {len(failed)}")


def _tell(ctx: Context, match: Match) -> None:
    counts = ", ".join(f"{team} {_rerolls(ctx, match, team)}" for team in match.teams)
    ctx.say(f"Re-rolls for {_period(match)}: {counts}")


def roll_for_allies(ctx: Context, match: Match) -> None:
    """Each ally loses his team a re-roll on a 1. What it cannot pay goes to the other side."""
    if match.elsewhere:
        return
    match.state(KickOff).ready = True
    allies = {
        team: [p for p in ctx.league.lineup(match, team) if is_ally(ctx, team, p)]
        for team in match.teams
    }
    for team in match.teams:
        drill = match.side(team).state(Drill)
        drill.rolled, drill.failed = [], []
        if any(allies.values()) and match.period not in _PERIODS:
            prompt = f"How many re-rolls do {team} take into overtime?"
            drill.carried_over = ctx.ask_number("rerolls left", prompt, range(100), team)
    if any(allies.values()):
        for team in match.teams:
            _roll(ctx, match, team, allies[team])
        _tell(ctx, match)


@hookimpl
def signed(ctx: Context, team: Team, player: Player) -> None:
    match = ctx.league.match_of(team)
    if match and player.temporary and match.state(KickOff).ready and is_ally(ctx, team, player):
        match.side(team).field(player)
        _roll(ctx, match, team, [player])
        _tell(ctx, match)


@hookimpl
def steps() -> list[Step]:
    return [Step(sequence, "allies", roll_for_allies) for sequence in ("pre_match", "half_time")]


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    if any(side.state(Drill).rolled for side in match.sides):
        yield f"Re-rolls for {_period(match)}, after allies: {_rerolls(view, match, team)}"
