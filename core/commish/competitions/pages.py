"""The tables and the leaders."""

from collections.abc import Sequence
from itertools import chain, groupby
from typing import Annotated

from attrs import define

from commish.competitions.awards import describe, leader_boards
from commish.competitions.fields import CompetitionName, DivisionName
from commish.competitions.markup import Markup, written
from commish.competitions.standings import table_of
from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Query
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.formats.fields import Between
from commish.formats.words import find_in, listed
from commish.model.lines import Line
from commish.model.seasons import Competition, Season, Standing


def adjustments_in(view: View, table: Sequence[Standing]) -> list[str]:
    """The points that no rulebook would explain: the commissioner's, and the league's own rules'."""
    own = {plugin.name for plugin in view.rules.plugins[1:] if not plugin.bundled}
    own.discard(composition_of(view.rules).base)
    notes = []
    for row in table:
        adjusted = [line for line in row.lines if line.code == "adjustment"]
        notes += [f"{row.team}: {_told(line)}" for line in adjusted]
        ruled = [
            one for one in row.lines if one.plugin in own and one.amount and one not in adjusted
        ]
        notes += [f"{row.team}: {', '.join(map(_told, ruled))}"] if ruled else []
    return notes


def _told(line: Line) -> str:
    return f"{line.amount:+g} ({line.label})"


def _figure(points: float) -> float:
    return int(points) if points == int(points) else round(points, 2)


def _mark(view: View, competition: Competition, row: Standing) -> str:
    if row.id in competition.struck:
        return "struck out"
    if not row.retired:
        return ""
    return "retired" if row.id in view.league.season_of(competition.number).retired else "withdrawn"


def table_grid(
    view: View, competition: Competition, table: Sequence[Standing], title: str, apart: bool = False
) -> Grid:
    """A spreadsheet would take 3-1 for a date, so `apart` gives each half a column."""
    tallies = sorted({what for row in table for what in row.tallies_for})
    byes = any(row.byes for row in table)
    opponents = any(row.opponents_points is not None for row in table)
    halves = (" for", " against") if apart else ("",)
    columns = ["#", "Team", "P", "W", "D", "L", *["Byes"] * byes]
    columns += [
        n.capitalize() + half for n in (view.rules.terms.score, *tallies) for half in halves
    ]
    columns += [*["Opponents"] * opponents, "Points"]

    def cells(row: Standing) -> list[object]:
        pairs = [(row.score_for, row.score_against)]
        pairs += [(row.tallies_for.get(t, 0), row.tallies_against.get(t, 0)) for t in tallies]
        return [
            row.rank,
            Cell.of("team", row.id, row.team, _mark(view, competition, row)),
            *(row.played, row.won, row.drawn, row.lost, *([row.byes] if byes else [])),
            *(chain(*pairs) if apart else (Cell.figure(f"{made}-{let}") for made, let in pairs)),
            *([_figure(row.opponents_points or 0)] if opponents else []),
            _figure(row.points),
        ]

    return Grid(columns, list(map(cells, table)), title)


def by_division(competition: Competition, table: Sequence[Standing]) -> dict[str, list[Standing]]:
    """Each under its title, which is empty if there are no divisions."""
    none = "In no division" if competition.divisions else ""
    return {name or none: list(rows) for name, rows in groupby(table, key=lambda row: row.division)}


def notes_on(view: View, competition: Competition) -> list[str]:
    """What goes under a table, but for the champion."""
    names, notes = view.league.names, []
    for old, new in competition.successors.items():
        record = " and its record" if old in competition.records_kept else ""
        notes.append(f"{names[new]} took over the place of {names[old]}{record}.")
    if isinstance(competition, Season):
        resting = [
            names[id]
            for id in competition.withdrawn
            if id not in competition.retired and id not in competition.successors
        ]
        notes += [f"Sitting out: {listed(resting)}."] if resting else []
        notes += [describe(view, honour) for honour in competition.honours]
    return notes


@define
class ShowStandings(Query):
    """Show the table, or one for each division."""

    command = "standings"
    example = "--season 1"
    shown_to = "anyone"

    season: int | None = None
    """An earlier season."""
    format: Markup | None = None
    """csv for a spreadsheet; markdown, bbcode or discord for a post."""
    division: DivisionName | None = None
    """One division or group only."""
    competition: CompetitionName | None = None
    """Its name, if it is not the league itself."""

    def show(self, view: View) -> Page:
        competition = view.league.competition(self.competition, self.season)
        table = table_of(view, competition)
        if self.division:
            name = find_in(
                self.division, {name: name for name in competition.divisions}, "division"
            )
            table = [row for row in table if row.division == name]
        title = f"{competition.name or view.league.name}, season {competition.number}"
        grids = [
            table_grid(view, competition, rows, f"{title}: {name}" if name else title)
            for name, rows in (by_division(competition, table) or {"": []}).items()
        ]
        if self.format == "csv":
            grids = [grid := table_grid(view, competition, table, title, apart=True)]
            if competition.divisions:
                rows = [
                    [row.division or "", *cells]
                    for row, cells in zip(table, grid.rows, strict=True)
                ]
                grids = [Grid(["Division", *grid.columns], rows)]
        page = Page(table, [*grids, *adjustments_in(view, table), *notes_on(view, competition)])
        if competition.champion:
            trophy = f" ({competition.trophy})" if competition.trophy else ""
            page.blocks.append(f"Champions: {view.league.names[competition.champion]}{trophy}")
        return written(page, self.format)


@define
class ShowStats(Query):
    """Show the season's leading players."""

    command = "stats"
    example = "--top 10"
    shown_to = "anyone"

    season: int | None = None
    """An earlier season."""
    top: Annotated[int, Between(1, 9999)] = 5
    """How many players on each board."""
    format: Markup | None = None
    """csv for a spreadsheet; markdown, bbcode or discord for a post."""
    competition: CompetitionName | None = None
    """Its name, if it is not the league itself."""

    def show(self, view: View) -> Page:
        competition = view.league.competition(self.competition, self.season)
        page = Page({})
        for what, title in leader_boards(view).items():
            leaders = view.league.leaders(what, competition.number, competition.name)[: self.top]
            page.data[what] = [
                {"player": player.name, "number": player.number, "team": team.name}
                | {"total": total, "left": player.left or None}
                for team, player, total in leaders
            ]
            if rows := [[Cell.player(p, p.left), Cell.team(team), n] for team, p, n in leaders]:
                page.blocks.append(Grid(["Player", "Team", "Total"], rows, title))
        if self.format == "csv":
            grids = [block for block in page.blocks if isinstance(block, Grid)]
            every = [[grid.title, *row] for grid in grids for row in grid.rows]
            page.blocks = [Grid(["Board", "Player", "Team", "Total"], every)]
        where = competition.name or f"season {competition.number}"
        page.blocks = page.blocks or [f"Nobody has done anything in {where} yet."]
        return written(page, self.format)
