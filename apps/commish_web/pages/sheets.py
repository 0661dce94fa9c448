"""Sheets to print: rosters, cards and match sheets."""

from functools import partial
from typing import Any

from commish import Grid, Match, Team
from commish.engine.rules import composition_of
from commish.formats.words import heading
from commish.hooks import display
from commish.hooks import site as hooks
from commish_web.pages.team_history import about
from commish_web.pages.teams import profile
from commish_web.parts import Document, Pages, without_commands
from commish_web.site_map import SiteMap

_CARDS_PER_PAGE = 6
_FEWEST_ROWS = 16


def pages(site: SiteMap) -> Pages:
    yield "sheet.html", partial(_blank_sheet, site)
    for id, link in site.teams.items():
        yield f"roster-{link.href}", partial(_roster, site, id)
        yield f"cards-{link.href}", partial(_cards, site, id)
    for match in site.view.league.started_matches():
        yield f"sheet-{match.id}.html", partial(_match_sheet, site, match)


def _roster(site: SiteMap, id: str) -> Document:
    team, home = site.view.league.team(id), site.team(id).href
    shown = profile(site, team)
    return Document(f"roster-{home}", team.name, home, about(team), (), "roster.html", shown)


def _cards(site: SiteMap, id: str) -> Document | None:
    team, home = site.view.league.team(id), site.team(id).href
    if not (cards := site.view.call(hooks.site_cards, team)):
        return None
    extra = {"cards": cards, "per_page": _CARDS_PER_PAGE}
    return Document(f"cards-{home}", team.name, home, "Cards", (), "cards.html", extra)


def _blank_sheet(site: SiteMap) -> Document:
    longest = max((len(team.players) for team in site.view.league.teams()), default=0)
    blank = _form(site, "", [["", ""] for _ in range(max(longest + 2, _FEWEST_ROWS))], [])
    extra = {"forms": [blank, blank], "boxes": ["Date", *_blanks(site, "report")], "notes": []}
    return Document("sheet.html", "Match sheet", "fixtures.html", "", (), "sheet.html", extra)


def _match_sheet(site: SiteMap, match: Match) -> Document:
    extra = {
        "forms": [_side(site, match, team) for team in match.teams],
        "boxes": ["Date", *_blanks(site, "report")],
        "notes": list(map(without_commands, site.view.call(display.match_notes, match))),
    }
    name, home = f"sheet-{match.id}.html", f"match-{match.id}.html"
    return Document(name, str(match), home, f"Match {match.id}", (), "sheet.html", extra)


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
        "notes": list(map(without_commands, notes)),
        "boxes": [*([] if team else ["Team"]), score, "Conceded", *_blanks(site, "report.team")],
        "players": Grid(["#", "Player", *columns], [row + [""] * len(columns) for row in players]),
    }
