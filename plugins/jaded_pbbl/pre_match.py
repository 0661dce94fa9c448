"""Before the match: the handicap, Random Events, and the fans."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

import tabletop_common as tabletop
from commish import Context, Keys, Match, Money, Rolled, Team, View, hookimpl, listed
from jaded_pbbl.events.event import roll_events
from jaded_pbbl.offers import is_big_game, purse_of
from jaded_pbbl.options import Options
from jaded_pbbl.records import Mood, Outlook, foreigners


@frozen(kw_only=True)
class PreMatchKeys:
    fans: Annotated[Money | None, Rolled()] = None
    """How many of its own fans came, like 12000."""
    events_rolled: Annotated[bool, Rolled()] = False
    """For a match that was never started here: true if the coaches dealt with its Random Events
    themselves. Otherwise they are rolled afterwards, and bear on the next match."""


def work_out_handicap(ctx: Context, match: Match) -> None:
    """Both team values are fixed, and the lower gets the gap to spend on inducements."""
    purses = {team: purse_of(match, team) for team in match.teams}
    for team, purse in purses.items():
        purse.value = ctx.team_value(team).total
    underdog, favourite = sorted(purses, key=lambda team: purses[team].value)
    gap = purses[underdog].allowance = purses[favourite].value - purses[underdog].value
    values = " v ".join(ctx.money(purse.value) for purse in purses.values())
    handicap = f"{underdog} get {ctx.money(gap)} for inducements" if gap else "none"
    ctx.say(f"Handicap: values {values}, {handicap}")


def random_events(ctx: Context, match: Match) -> None:
    """One Random Event for each Star, and one at the least."""
    for team in match.teams:
        outlook = team.state(Outlook)
        if outlook.rolled:
            ctx.say(f"The Random Events that {team} rolled for their cancelled match stand")
        elif not match.elsewhere:
            outlook.rolled = True
            roll_events(ctx, team)
        if outlook.apothecary_spent:
            match.side(team).unavailable[tabletop.APOTHECARY] = 1


def work_out_fans(ctx: Context, match: Match) -> None:
    """Each team's fans, and the FAME of the better supported."""
    moods = {team: match.side(team).state(Mood) for team in match.teams}
    for team, mood in moods.items():
        reported = match.report_of(team).keys(PreMatchKeys).fans
        if reported is not None:
            mood.fans = reported if reported >= 1000 else reported * 1000
            ctx.say(f"Fans: {mood.fans:,} for {team}, as reported")
        elif not mood.fans:
            roll, factor = ctx.roll("2D6", "fans", team), team.has(tabletop.FAN_FACTOR)
            mood.fans = (roll + factor) * 1000
            ctx.say(f"Fans: {roll.told}, +{factor} Fan Factor = {mood.fans:,} for {team}")
    for team, mood in moods.items():
        theirs = moods[match.opponent(team)].fans
        mood.fame = 0 if mood.fans <= theirs else 2 if mood.fans >= 2 * theirs else 1
        if mood.fame:
            ctx.say(f"FAME: +{mood.fame} for {team}")


@hookimpl
def keys() -> Keys:
    return Keys("report.team", PreMatchKeys)


@hookimpl
def report_received(ctx: Context, match: Match) -> None:
    reported = (match.report_of(team).keys(PreMatchKeys).fans for team in match.teams)
    if not match.elsewhere and any(fans is not None for fans in reported):
        work_out_fans(ctx, match)


@hookimpl
def match_notes(view: View, match: Match) -> str:
    fans = sum(side.state(Mood).fans for side in match.sides)
    return f"Gate: {2 * fans if is_big_game(view, match) else fans:,}"


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    mood = match.side(team).state(Mood)
    yield f"Fans {mood.fans:,}, FAME +{mood.fame}"
    yield from team.state(Outlook).notes
    if view.options(Options).foreigners_are_loners and (strangers := foreigners(view, team)):
        yield f"Loners, as foreigners: {listed(strangers)}"
