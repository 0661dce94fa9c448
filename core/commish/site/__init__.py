"""The league's web site: static pages that need no script and no network."""

from datetime import datetime

from commish.hooks import site as hooks
from commish.league.league import League
from commish.model.site import Panel
from commish.site.atlas import Atlas
from commish.site.pages import (
    competition,
    log,
    matches,
    players,
    records,
    rulebook,
    sheets,
    teams,
)
from commish.site.parts import Document, Link
from commish.site.render import render

_MENU = {
    "Standings": "index.html",
    "Fixtures": "fixtures.html",
    "Teams": "teams.html",
    "Leaders": "leaders.html",
    "Records": "records.html",
}


def build(league: League, now: datetime | None = None) -> dict[str, str]:
    """The text of every file, by its name."""
    with league.view(now) as view:
        atlas = Atlas(view, league.log())
        documents = [
            document
            for part in (competition, teams, players, matches, records, rulebook, log, sheets)
            for document in part.documents(atlas)
        ]
        menu = [Link(*item) for item in _MENU.items()]
        added: list[Panel] = view.gather(hooks.site_pages)
        for page in added:
            name = atlas.claim("more", page.title)
            blocks = [atlas.linked(block) for block in page.blocks]
            documents.append(Document(name, page.title, name, blocks=blocks))
            menu.append(Link(page.title, name))
        menu += [Link("Rulebook", "rulebook.html"), Link("Log", "log.html")]
        return render(view, documents, menu)
