"""The league's web site: static pages that need no script and no network."""

from datetime import datetime
from itertools import chain

from commish import League, View
from commish.hooks import site as hooks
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
from commish_web.render import STYLE_SHEETS, render, style_sheet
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


def menu(view: View) -> list[Link]:
    return _menu(SiteMap(view))[0]


def _menu(site: SiteMap) -> tuple[list[Link], list[Document]]:
    links, documents = [Link(*item) for item in _MENU.items()], []
    if site.competitions:
        links.insert(2, Link("Competitions", "competitions.html"))
    for panel in site.view.call(hooks.site_pages):
        name = site.claim("more", panel.title)
        blocks = [site.linked(block) for block in panel.blocks]
        documents.append(Document(name, panel.title, name, blocks=blocks))
        links.append(Link(panel.title, name))
    return [*links, Link("Rulebook", "rulebook.html"), Link("Log", "log.html")], documents


def page(league: League, name: str, now: datetime | None = None, live: object = None) -> str | None:
    """The text of one of the files that `build` gives. The server's templates are handed `live`."""
    if name in STYLE_SHEETS:
        return style_sheet(name)
    with league.view(now) as view:
        site = SiteMap(view, league.log())
        links, added = _menu(site)
        every = chain(added, *(part.documents(site) for part in _PARTS))
        found = next((one for one in every if one.name == name), None)
        return render(view, found, links, live) if found else None


def build(league: League, now: datetime | None = None) -> dict[str, str]:
    """The text of every file, by its name."""
    with league.view(now) as view:
        site = SiteMap(view, league.log())
        links, added = _menu(site)
        every = chain(added, *(part.documents(site) for part in _PARTS))
        written = {one.name: render(view, one, links) for one in every}
        return written | {name: style_sheet(name) for name in STYLE_SHEETS}
