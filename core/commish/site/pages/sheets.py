"""Sheets to print: rosters, cards and match sheets."""

from collections.abc import Iterator
from typing import Any

from commish.hooks import display
from commish.hooks import site as hooks
from commish.model.fields import fields_of
from commish.model.matches import Match
from commish.model.pages import Grid
from commish.model.site import ProxyCard
from commish.model.teams import Team
from commish.site.atlas import Atlas
from commish.site.pages.teams import profile
from commish.site.parts import Document, heading

_CARDS_PER_PAGE = 6


def documents(atlas: Atlas) -> Iterator[Document]:
    for team in atlas.teams:
        home, shown = atlas.team(team.id).href, profile(atlas, team)
        yield Document(f"roster-{home}", team.name, home, shown["about"], (), "roster.html", shown)
        cards: list[ProxyCard] = atlas.view.gather(hooks.site_cards, team)
        if cards:
            extra = {"cards": cards, "per_page": _CARDS_PER_PAGE}
            yield Document(f"cards-{home}", team.name, home, "Cards", (), "cards.html", extra)
    longest = max((len(team.players) for team in atlas.teams), default=0)
    blank = _form(atlas, "", [["", ""] for _ in range(longest + 2)], [])
    extra = {"forms": [blank, blank], "boxes": ["Date", *_blanks(atlas, "report")], "notes": []}
    yield Document("sheet.html", "Match sheet", "fixtures.html", "", (), "sheet.html", extra)
    for match in atlas.view.league.started_matches():
        notes: list[str] = atlas.view.gather(display.match_notes, match)
        extra = {
            "forms": [_side(atlas, match, team) for team in match.teams],
            "boxes": extra["boxes"],
            "notes": notes,
        }
        name, home = f"sheet-{match.id}.html", f"match-{match.id}.html"
        yield Document(name, str(match), home, f"Match {match.id}", (), "sheet.html", extra)


def _blanks(atlas: Atlas, place: str) -> list[str]:
    """The same keys as the report file has ready, so that the sheet can be typed straight in."""
    every = atlas.view.rules.keys(place)
    return [
        heading(f.name) for keys in every for f in fields_of(keys.fields) if f.name in keys.blanks
    ]


def _side(atlas: Atlas, match: Match, team: Team) -> dict[str, Any]:
    view, absent = atlas.view, match.side(team).absent
    held = ((item.name, match.has(team, key)) for key, item in view.items(team).items())
    notes = [f"{name} {number}" for name, number in held if number]
    notes += [f"Out: {view.league.player(team, id)} ({why})" for id, why in absent.items()]
    notes += view.gather(display.side_notes, match, team)
    players = [[str(p.number), p.name] for p in team.players if p.id not in absent]
    return _form(atlas, team.name, players, notes)


def _form(atlas: Atlas, team: str, players: list[list[str]], notes: list[str]) -> dict[str, Any]:
    columns = _blanks(atlas, "report.player")
    score = atlas.view.rules.terms.score.capitalize()
    return {
        "team": team,
        "notes": notes,
        "boxes": [*["Team"] * (not team), score, "Conceded", *_blanks(atlas, "report.team")],
        "players": Grid(["#", "Player", *columns], [row + [""] * len(columns) for row in players]),
    }
