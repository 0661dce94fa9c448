"""The teams: rosters, results, value and accounts."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from commish import Cell, Grid, Panel, Player, ShowTeam, Team, fold
from commish.display.cells import parts_of
from commish.hooks import site as hooks
from commish.journal.history import team_values
from commish_web import charts
from commish_web.parts import Document, Link
from commish_web.site_map import SiteMap, day, stage_of, verdict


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
    rows = []
    for player, row, cells in zip(team.players, grid.rows, added, strict=True):
        # A note that a plugin has given a column to is not said twice.
        said = [part for cell in cells.values() for part in parts_of(cell)]
        notes = "; ".join(note for note in parts_of(row[-1]) if note not in said)
        more = [cells.get(heading, "") for heading in headings]
        rows.append([row[0], site.player(player.id), *row[2:-1], *more, notes])
    items = view.items(team)
    panels = view.call(hooks.site_panels, team)
    told = [block for panel in panels for block in panel.blocks]
    return {
        "team": site.team(team.id),
        "about": f"{team.team_list}, coached by {team.coach}{', retired' if team.retired else ''}",
        "roster": Grid([*grid.columns[:-1], *headings, grid.columns[-1]], rows, "Roster"),
        "figures": [
            (terms.rating, shown.data["rating"]),
            (terms.value, view.money(shown.data["value"])),
            ("Treasury", view.money(team.treasury)),
            *((items[k].name if k in items else k, n) for k, n in team.assets.items() if n),
        ],
        "notes": [note for note in shown.data["notes"] if note not in told],
        "panels": [Panel(p.title, [site.linked(block) for block in p.blocks]) for p in panels],
    }


def documents(site: SiteMap) -> Iterator[Document]:
    view, terms = site.view, site.view.rules.terms
    coaches = {fold(coach.name): coach.id for coach in view.league.coaches()}
    rows = [
        [
            Cell.team(team, "retired" if team.retired else ""),
            *(team.team_list, site.coaches[coaches[fold(team.coach)]], len(team.players)),
            view.money(view.team_value(team).total),
            view.team_rating(team).total,
        ]
        for team in site.teams
    ]
    grid = Grid(["Team", "List", "Coach", "Players", terms.value, terms.rating], rows)
    blocks = [site.linked(grid) if rows else "There are no teams yet."]
    yield Document("teams.html", "Teams", "teams.html", blocks=blocks)
    history = team_values(view, site.entries)
    for team in site.teams:
        yield _team(site, team, history.get(team.id, []))


def _team(site: SiteMap, team: Team, values: list[int]) -> Document:
    view, link = site.view, site.team(team.id)
    labels = [str(n) if n else "Start" for n in range(len(values))]
    if values[-1:] != [now := view.team_value(team).total]:
        values, labels = [*values, now], [*labels, "Now"]
    results = [
        [day(m), stage_of(m), site.opponents(m, side), [verdict(side), _score(site, m.id, team)]]
        for m, side in reversed(site.matches_of(team.id))
    ]
    ledger = view.league.ledger(team)
    accounts = [
        [p.why, site.match(p.match), view.money(p.amount, True), view.money(balance)]
        for p, balance in zip(ledger, accumulate(p.amount for p in ledger), strict=True)
    ]
    former = [[site.player(p.id), p.position, p.left] for p in site.former[team.id]]
    sheets = [Link("Print the roster", f"roster-{link.href}")]
    if view.call(hooks.site_cards, team):
        sheets.append(Link("Print the cards", f"cards-{link.href}"))
    if not team.retired:
        sheets.append(Link("Calendar of fixtures", site.calendar(team.id)))
    points = [[label, view.money(value)] for label, value in zip(labels, values, strict=True)]
    extra: dict[str, Any] = profile(site, team) | {
        "sheets": [*sheets, Link("Blank match sheet", "sheet.html")],
        "chart": charts.line(values, labels) if len(values) > 1 else None,
        "values": Grid(["After game", view.rules.terms.value], points),
        "results": Grid(["Date", "Stage", "Against", "Result"], results, "Results"),
        "ledger": Grid(["For", "Match", "Amount", "Balance"], accounts[::-1], "Ledger"),
        "former": Grid(["Player", "Position", "Left"], former, "Former players"),
    }
    return Document(link.href, team.name, "teams.html", extra["about"], (), "team.html", extra)


def _score(site: SiteMap, id: int, team: Team) -> Link | str:
    match = site.matches[id]
    own_first = sorted(match.sides, key=lambda side: side.team != team.id)
    score = "-".join(str(side.score) for side in own_first)
    return site.match(id, score if match.status == "played" else "forfeit")
