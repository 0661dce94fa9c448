"""The league's web site: static pages that need no script and no network."""

from datetime import datetime

from commish import League
from commish.hooks import site as hooks
from commish_web.calendars import team_calendar
from commish_web.pages import (
    coaches,
    competition,
    log,
    matches,
    players,
    records,
    rulebook,
    sheets,
    teams,
)
from commish_web.parts import Document, Link
from commish_web.render import render
from commish_web.site_map import SiteMap

_PARTS = (competition, teams, coaches, players, matches, records, rulebook, log, sheets)
_MENU = {
    "Standings": "index.html",
    "Fixtures": "fixtures.html",
    "Teams": "teams.html",
    "Coaches": "coaches.html",
    "Leaders": "leaders.html",
    "Records": "records.html",
}


def build(league: League, now: datetime | None = None) -> dict[str, str]:
    """The text of every file, by its name."""
    with league.view(now) as view:
        site = SiteMap(view, league.log())
        documents = [document for part in _PARTS for document in part.documents(site)]
        menu = [Link(*item) for item in _MENU.items()]
        if site.competitions:
            menu.insert(2, Link("Competitions", "competitions.html"))
        for page in view.call(hooks.site_pages):
            name = site.claim("more", page.title)
            blocks = [site.linked(block) for block in page.blocks]
            documents.append(Document(name, page.title, name, blocks=blocks))
            menu.append(Link(page.title, name))
        menu += [Link("Rulebook", "rulebook.html"), Link("Log", "log.html")]
        feeds = {site.calendar(team.id): team_calendar(view, team) for team in view.league.teams()}
        return render(view, documents, menu) | feeds
