"""The commissioner's first screen, and his backup."""

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint
from werkzeug.wrappers import Response

from commish.competitions.fixtures import is_overdue, open_fixtures
from commish.journal.transfer import back_up_league
from commish_web.serve.asking import Asking
from commish_web.serve.page import screen, wording
from commish_web.serve.screens.home import fixture_card, playing
from commish_web.serve.visit import current
from commish_web.site_map import SiteMap

routes = Blueprint("office", __name__)
_LATEST = 6


@routes.get("/office")
def office() -> Response:
    visit = current()
    visit.must_be_in_charge("use the office")
    with visit.league.view() as view:
        site, season = SiteMap(view), view.league.season
        waiting = [Asking.of(visit, view, job) for job in visit.pending]
        each = (one for c in view.league.competitions() for one in open_fixtures(view, c))
        shown = playing(visit, view, most=0) | {
            "asked": [one for one in waiting if one.his],
            "others": [one for one in waiting if one.job.question and not one.his],
            "overdue": [fixture_card(site, one) for one in each if is_overdue(view, one)],
            "teams": len(view.league.teams()),
            "phase": "undrawn" if season.phase == "regular" and not season.legs else season.phase,
            "playoffs": view.rules.settings.season.has_playoffs,
            "fault": wording(visit)(str(visit.host.fault or "")),
        }
    latest = [one for one in visit.league.log(4 * _LATEST) if one.stands][::-1][:_LATEST]
    return screen(
        visit, "office", "The office", visit.name, section="/office", latest=latest, **shown
    )


@routes.post("/backup")
def backup() -> Response:
    visit = current()
    visit.must_be_commissioner("have a backup, since it holds the dice seed")
    with TemporaryDirectory() as folder, visit.league.view() as view:
        back_up_league(visit.host.folder, copy := Path(folder, "league.db"))
        response = Response(copy.read_bytes(), mimetype="application/vnd.sqlite3")
        name = f"league-{view.now:%Y-%m-%d}.db"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    response.cache_control.no_store = True
    return response
