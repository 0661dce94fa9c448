"""The league's web site: pages that need no script and no network, all at once or one by one."""

from datetime import datetime

from commish import League, View
from commish_web.calendars import team_calendar
from commish_web.pages import (
    added,
    coaches,
    competition,
    log,
    matches,
    odds,
    players,
    records,
    rulebook,
    sheets,
    team_history,
    teams,
)
from commish_web.parts import Link
from commish_web.render import STYLE_SHEETS, render, style_sheet
from commish_web.site_map import SiteMap

# Each with the words that its files' names begin with, so that one page troubles no other part.
_PARTS = {
    competition.pages: ("index", "fixtures", "competition", "competitions"),
    teams.pages: ("teams", "team"),
    team_history.pages: ("results", "ledger", "value", "former"),
    coaches.pages: ("coaches", "coach"),
    players.pages: ("player",),
    matches.pages: ("match",),
    records.pages: ("leaders", "records"),
    odds.pages: ("odds",),
    rulebook.pages: ("rulebook", "table"),
    log.pages: ("log",),
    sheets.pages: ("roster", "cards", "sheet"),
    added.pages: ("more",),
}


def menu(view: View) -> list[Link]:
    """A phone shows the first four, and the rest under More."""
    return _menu(SiteMap(view))


def _menu(site: SiteMap) -> list[Link]:
    titles = ["Fixtures", "Teams", "Leaders", "Competitions", "Coaches", "Records"]
    if not site.competitions:
        titles.remove("Competitions")
    if odds.are_posted(site):
        titles.insert(titles.index("Leaders") + 1, "Odds")
    return [
        Link("Standings", "index.html"),
        *(Link(title, f"{title.lower()}.html") for title in titles),
        *(Link(panel.title, name) for name, panel in site.added.items()),
        Link("Rulebook", "rulebook.html"),
        Link("Log", "log.html"),
    ]


def page(league: League, name: str, now: datetime | None = None, live: object = None) -> str | None:
    """The text of one of the files that `build` gives. The server's templates are handed `live`."""
    if name in STYLE_SHEETS:
        return style_sheet(name)
    if name.endswith(".ics"):
        with league.view(now) as view:
            teams = (one for one in view.league.teams() if SiteMap.calendar(one.id) == name)
            return next((team_calendar(view, one) for one in teams), None)
    first = name.partition(".")[0].partition("-")[0]
    pages = next((pages for pages, words in _PARTS.items() if first in words), None)
    if pages is None:
        return None
    with league.view(now) as view:
        site = SiteMap(view)
        make = next((make for known, make in pages(site) if known == name), None)
        document = make() if make else None
        return render(view, document, _menu(site), live) if document else None


def build(league: League, now: datetime | None = None) -> dict[str, str]:
    """The text of every file, by its name."""
    with league.view(now) as view:
        site = SiteMap(view)
        links = _menu(site)
        documents = (make() for pages in _PARTS for _, make in pages(site))
        written = {one.name: render(view, one, links) for one in documents if one}
        written |= {site.calendar(one.id): team_calendar(view, one) for one in view.league.teams()}
        return written | {name: style_sheet(name) for name in STYLE_SHEETS}
