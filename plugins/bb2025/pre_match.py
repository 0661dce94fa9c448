"""Before a kick-off: the fans and the roll-off; and the periods of a match."""

from collections.abc import Iterator
from typing import Annotated

from attrs import define, frozen

import tabletop_common as tabletop
from bb2025.options import Options
from commish import Between, Context, Keys, Match, Objection, Rolled, Team, View, hookimpl

FAN_DIE = 3


@frozen(kw_only=True)
class FanKeys:
    fan_factor: Annotated[int | None, Between(1, 99), Rolled()] = None
    """Its Fan Factor as the coach rolled it: Dedicated Fans and the D3 together."""


@define
class Crowd:
    fan_factor: int = 0


def is_friendly(match: Match) -> bool:
    return match.stage == "friendly"


def attendance(match: Match) -> int:
    return sum(side.state(Crowd).fan_factor for side in match.sides)


def _take_reported(ctx: Context, match: Match, team: Team) -> bool:
    reported, fans = match.report_of(team).keys(FanKeys).fan_factor, tabletop.fans_of(ctx, team)
    if reported is None:
        return False
    match.side(team).state(Crowd).fan_factor = reported
    ctx.say(f"Fan Factor: {reported} for {team}, as reported")
    # Only a warning: a correction may have moved its Dedicated Fans since.
    if not fans < reported <= fans + FAN_DIE:
        ctx.say(f"No D{FAN_DIE} gives that to a team with Dedicated Fans of {fans}: check it.")
    return True


def roll_fans(ctx: Context, match: Match) -> None:
    """Each team's Fan Factor is its Dedicated Fans and a D3."""
    for team in match.teams:
        if not _take_reported(ctx, match, team):
            roll, fans = ctx.roll(f"D{FAN_DIE}", "fan factor", team), tabletop.fans_of(ctx, team)
            match.side(team).state(Crowd).fan_factor = fans + roll
            ctx.say(f"Fan Factor: {roll.told}, +{fans} Dedicated Fans = {fans + roll} for {team}")


def keep_absences(ctx: Context, match: Match) -> None:
    """A friendly is not the game that an injured player has to miss."""
    if is_friendly(match):
        for side in match.sides:
            side.serving = []


def roll_off(ctx: Context, teams: list[Team], label: str) -> Team:
    while True:
        rolls = [ctx.roll("D6", label, team) for team in teams]
        told = ", ".join(f"{team} {roll.told}" for team, roll in zip(teams, rolls, strict=True))
        ctx.say(f"{label.capitalize()}: {told}")
        if rolls.count(max(rolls)) == 1:
            return teams[rolls.index(max(rolls))]


def decide_kick(ctx: Context, match: Match) -> None:
    """The winner of a roll-off chooses whether to kick."""
    if not match.elsewhere:
        ctx.say(f"{roll_off(ctx, match.teams, 'roll-off')} choose whether to kick or receive.")


def start_period(ctx: Context, match: Match) -> None:
    """The second half starts with full re-rolls. Only a knockout match has extra time."""
    if match.period > 3:
        ctx.refuse("no_more_halves", f"Match {match.id} is in extra time already.", waivable=False)
    if match.period == 3:
        if not match.needs_winner:
            fix = "Run `commish match finish`."
            ctx.refuse("no_overtime", "Only a knockout match has extra time.", fix)
        ctx.say("Extra time. If it ends level, there is a shoot-out.")
        return
    rerolls = (f"{team} {tabletop.team_rerolls(ctx, match, team).total}" for team in match.teams)
    ctx.say(f"Second half. Re-rolls: {', '.join(rerolls)}")


@hookimpl
def keys() -> Keys:
    return Keys("report.team", FanKeys)


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    if not match.elsewhere:
        for team in match.teams:
            _take_reported(ctx, match, team)


@hookimpl(codes=["bad_value"])
def check_report(view: View, match: Match) -> Iterator[Objection]:
    most = view.options(Options).max_dedicated_fans + FAN_DIE
    for part in map(match.report_of, match.teams):
        if (part.keys(FanKeys).fan_factor or 0) > most:
            message, fix = (
                f"no fan_factor is over {most}.",
                f"Give Dedicated Fans plus the D{FAN_DIE}.",
            )
            yield Objection("bad_value", message, place=part.where, fix=fix)


@hookimpl
def match_notes(match: Match) -> Iterator[str]:
    if attendance(match):
        each = " + ".join(str(side.state(Crowd).fan_factor) for side in match.sides)
        yield f"Attendance: {each} = {attendance(match)}"
    if is_friendly(match):
        yield "A friendly: no SPPs, no winnings and no lasting injuries."
