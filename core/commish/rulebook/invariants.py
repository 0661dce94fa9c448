"""What must always hold under a league's rules, and does not."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from commish.competitions.fixtures import open_fixtures, pairing
from commish.competitions.meetings import objections_to_meeting
from commish.engine.view import View
from commish.errors import Objection
from commish.hooks import invariants as hooks
from commish.hooks import rosters
from commish.hooks.markers import hookimpl
from commish.model.seasons import Competition
from commish.model.teams import Team


def breaches(view: View) -> list[Objection]:
    found = view.call(hooks.invariants)
    for team in view.league.teams():
        found += view.call(hooks.team_invariants, team)
    return list({(one.code, one.cause): one for one in found}.values())


@hookimpl(codes=["unsound_books", "stranded_fixture"])
def invariants(view: View) -> Iterator[Objection]:
    for fault in _unsound_books(view):
        yield Objection("unsound_books", fault)
    for competition in view.league.competitions():
        yield from _stranded_fixtures(view, competition)


@hookimpl(codes=["no_way_on"])
def team_invariants(view: View, team: Team) -> Iterator[Objection]:
    if view.league.match_of(team) or view.can_start(team):
        return
    if objections := view.call(rosters.check_retirement, team):
        message = f"{team} has too few players to start a match, and may not retire."
        fix = f"Waive {objections[0].code} to retire it."
        yield Objection("no_way_on", f"{message} {objections[0].cause}", fix=fix)


def _unsound_books(view: View) -> Iterator[str]:
    teams = view.league.teams(retired=True)
    everyone = Counter(player.id for team in teams for player in team.players)
    for team in teams:
        numbers = Counter(player.number for player in team.players)
        if team.treasury < 0:
            yield f"{team} has a treasury below nothing."
        yield from (f"{team} has {n} {key}." for key, n in team.assets.items() if n < 0)
        for player in team.players:
            wrongs = {
                "is on a roster twice": everyone[player.id] > 1,
                "shares his number": numbers[player.number] > 1,
                "has experience below nothing": player.experience < 0,
                f"has left ({player.left}) and is still on the roster": bool(player.left),
                "was hired for a match that is over": player.temporary
                and not view.league.match_of(team),
            }
            yield from (f"{player} of {team} {what}." for what, so in wrongs.items() if so)


def _stranded_fixtures(view: View, competition: Competition) -> Iterator[Objection]:
    """One fixture may have to wait for another, or for a date. All of them may not wait for ever."""
    if view.league.started_matches():
        return
    moments = view, View(view.rules, view.league, view.now + timedelta(days=365))
    stranded = []
    for fixture in open_fixtures(view, competition):
        one, other = map(view.league.team, fixture.teams)
        if not all(objections_to_meeting(at, one, other, competition.name) for at in moments):
            return
        stranded.append((fixture, objections_to_meeting(view, one, other, competition.name)[0]))
    for fixture, objection in stranded:
        message = f"{pairing(view, fixture)} can be neither played nor forfeited. {objection.cause}"
        yield Objection("stranded_fixture", message, fix=f"Waive {objection.code} to settle it.")
