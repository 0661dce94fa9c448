"""Sheets to print: rosters, cards and match sheets."""

from collections.abc import Iterator
from typing import Any

from commish import Grid, Match, Team
from commish.engine.rules import composition_of
from commish.formats.words import heading
from commish.hooks import display
from commish.hooks import site as hooks
from commish_web.pages.teams import profile
from commish_web.parts import Document
from commish_web.site_map import SiteMap

_CARDS_PER_PAGE = 6


def documents(site: SiteMap) -> Iterator[Document]:
    for team in site.teams:
        home, shown = site.team(team.id).href, profile(site, team)
        yield Document(f"roster-{home}", team.name, home, shown["about"], (), "roster.html", shown)
        cards = site.view.call(hooks.site_cards, team)
        if cards:
            extra = {"cards": cards, "per_page": _CARDS_PER_PAGE}
            yield Document(f"cards-{home}", team.name, home, "Cards", (), "cards.html", extra)
    longest = max((len(team.players) for team in site.teams), default=0)
    blank = _form(site, "", [["", ""] for _ in range(longest + 2)], [])
    extra = {"forms": [blank, blank], "boxes": ["Date", *_blanks(site, "report")], "notes": []}
    yield Document("sheet.html", "Match sheet", "fixtures.html", "", (), "sheet.html", extra)
    for match in site.view.league.started_matches():
        notes = site.view.call(display.match_notes, match)
        extra = {
            "forms": [_side(site, match, team) for team in match.teams],
            "boxes": extra["boxes"],
            "notes": notes,
        }
        name, home = f"sheet-{match.id}.html", f"match-{match.id}.html"
        yield Document(name, str(match), home, f"Match {match.id}", (), "sheet.html", extra)


def _blanks(site: SiteMap, place: str) -> list[str]:
    """The same keys as the report file has ready, so that the sheet can be typed straight in."""
    return [heading(field.key) for field in composition_of(site.view.rules).keys.blanks(place)]


def _side(site: SiteMap, match: Match, team: Team) -> dict[str, Any]:
    view, absent = site.view, match.side(team).absent
    held = ((item.name, match.has(team, key)) for key, item in view.items(team).items())
    notes = [f"{name} {number}" for name, number in held if number]
    notes += [f"Out: {view.league.player(team, id)} ({why})" for id, why in absent.items()]
    notes += view.call(display.side_notes, match, team)
    players = [[str(p.number), p.name] for p in team.players if p.id not in absent]
    return _form(site, team.name, players, notes)


def _form(site: SiteMap, team: str, players: list[list[str]], notes: list[str]) -> dict[str, Any]:
    columns = _blanks(site, "report.player")
    score = site.view.rules.terms.score.capitalize()
    return {
        "team": team,
        "notes": notes,
        "boxes": [*([] if team else ["Team"]), score, "Conceded", *_blanks(site, "report.team")],
        "players": Grid(["#", "Player", *columns], [row + [""] * len(columns) for row in players]),
    }
