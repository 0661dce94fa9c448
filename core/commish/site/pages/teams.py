"""The teams: rosters, results, value and accounts."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from commish.hooks import site as hooks
from commish.league.history import team_values
from commish.league.pages.teams import ShowTeam
from commish.model.pages import Grid
from commish.model.site import Panel
from commish.model.teams import Player, Team
from commish.site import charts
from commish.site.atlas import Atlas, day, stage_of, verdict
from commish.site.parts import Document, Link


def added_cells(atlas: Atlas, team: Team, player: Player) -> dict[str, str]:
    offered: list[dict[str, str]] = atlas.view.gather(hooks.site_columns, team, player)
    return {heading: cell for cells in offered for heading, cell in cells.items() if cell != ""}


def profile(atlas: Atlas, team: Team) -> dict[str, Any]:
    """What a team's page and its printed roster both show."""
    view, terms = atlas.view, atlas.view.rules.terms
    shown = ShowTeam(team.id).show(view)
    grid = next(block for block in shown.blocks if isinstance(block, Grid))
    added = [added_cells(atlas, team, player) for player in team.players]
    headings = list(dict.fromkeys(heading for cells in added for heading in cells))
    rows = []
    for player, row, cells in zip(team.players, grid.rows, added, strict=True):
        # A note that a plugin has given a column to is not said twice.
        said = {part for cell in cells.values() for part in str(cell).split("; ")}
        notes = "; ".join(note for note in str(row[-1]).split("; ") if note not in said)
        more = [cells.get(heading, "") for heading in headings]
        rows.append([row[0], atlas.player(player.id), *row[2:-1], *more, notes])
    items = view.items(team)
    panels: list[Panel] = view.gather(hooks.site_panels, team)
    told = [block for panel in panels for block in panel.blocks]
    return {
        "team": atlas.team(team.id),
        "about": f"{team.team_list}, coached by {team.coach}" + ", retired" * bool(team.retired),
        "roster": Grid([*grid.columns[:-1], *headings, grid.columns[-1]], rows, "Roster"),
        "figures": [
            (terms.rating, shown.data["rating"]),
            (terms.value, view.money(shown.data["value"])),
            ("Treasury", view.money(team.treasury)),
            *((items[k].name if k in items else k, n) for k, n in team.assets.items() if n),
        ],
        "notes": [note for note in shown.data["notes"] if note not in told],
        "panels": [Panel(p.title, [atlas.linked(block) for block in p.blocks]) for p in panels],
    }


def documents(atlas: Atlas) -> Iterator[Document]:
    view, terms = atlas.view, atlas.view.rules.terms
    rows = [
        [
            [atlas.team(team.id), *["(retired)"] * bool(team.retired)],
            *(team.team_list, team.coach, len(team.players)),
            view.money(view.team_value(team).total),
            view.team_rating(team).total,
        ]
        for team in atlas.teams
    ]
    grid = Grid(["Team", "List", "Coach", "Players", terms.value, terms.rating], rows)
    blocks = [grid if rows else "There are no teams yet."]
    yield Document("teams.html", "Teams", "teams.html", blocks=blocks)
    history = team_values(view, atlas.entries)
    for team in atlas.teams:
        yield _team(atlas, team, history.get(team.id, []))


def _team(atlas: Atlas, team: Team, values: list[int]) -> Document:
    view, link = atlas.view, atlas.team(team.id)
    labels = [str(n) if n else "Start" for n in range(len(values))]
    if values[-1:] != [now := view.team_value(team).total]:
        values, labels = [*values, now], [*labels, "Now"]
    results = [
        [day(m), stage_of(m), atlas.opponents(m, side), [verdict(side), _score(atlas, m.id, team)]]
        for m, side in reversed(atlas.matches_of(team.id))
    ]
    ledger = view.league.ledger(team)
    accounts = [
        [p.why, atlas.match(p.match), view.money(p.amount, True), view.money(balance)]
        for p, balance in zip(ledger, accumulate(p.amount for p in ledger), strict=True)
    ]
    former = [[atlas.player(p.id), p.position, p.left] for p in atlas.former[team.id]]
    sheets = [Link("Print the roster", f"roster-{link.href}")]
    if view.gather(hooks.site_cards, team):
        sheets.append(Link("Print the cards", f"cards-{link.href}"))
    points = [[label, view.money(value)] for label, value in zip(labels, values, strict=True)]
    extra: dict[str, Any] = profile(atlas, team) | {
        "sheets": [*sheets, Link("Blank match sheet", "sheet.html")],
        "chart": charts.line(values, labels) if len(values) > 1 else None,
        "values": Grid(["After game", view.rules.terms.value], points),
        "results": Grid(["Date", "Stage", "Against", "Result"], results, "Results"),
        "ledger": Grid(["For", "Match", "Amount", "Balance"], accounts[::-1], "Ledger"),
        "former": Grid(["Player", "Position", "Left"], former, "Former players"),
    }
    return Document(link.href, team.name, "teams.html", extra["about"], (), "team.html", extra)


def _score(atlas: Atlas, id: int, team: Team) -> Link | str:
    match = atlas.matches[id]
    own_first = sorted(match.sides, key=lambda side: side.team != team.id)
    score = "-".join(str(side.score) for side in own_first)
    return atlas.match(id, score if match.status == "played" else "forfeit")
