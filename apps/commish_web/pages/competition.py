"""Each season's table, fixtures and bracket."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from commish import Fixture, Grid, Season
from commish.competitions import fixtures
from commish.competitions.pages import ShowStandings, adjustments_in
from commish_web.pages.records import leaders, season_page, seasons_menu
from commish_web.parts import Document
from commish_web.site_map import SiteMap, verdict


def documents(site: SiteMap) -> Iterator[Document]:
    for season in site.seasons:
        yield _standings(site, season)
        yield _fixtures(site, season)


def _standings(site: SiteMap, season: Season) -> Document:
    shown = ShowStandings(season.number).show(site.view)
    grid = next(block for block in shown.blocks if isinstance(block, Grid))
    rows = []
    for standing, row in zip(shown.data, grid.rows, strict=True):
        form = [verdict(side) for _, side in site.matches_of(standing.id, season.number)[-5:]]
        rows.append([*row, form])
    settled = [match for match in site.settled if match.season == season.number]
    extra = {
        "table": site.linked(Grid([*grid.columns, "Form"], rows, "Standings")),
        "adjustments": adjustments_in(shown.data),
        "champion": site.team(season.champion) if season.champion else None,
        "trophy": season.trophy,
        "latest": [site.card(match) for match in settled[:-5:-1]],
        "bracket": _rounds(site, fixtures.bracket(site.view, season)),
        "leaders": leaders(site, season.number, 3)[:3],
        "tabs": seasons_menu(site, "index"),
    }
    name, lead = season_page(site, "index", season.number), f"Season {season.number}"
    return Document(name, site.view.league.name, "index.html", lead, (), "home.html", extra)


def _fixtures(site: SiteMap, season: Season) -> Document:
    regular, ties = fixtures.regular(site.view, season), fixtures.bracket(site.view, season)
    drawn = {fixture.result.match for fixture in regular + ties if fixture.result}
    others = [m for m in site.matches.values() if m.season == season.number and m.id not in drawn]
    rounds = _rounds(site, regular)
    if others:
        rounds.append(("Other matches" if rounds else "Matches", [*map(site.card, others)]))
    extra = {
        "rounds": rounds,
        "bracket": _rounds(site, ties),
        "tabs": seasons_menu(site, "fixtures"),
    }
    name, lead = season_page(site, "fixtures", season.number), f"Season {season.number}"
    return Document(name, "Fixtures and results", "fixtures.html", lead, (), "fixtures.html", extra)


def _rounds(site: SiteMap, found: list[Fixture]) -> list[tuple[str, list[dict[str, Any]]]]:
    return [
        (f"Round {name}" if name.isdigit() else name.capitalize(), [_card(site, f) for f in group])
        for name, group in groupby(found, key=lambda fixture: fixture.round)
    ]


def _card(site: SiteMap, fixture: Fixture) -> dict[str, Any]:
    if fixture.result:
        id = fixture.result.match
        return site.card(site.matches[id]) | {"link": site.match(id, f"Match {id}")}
    status = "Bye" if len(fixture.teams) == 1 else "Dropped" if fixture.dropped else "To be played"
    sides = [(site.team(id) if id else "To be decided", "", False) for id in fixture.teams]
    return {"link": status, "date": "", "note": "", "sides": sides}
