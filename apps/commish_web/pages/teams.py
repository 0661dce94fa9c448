"""The teams, and each one's own page: its roster, whom it plays next, and its latest news."""

from functools import partial
from itertools import islice
from typing import Any

from commish import Cell, Fixture, Grid, Panel, Player, ShowTeam, Team, fold
from commish.competitions.bracket import bracket_of
from commish.competitions.fixtures import round_name
from commish.competitions.schedules import drawn
from commish.display.cells import parts_of
from commish.hooks import site as hooks
from commish_web.pages.team_history import about, ledger_grid, results_grid, tabs
from commish_web.parts import Document, Link, Pages, Tag
from commish_web.site_map import SiteMap, player_link

_LATEST = 5


def pages(site: SiteMap) -> Pages:
    yield "teams.html", partial(_teams, site)
    for id, link in site.teams.items():
        yield link.href, partial(_team, site, id)


def added_cells(site: SiteMap, team: Team, player: Player) -> dict[str, str]:
    offered = site.view.call(hooks.site_columns, team, player)
    return {heading: cell for cells in offered for heading, cell in cells.items() if cell != ""}


def profile(site: SiteMap, team: Team) -> dict[str, Any]:
    """What a team's page and its printed roster both show."""
    view, terms = site.view, site.view.rules.terms
    shown = ShowTeam(team.id).show(view)
    grid = next(block for block in shown.blocks if isinstance(block, Grid))
    added = [added_cells(site, team, player) for player in team.players]
    headings = list(dict.fromkeys(heading for cells in added for heading in cells))
    rows, out = [], []
    for player, row, cells, facts in zip(
        team.players, grid.rows, added, shown.data["players"], strict=True
    ):
        # A note that a plugin has given a column to is not said twice.
        said = [part for cell in cells.values() for part in parts_of(cell)]
        notes = [note for note in parts_of(row[-1]) if note not in said]
        name: list[object] = [player_link(player)]
        if facts["absent"]:
            name.append(Tag("OUT", "loss"))
            notes[0] = facts["absence"]  # the first note says so too, which the tag has done
            out.append((player_link(player), facts["absence"]))
        more = [site.link_for(cells.get(heading, "")) for heading in headings]
        rows.append([row[0], name, *row[2:-1], *more, "; ".join(notes)])
    items = view.items(team)
    panels = view.call(hooks.site_panels, team)
    told = [block for panel in panels for block in panel.blocks]
    return {
        "team": site.team(team.id),
        "roster": Grid([*grid.columns[:-1], *headings, grid.columns[-1]], rows, "Roster"),
        "out": out,
        "figures": [
            (terms.rating, shown.data["rating"]),
            (terms.value, view.money(shown.data["value"])),
            ("Treasury", view.money(team.treasury)),
            *((items[k].name if k in items else k, n) for k, n in team.assets.items() if n),
        ],
        "notes": [note for note in shown.data["notes"] if note not in told],
        "panels": [Panel(p.title, [site.linked(block) for block in p.blocks]) for p in panels],
        "glossary": site.glossary(cell for cells in added for cell in cells.values()),
    }


def _teams(site: SiteMap) -> Document:
    view, terms = site.view, site.view.rules.terms
    coaches = {fold(link.text): link for link in site.coaches.values()}
    rows = [
        [
            Cell.team(team, "retired" if team.retired else ""),
            *(team.team_list, coaches[fold(team.coach)], len(team.players)),
            view.money(view.team_value(team).total),
            view.team_rating(team).total,
        ]
        for team in view.league.teams(retired=True)
    ]
    grid = Grid(["Team", "List", "Coach", "Players", terms.value, terms.rating], rows)
    blocks = [site.linked(grid) if rows else "There are no teams yet."]
    return Document("teams.html", "Teams", "teams.html", blocks=blocks)


def _team(site: SiteMap, id: str) -> Document:
    team, link = site.view.league.team(id), site.team(id)
    sheets = [Link("Print the roster", f"roster-{link.href}")]
    if site.view.call(hooks.site_cards, team):
        sheets.append(Link("Print the cards", f"cards-{link.href}"))
    if not team.retired:
        sheets.append(Link("Calendar of fixtures", site.calendar(team.id)))
    results = islice(site.journal.latest_results(team=id), _LATEST)
    extra = profile(site, team) | {
        "tabs": tabs(link),
        "sheets": [*sheets, Link("Blank match sheet", "sheet.html")],
        "next": _next(site, team),
        "results": results_grid(site, team, results, "Latest results"),
        "ledger": ledger_grid(site, team, site.journal.latest_payments(id, _LATEST), "Ledger"),
    }
    subject = ("team", id)
    return Document(
        link.href, team.name, "teams.html", about(team), (), "team.html", extra, subject
    )


def _next(site: SiteMap, team: Team) -> list[dict[str, Any]]:
    """The match that it is in, and its next fixture in each other competition."""
    view, started = site.view, site.view.league.match_of(team)
    cards = [site.card(started)] if started else []
    for competition in view.league.competitions():
        if team.id not in competition.entrants or (
            started and started.competition == competition.name
        ):
            continue
        found: list[Fixture] = (
            drawn(view, competition, [team.id])
            if competition.phase == "regular"
            else bracket_of(view, competition).ties
        )
        theirs = (one for one in found if team.id in one.teams and len(one.teams) > 1)
        if fixture := next((one for one in theirs if not (one.result or one.dropped)), None):
            card = site.fixture_card(fixture)
            stage = ", ".join(filter(None, (competition.name, round_name(fixture.round))))
            overdue = [card["link"]] if isinstance(card["link"], Tag) else []
            cards.append(card | {"link": [f"Next: {stage}", *overdue]})
    return cards
