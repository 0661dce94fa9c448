"""Each season's tables, fixtures and brackets, and a page for each other competition."""

from functools import partial
from itertools import groupby
from typing import Any

from commish import Competition, Fixture, Grid, Match, Result, Season
from commish.competitions.bracket import bracket_of
from commish.competitions.competition_list import progress_of
from commish.competitions.fixtures import is_overdue, round_name
from commish.competitions.pages import adjustments_in, by_division, notes_on, table_grid
from commish.competitions.schedules import drawn
from commish.competitions.standings import table_of
from commish_web.pages.records import leaders, season_page, seasons_menu
from commish_web.parts import Document, Pages, Tag
from commish_web.site_map import SiteMap, match_link, verdict

Rounds = list[tuple[str, list[dict[str, Any]]]]
_FORM = 5
_LATEST = 4


def pages(site: SiteMap) -> Pages:
    for season in site.seasons:
        yield season_page(site, "index", season.number), partial(_standings, site, season)
        yield season_page(site, "fixtures", season.number), partial(_fixtures, site, season)
    for competition, link in site.competitions.items():
        yield link.href, partial(_competition, site, competition)
    if site.competitions:
        yield "competitions.html", partial(_competitions, site)


def _overview(site: SiteMap, competition: Competition) -> dict[str, Any]:
    view, table = site.view, table_of(site.view, competition)
    latest, form = _recent(site, competition, {row.id: row.played for row in table})
    tables = []
    for name, rows in by_division(competition, table).items():
        grid = table_grid(view, competition, rows, name or "Standings")
        with_form = [[*cells, form[row.id]] for cells, row in zip(grid.rows, rows, strict=True)]
        tables.append(site.linked(Grid([*grid.columns, "Form"], with_form, grid.title)))
    return {
        "tables": tables,
        "score": view.rules.terms.score.capitalize(),
        "notes": [*adjustments_in(view, table), *notes_on(view, competition)],
        "champion": site.team(competition.champion) if competition.champion else None,
        "trophy": competition.trophy,
        "latest": list(map(site.card, latest)),
        "started": list(map(site.card, _started(site, competition))),
        "bracket": _rounds(site, competition, bracket_of(view, competition).ties),
        "knockout": "Knockout" if competition.name else "Play-offs",
        "leaders": [],
        "rounds": [],
    }


def _recent(
    site: SiteMap, competition: Competition, played: dict[str, int]
) -> tuple[list[Result], dict[str, list[Tag]]]:
    """The latest results and each team's form, reading no further back than they need."""
    latest: list[Result] = []
    form: dict[str, list[Tag]] = {id: [] for id in played}
    for result in site.journal.latest_results(competition.number):
        if result.competition != competition.name:
            continue
        latest.append(result)
        for side in result.sides:
            if side.team in form and len(form[side.team]) < _FORM:
                form[side.team].insert(0, verdict(side))
        if len(latest) >= _LATEST and all(len(form[id]) >= min(_FORM, played[id]) for id in form):
            break
    return latest[:_LATEST], form


def _is_of(match: Match, competition: Competition) -> bool:
    return (match.season, match.competition) == (competition.number, competition.name)


def _started(site: SiteMap, competition: Competition) -> list[Match]:
    return [match for match in site.view.league.started_matches() if _is_of(match, competition)]


def _standings(site: SiteMap, season: Season) -> Document:
    extra = _overview(site, season) | {"tabs": seasons_menu(site, "index")}
    name, lead = season_page(site, "index", season.number), f"Season {season.number}"
    if extra["bracket"]:
        extra["started"] = []  # the bracket shows them
    return Document(name, site.view.league.name, "index.html", lead, (), "home.html", extra)


def _played_and_to_play(site: SiteMap, competition: Competition) -> Rounds:
    """The rounds being played, then those that are over from the latest back, then those to come."""
    view, found = site.view, drawn(site.view, competition)
    ties = bracket_of(view, competition).ties
    begun = _begun(site, competition, found + ties)
    to_play = list(dict.fromkeys(one.round for one in found if one.open))
    stirred = {one.round for one in found if one.result or one.id in begun or is_overdue(view, one)}
    current = [
        one
        for one in found
        if one.round in to_play[:1] or (one.round in to_play and one.round in stirred)
    ]
    now = {one.round for one in current}
    over = [one for one in found if one.round not in to_play]
    later = [one for one in found if one.round in to_play and one.round not in now]

    placed = {one.result.match for one in found + ties if one.result}
    placed |= {match.id for match in begun.values()}
    results = (
        r for r in view.league.results(competition.number) if r.competition == competition.name
    )
    settled = {result.match: result for result in results}
    # Those that are under way or were cancelled have no result, and are few.
    unsettled = map(view.league.match, site.match_ids - {r.match for r in view.league.results()})
    others: dict[int, Match | Result] = {
        **settled,
        **{m.id: m for m in unsettled if _is_of(m, competition)},
    }
    cards = [site.card(others[id]) for id in sorted(others.keys() - placed, reverse=True)]
    return [
        *_rounds(site, competition, current),
        *([("Other matches" if found else "Matches", cards)] if cards else []),
        *reversed(_rounds(site, competition, over)),
        *_rounds(site, competition, later),
    ]


def _fixtures(site: SiteMap, season: Season) -> Document:
    extra = {
        "rounds": _played_and_to_play(site, season),
        "bracket": _rounds(site, season, bracket_of(site.view, season).ties),
        "tabs": seasons_menu(site, "fixtures"),
    }
    name, lead = season_page(site, "fixtures", season.number), f"Season {season.number}"
    return Document(name, "Fixtures and results", "fixtures.html", lead, (), "fixtures.html", extra)


def _competition(site: SiteMap, competition: Competition) -> Document:
    extra = _overview(site, competition)
    extra["rounds"], extra["started"] = _played_and_to_play(site, competition), []
    extra["leaders"] = leaders(site, competition.number, 3, competition.name)[:3]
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


def _begun(site: SiteMap, competition: Competition, found: list[Fixture]) -> dict[str, Match]:
    """The matches that are under way, by the id of the fixture that each will fill."""
    begun = {}
    for match in _started(site, competition):
        teams = {side.team for side in match.sides}
        for fixture in found:
            if fixture.open and fixture.round == match.round and set(fixture.teams) == teams:
                begun[fixture.id] = match
                break
    return begun


def _rounds(site: SiteMap, competition: Competition, found: list[Fixture]) -> Rounds:
    begun = _begun(site, competition, found)
    return [
        (round_name(name), [_card(site, fixture, begun.get(fixture.id)) for fixture in group])
        for name, group in groupby(found, key=lambda fixture: fixture.round)
    ]


def _card(site: SiteMap, fixture: Fixture, begun: Match | None) -> dict[str, Any]:
    if match := fixture.result or begun:
        id, card = match.id if isinstance(match, Match) else match.match, site.card(match)
        card["link"] = [match_link(id, f"Match {id}"), *card["marks"]]
    else:
        card = site.fixture_card(fixture)
    return card | {"note": " · ".join(filter(None, (fixture.division, card["note"])))}
