"""The table, the fixtures and the leaders."""

from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Any

from attrs import define

from commish.competitions import fixtures
from commish.competitions.markup import Format, written
from commish.competitions.seasons import pairing
from commish.competitions.standings import standings
from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Query
from commish.engine.view import View
from commish.formats.fields import Between, TeamRef
from commish.formats.words import listed
from commish.hooks import display
from commish.model.matches import Result
from commish.model.seasons import Fixture, Season, Standing


def _season(view: View, number: int | None) -> Season:
    return view.league.season if number is None else view.league.season_of(number)


def leader_boards(view: View) -> dict[str, str]:
    return {
        what: title for more in view.call(display.leader_boards) for what, title in more.items()
    }


def score_of(view: View, result: Result, order: list[str]) -> str:
    sides = sorted(result.sides, key=lambda side: order.index(side.team))
    gave_up = [view.league.names[s.team] for s in sides if s.outcome in ("forfeit", "concession")]
    if result.forfeited and not gave_up:
        return "not played"
    if result.forfeited:
        return f"forfeit by {'both' if len(gave_up) > 1 else gave_up[0]}"
    score = "-".join(str(side.score) for side in sides)
    if gave_up:
        return f"{score}, conceded by {', '.join(gave_up)}"
    level = [side.score for side in sides].count(max(side.score for side in sides)) > 1
    return (
        f"{score}, won by {view.league.names[result.winner]}" if level and result.winner else score
    )


def adjustments_in(table: Sequence[Standing]) -> list[str]:
    lines = ((row.team, line) for row in table for line in row.lines if line.code == "adjustment")
    return [f"{team}: {line.amount:+} ({line.label})" for team, line in lines]


@define
class ShowStandings(Query):
    """Show the table."""

    command = "standings"
    example = "--season 1"

    season: int | None = None
    """An earlier season."""
    format: Format | None = None
    """csv for a spreadsheet; markdown or bbcode for a forum."""

    def show(self, view: View) -> Page:
        season = _season(view, self.season)
        table = standings(view, season.number)
        tallies = sorted({what for row in table for what in row.tallies_for})
        byes = any(row.byes for row in table)
        columns = ["#", "Team", "P", "W", "D", "L", *(["Byes"] if byes else [])]
        # A spreadsheet would take 3-1 for a date, so there each half has a column.
        apart = self.format == "csv"
        halves = (" for", " against") if apart else ("",)
        columns += [
            n.capitalize() + half for n in (view.rules.terms.score, *tallies) for half in halves
        ]
        columns.append("Points")

        def figures(row: Standing) -> list[object]:
            pairs = [(row.score_for, row.score_against)]
            pairs += [(row.tallies_for.get(t, 0), row.tallies_against.get(t, 0)) for t in tallies]
            return (
                [*chain(*pairs)] if apart else [Cell.figure(f"{made}-{let}") for made, let in pairs]
            )

        rows = [
            [
                row.rank,
                Cell.of("team", row.id, row.team, "retired" if row.retired else ""),
                *(row.played, row.won, row.drawn, row.lost, *([row.byes] if byes else [])),
                *figures(row),
                int(row.points) if row.points == int(row.points) else round(row.points, 2),
            ]
            for row in table
        ]
        page = Page(table, [Grid(columns, rows, f"{view.league.name}, season {season.number}")])
        page.blocks += adjustments_in(table)
        if season.champion:
            trophy = f" ({season.trophy})" if season.trophy else ""
            page.blocks.append(f"Champions: {view.league.names[season.champion]}{trophy}")
        return written(page, self.format)


@define
class ShowFixtures(Query):
    """Show the schedule and the play-off bracket, with the results so far."""

    command = "fixtures"
    example = '--team "Brine Rats"'

    season: int | None = None
    """An earlier season."""
    team: TeamRef | None = None
    """One team's fixtures only."""

    def show(self, view: View) -> Page:
        season = _season(view, self.season)
        only = view.league.team(self.team).id if self.team else None
        found = [f for f in fixtures.fixtures(view, season.number) if not only or only in f.teams]
        data = [self._row(view, fixture) for fixture in found]
        if not found:
            return Page(data, ["No fixtures are drawn: any two teams may play."], ["schedule"])
        rows = [
            [fixture.round, pairing(view, fixture), row["result"] or "", Cell.match(row["match"])]
            for fixture, row in zip(found, data, strict=True)
        ]
        title = f"Fixtures of season {season.number}"
        page = Page(data, [Grid(["Round", "Fixture", "Result", "Match"], rows, title)])
        drawn = {
            id
            for pairs in view.league.schedule(season.number).rounds
            for pair in pairs
            for id in pair
        }
        if season.phase == "regular" and (late := set(season.teams) - drawn - set(season.retired)):
            page.blocks.append(
                f"Not in the draw: {listed(sorted(map(view.league.names.__getitem__, late)))}."
            )
            page.next.append(view.suggestion("schedule", redraw=True))
        return page

    @staticmethod
    def _row(view: View, fixture: Fixture) -> dict[str, Any]:
        result = fixture.result
        status = "bye" if len(fixture.teams) == 1 else "dropped" if fixture.dropped else "unplayed"
        return {
            "round": int(fixture.round) if fixture.round.isdigit() else fixture.round,
            "teams": [view.league.names.get(id) for id in fixture.teams],
            "status": status if not result else "forfeited" if result.forfeited else "played",
            "match": result.match if result else None,
            "result": score_of(view, result, fixture.teams)
            if result
            else "dropped"
            if status == "dropped"
            else None,
        }


@define
class ShowStats(Query):
    """Show the season's leading players."""

    command = "stats"
    example = "--top 10"

    season: int | None = None
    """An earlier season."""
    top: Annotated[int, Between(1, 9999)] = 5
    """How many players on each board."""
    format: Format | None = None
    """csv for a spreadsheet; markdown or bbcode for a forum."""

    def show(self, view: View) -> Page:
        season = _season(view, self.season)
        page = Page({})
        for what, title in leader_boards(view).items():
            leaders = view.league.leaders(what, season)[: self.top]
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
        page.blocks = page.blocks or [f"Nobody has done anything in season {season.number} yet."]
        return written(page, self.format)
