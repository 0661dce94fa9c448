"""Each season's tables, fixtures and brackets, and a page for each other competition."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from commish import Competition, Fixture, Grid, Match, Season
from commish.competitions.bracket import bracket_of
from commish.competitions.fixtures import is_overdue, round_name
from commish.competitions.pages import (
    adjustments_in,
    by_division,
    notes_on,
    progress_of,
    table_grid,
)
from commish.competitions.schedules import drawn
from commish.competitions.standings import table_of
from commish_web.pages.records import leaders, season_page, seasons_menu
from commish_web.parts import Document, Tag
from commish_web.site_map import SiteMap, date_of, verdict

Rounds = list[tuple[str, list[dict[str, Any]]]]


def documents(site: SiteMap) -> Iterator[Document]:
    for season in site.seasons:
        yield _standings(site, season)
        yield _fixtures(site, season)
        yield from (_competition(site, one) for one in season.competitions)
    if site.competitions:
        yield _competitions(site)


def _overview(site: SiteMap, competition: Competition) -> dict[str, Any]:
    view, table = site.view, table_of(site.view, competition)
    settled = [match for match in site.settled if _is_of(match, competition)]
    tables = []
    for name, rows in by_division(competition, table).items():
        grid = table_grid(view, competition, rows, name or "Standings")
        form = [
            [verdict(side) for match in settled for side in match.sides if side.team == row.id][-5:]
            for row in rows
        ]
        with_form = [[*cells, last] for cells, last in zip(grid.rows, form, strict=True)]
        tables.append(site.linked(Grid([*grid.columns, "Form"], with_form, grid.title)))
    return {
        "tables": tables,
        "notes": [*adjustments_in(table), *notes_on(view, competition)],
        "champion": site.team(competition.champion) if competition.champion else None,
        "trophy": competition.trophy,
        "latest": [site.card(match) for match in settled[:-5:-1]],
        "bracket": _rounds(site, bracket_of(view, competition).ties),
        "knockout": "Knockout" if competition.name else "Play-offs",
        "leaders": leaders(site, competition.number, 3, competition.name)[:3],
        "rounds": [],
    }


def _is_of(match: Match, competition: Competition) -> bool:
    return (match.season, match.competition) == (competition.number, competition.name)


def _standings(site: SiteMap, season: Season) -> Document:
    extra = _overview(site, season) | {"tabs": seasons_menu(site, "index")}
    name, lead = season_page(site, "index", season.number), f"Season {season.number}"
    return Document(name, site.view.league.name, "index.html", lead, (), "home.html", extra)


def _played_and_to_play(site: SiteMap, competition: Competition) -> Rounds:
    found = drawn(site.view, competition)
    filled = {f.result.match for f in found + bracket_of(site.view, competition).ties if f.result}
    others = [m for m in site.matches.values() if _is_of(m, competition) and m.id not in filled]
    rounds = _rounds(site, found)
    if others:
        rounds.append(("Other matches" if rounds else "Matches", [*map(site.card, others)]))
    return rounds


def _fixtures(site: SiteMap, season: Season) -> Document:
    extra = {
        "rounds": _played_and_to_play(site, season),
        "bracket": _rounds(site, bracket_of(site.view, season).ties),
        "tabs": seasons_menu(site, "fixtures"),
    }
    name, lead = season_page(site, "fixtures", season.number), f"Season {season.number}"
    return Document(name, "Fixtures and results", "fixtures.html", lead, (), "fixtures.html", extra)


def _competition(site: SiteMap, competition: Competition) -> Document:
    extra = _overview(site, competition)
    extra["rounds"] = _played_and_to_play(site, competition)
    if competition.seeds and not extra["rounds"]:
        extra["tables"] = []  # the bracket says it all
    if competition.prizes:
        extra["notes"].append(f"Prizes: {', '.join(map(site.view.money, competition.prizes))}.")
    lead = f"Season {competition.number} · {competition.format.replace('_', ' ')}"
    name = site.competitions[competition].href
    return Document(name, competition.name, "competitions.html", lead, (), "home.html", extra)


def _competitions(site: SiteMap) -> Document:
    columns, grids = ["Competition", "Stage", "Champions", "Format", "Teams"], []
    for season in (season for season in site.seasons if season.competitions):
        rows = [
            [
                site.competitions[one],
                progress_of(site.view, one),
                site.team(one.champion) if one.champion else "",
                one.format.replace("_", " "),
                len(one.entrants),
            ]
            for one in season.competitions
        ]
        grids.append(Grid(columns, rows, f"Season {season.number}"))
    return Document("competitions.html", "Competitions", "competitions.html", blocks=grids)


def _rounds(site: SiteMap, found: list[Fixture]) -> Rounds:
    return [
        (round_name(name), [_card(site, fixture) for fixture in group])
        for name, group in groupby(found, key=lambda fixture: fixture.round)
    ]


def _card(site: SiteMap, fixture: Fixture) -> dict[str, Any]:
    card: dict[str, Any]
    if fixture.result:
        id = fixture.result.match
        card = site.card(site.matches[id]) | {"link": site.match(id, f"Match {id}")}
    else:
        sides = [(site.team(id) if id else "To be decided", "", False) for id in fixture.teams]
        to_play = len(sides) > 1 and not fixture.dropped
        status: str | Tag = "To be played" if to_play else "Bye" if len(sides) == 1 else "Dropped"
        status = Tag("Overdue", "loss") if is_overdue(site.view, fixture) else status
        due = f"Due {date_of(fixture.due)}" if fixture.due and to_play else ""
        card = {"link": status, "date": due, "note": "", "sides": sides}
    return card | {"note": " · ".join(filter(None, (fixture.division, card["note"])))}
