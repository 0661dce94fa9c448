"""The list of fixtures, with the results so far."""

from itertools import groupby
from typing import Annotated, Any

from attrs import define

from commish.competitions.fields import CompetitionName, DivisionName
from commish.competitions.fixtures import fixtures_of, is_overdue, notes_of, pairing, round_name
from commish.competitions.markup import Markup, written
from commish.competitions.schedules import schedule_of
from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Query
from commish.engine.view import View
from commish.formats.fields import OneOf, TeamRef
from commish.formats.words import find_in, listed
from commish.model.matches import Result
from commish.model.seasons import LEAGUE, Competition, Fixture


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


def _row(view: View, fixture: Fixture) -> dict[str, Any]:
    result, told = fixture.result, None
    if result:
        status = "forfeited" if result.forfeited else "played"
        told = score_of(view, result, fixture.teams)
    elif fixture.dropped and len(fixture.teams) > 1:
        status = told = "dropped"
    else:
        status = "bye" if len(fixture.teams) == 1 else "unplayed"
    return {
        "id": fixture.id,
        "competition": fixture.competition or LEAGUE,
        "division": fixture.division,
        "round": int(fixture.round) if fixture.round.isdigit() else fixture.round,
        "teams": [view.league.names.get(id) for id in fixture.teams],
        "due": fixture.due and fixture.due.isoformat(),
        "overdue": is_overdue(view, fixture),
        "status": status,
        "match": result.match if result else None,
        "result": told,
    }


def _rounds(view: View, _: object) -> list[str]:
    return [fixture.round for fixture in fixtures_of(view, view.league.season)]


@define
class ShowFixtures(Query):
    """Show the rounds and the knockout, with the results so far."""

    command = "fixtures"
    example = "--round 3 --format discord"
    shown_to = "anyone"

    season: int | None = None
    """An earlier season."""
    team: TeamRef | None = None
    """One team's fixtures only."""
    round: Annotated[int | str | None, OneOf(_rounds)] = None
    """One round only: its number, or a name such as semi-final."""
    overdue: bool = False
    """Only those that are past their date."""
    division: DivisionName | None = None
    """Only those of one division's or group's teams."""
    competition: CompetitionName | None = None
    """Its name, if it is not the league itself."""
    format: Markup | None = None
    """csv for a spreadsheet; markdown, bbcode or discord for a post."""

    def show(self, view: View) -> Page:
        competition = view.league.competition(self.competition, self.season)
        everything = fixtures_of(view, competition)
        found = self._chosen(view, competition, everything)
        data = [_row(view, fixture) for fixture in found]
        if not everything and self.format != "csv":
            page = Page(data, ["No fixtures are drawn: any two teams may play."])
            page.next = [] if competition.name else ["schedule"]
        elif self.format == "csv":
            page = Page(data, [_sheet(data)])
        elif not found:
            page = Page(data, ["Nothing is overdue." if self.overdue else "There are none."])
        elif self.format:
            page = Page(data, _post(view, competition, found))
        else:
            title = f"Fixtures of {competition.name or f'season {competition.number}'}"
            page = Page(data, [_grid(view, found, data, title)])
            self._add_notes(view, competition, page)
        return written(page, self.format)

    def _chosen(self, view: View, competition: Competition, found: list[Fixture]) -> list[Fixture]:
        if self.round is not None:
            round = find_in(str(self.round), {one.round: one.round for one in found}, "round")
            found = [one for one in found if one.round == round]
        if self.team:
            team = view.league.team(self.team).id
            found = [one for one in found if team in one.teams]
        if self.division:
            ids = set(find_in(self.division, competition.divisions, "division"))
            found = [one for one in found if not ids.isdisjoint(one.teams)]
        return [one for one in found if not self.overdue or is_overdue(view, one)]

    def _add_notes(self, view: View, competition: Competition, page: Page) -> None:
        if competition.name:
            return
        drawn = {id for pairs in schedule_of(view, competition).rounds for p in pairs for id in p}
        late = sorted(view.league.names[id] for id in competition.entrants if id not in drawn)
        if competition.phase == "regular" and late:
            page.blocks.append(f"Not in the draw: {listed(late)}.")
            page.next.append(view.suggestion("schedule", redraw=True))
        for other in view.league.competitions(competition.number)[1:] if self.overdue else ():
            if any(is_overdue(view, one) for one in fixtures_of(view, other)):
                page.next.append(view.suggestion("fixtures", overdue=True, competition=other.name))


def _grid(view: View, found: list[Fixture], data: list[dict[str, Any]], title: str) -> Grid:
    """With no column for divisions or dates, unless there are any."""
    columns: dict[str, list[Any]] = {
        "Round": [one.round for one in found],
        "Division": [one.division or "" for one in found],
        "Fixture": [pairing(view, one) for one in found],
        "Due": [row["due"] or "" for row in data],
        "Result": [row["result"] or ("overdue" if row["overdue"] else "") for row in data],
        "Notes": [notes_of(view, one) for one in found],
        "Match": [Cell.match(row["match"]) for row in data],
    }
    shown = {k: cells for k, cells in columns.items() if any(cells) or k in ("Result", "Match")}
    return Grid(list(shown), list(zip(*shown.values(), strict=True)), title)


def _post(view: View, competition: Competition, found: list[Fixture]) -> list[Grid]:
    """A grid for each round, under the date that it is due if its fixtures share one."""
    grids = []
    for round, group in groupby(found, key=lambda one: one.round):
        fixtures = list(group)
        title = f"{competition.name or view.league.name}: {round_name(round)}"
        data = [_row(view, one) for one in fixtures]
        if len(dues := {row["due"] for row in data}) == 1 and all(dues):
            title, data = f"{title}, due {dues.pop()}", [row | {"due": None} for row in data]
        grid = _grid(view, fixtures, data, title)
        kept = [n for n in range(1, len(grid.columns) - 1) if any(row[n] for row in grid.rows)]
        grids.append(
            Grid([grid.columns[n] for n in kept], [[r[n] for n in kept] for r in grid.rows], title)
        )
    return grids


def _sheet(data: list[dict[str, Any]]) -> Grid:
    """As `schedule --from` reads it."""
    rows = []
    for row in data:
        home, away = [*row["teams"], None][:2]
        rows.append([row["round"], home or "", away or "", row["due"] or "", row["status"]])
    return Grid(["round", "home", "away", "due", "notes"], rows)
