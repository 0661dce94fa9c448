"""A coach's first screen: what is waiting for him, and whom he plays next."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, redirect
from werkzeug.wrappers import Response

from commish import Fixture, Team, View
from commish.competitions.fixtures import is_overdue, notes_of, open_fixtures, round_name
from commish.display.suggestions import Suggestion
from commish.hooks import display
from commish.model.seasons import LEAGUE
from commish.teams.advancement import advance_due
from commish_web.serve.asking import Asking
from commish_web.serve.offered import address
from commish_web.serve.page import commands_of, screen
from commish_web.serve.receipts import Receipts
from commish_web.serve.sheets import Sheets
from commish_web.serve.visit import Visit, current
from commish_web.site_map import SiteMap, date_of

routes = Blueprint("home", __name__)


@routes.get("/home")
def home() -> Response:
    visit = current()
    who = visit.must_sign_in()
    if visit.in_charge:
        return redirect("/office")
    with visit.league.view() as view:
        teams, site = visit.teams(view), SiteMap(view)
        waiting = [Asking.of(visit, view, job) for job in visit.pending]
        shown = playing(visit, view, most=2) | {
            "asked": [one for one in waiting if one.his],
            "others": [
                one for one in waiting if not one.his and (one.job.question or one.job.problem)
            ],
            "news": Receipts(visit.host.store).unseen(who),
            "to_do": [one for team in teams for one in _to_do(visit, view, team)],
            "teams": [(team, site.team(team.id), view.money(team.treasury)) for team in teams],
            "may_draft": "team add" in commands_of(visit),
        }
    return screen(visit, "home", visit.name, "Coach", section="/home", **shown)


@routes.get("/play")
def play() -> Response:
    visit = current()
    visit.must_sign_in()
    with visit.league.view() as view:
        shown = playing(visit, view, most=40)
    return screen(visit, "play", "Match day", section="/play", **shown)


def _to_do(visit: Visit, view: View, team: Team) -> Iterator[tuple[str, dict[str, str]]]:
    may, held = commands_of(visit), any(team.id in job.teams for job in visit.pending if job.holds)
    if not held and any(advance_due(view, team, player) for player in team.players):
        yield (
            f"{team} have an improvement to take.",
            {"Take it": address("team improve", team=team.name)},
        )
    for one in view.call(display.to_do, team):
        ways = {words: way for words, way in one.choices.items() if isinstance(way, Suggestion)}
        yield (
            one.text,
            {
                words: address(way.command, **way.fields)
                for words, way in ways.items()
                if way.command in may
            },
        )


def playing(visit: Visit, view: View, most: int) -> dict[str, Any]:
    """His matches under way, his reports that are half written, and his next fixtures."""
    site = SiteMap(view)
    mine = {team.id for team in (view.league.teams() if visit.in_charge else visit.teams(view))}
    started = [m for m in view.league.started_matches() if mine & {side.team for side in m.sides}]
    begun = [one for one in Sheets(visit.host.store).from_home(view) if mine & set(one.teams)]
    # A fixture that is in hand, in any way, is not offered again.
    busy = [set(one.teams) for one in begun] + [{s.team for s in m.sides} for m in started]
    busy += [set(job.teams) for job in visit.pending if job.action.startswith("match ")]
    found, seen = [], set[str]()
    for competition in view.league.competitions() if most else ():
        theirs = [one for one in open_fixtures(view, competition) if mine & set(one.teams)]
        found += [one for one in theirs if set(one.teams) not in busy][:most]
    fixtures = []
    for one in found:
        if (key := f"{one.competition}{sorted(one.teams)}") not in seen:
            seen.add(key)
            fixtures.append(fixture_card(site, one))
    return {
        "started": [(match, [site.team(side.team) for side in match.sides]) for match in started],
        "begun": [(one, list(map(site.team, one.teams))) for one in begun],
        "fixtures": fixtures,
        "may_play": bool(mine),
    }


def fixture_card(site: SiteMap, fixture: Fixture) -> dict[str, Any]:
    several = bool(site.view.league.season.competitions)
    return {
        "teams": list(map(site.team, fixture.teams)),
        "stage": ", ".join(filter(None, (fixture.competition, round_name(fixture.round)))),
        "competition": (fixture.competition or LEAGUE) if several else "",
        "due": date_of(fixture.due) if fixture.due else "",
        "overdue": is_overdue(site.view, fixture),
        "note": notes_of(site.view, fixture),
    }
