"""Each season's table, fixtures and bracket."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from commish.league import fixtures
from commish.league.pages.competition import ShowStandings
from commish.model.pages import Grid
from commish.model.seasons import Fixture, Season
from commish.site.atlas import Atlas, verdict
from commish.site.pages.records import leaders, season_page, seasons_menu
from commish.site.parts import Document


def documents(atlas: Atlas) -> Iterator[Document]:
    for season in atlas.seasons:
        yield _standings(atlas, season)
        yield _fixtures(atlas, season)


def _standings(atlas: Atlas, season: Season) -> Document:
    shown = ShowStandings(season.number).show(atlas.view)
    grid = next(block for block in shown.blocks if isinstance(block, Grid))
    rows = []
    for standing, row in zip(shown.data, grid.rows, strict=True):
        form = [verdict(side) for _, side in atlas.matches_of(standing.id, season.number)[-5:]]
        team = [atlas.team(standing.id), *["(retired)"] * standing.retired]
        rows.append([row[0], team, *row[2:], form])
    settled = [match for match in atlas.settled if match.season == season.number]
    extra = {
        "table": Grid([*grid.columns, "Form"], rows, "Standings"),
        "adjustments": [
            f"{row.team}: {line.amount:+} ({line.label})"
            for row in shown.data
            for line in row.lines
            if line.code == "adjustment"
        ],
        "champion": atlas.team(season.champion) if season.champion else None,
        "trophy": season.trophy,
        "latest": [atlas.card(match) for match in settled[:-5:-1]],
        "bracket": _rounds(atlas, fixtures.bracket(atlas.view, season)),
        "leaders": leaders(atlas, season.number, 3)[:3],
        "tabs": seasons_menu(atlas, "index"),
    }
    name, lead = season_page(atlas, "index", season.number), f"Season {season.number}"
    return Document(name, atlas.view.league.name, "index.html", lead, (), "home.html", extra)


def _fixtures(atlas: Atlas, season: Season) -> Document:
    regular, ties = fixtures.regular(atlas.view, season), fixtures.bracket(atlas.view, season)
    drawn = {fixture.result.match for fixture in regular + ties if fixture.result}
    others = [m for m in atlas.matches.values() if m.season == season.number and m.id not in drawn]
    rounds = _rounds(atlas, regular)
    if others:
        rounds.append(("Other matches" if rounds else "Matches", [*map(atlas.card, others)]))
    extra = {
        "rounds": rounds,
        "bracket": _rounds(atlas, ties),
        "tabs": seasons_menu(atlas, "fixtures"),
    }
    name, lead = season_page(atlas, "fixtures", season.number), f"Season {season.number}"
    return Document(name, "Fixtures and results", "fixtures.html", lead, (), "fixtures.html", extra)


def _rounds(atlas: Atlas, found: list[Fixture]) -> list[tuple[str, list[dict[str, Any]]]]:
    return [
        (f"Round {name}" if name.isdigit() else name.capitalize(), [_card(atlas, f) for f in group])
        for name, group in groupby(found, key=lambda fixture: fixture.round)
    ]


def _card(atlas: Atlas, fixture: Fixture) -> dict[str, Any]:
    if fixture.result:
        id = fixture.result.match
        return atlas.card(atlas.matches[id]) | {"link": atlas.match(id, f"Match {id}")}
    status = "Bye" if len(fixture.teams) == 1 else "Dropped" if fixture.dropped else "To be played"
    sides = [(atlas.team(id) if id else "To be decided", "", False) for id in fixture.teams]
    return {"link": status, "date": "", "note": "", "sides": sides}
