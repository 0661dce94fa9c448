"""Who is in which division."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from attrs import define

from commish.competitions.fields import DivisionName
from commish.competitions.timetable import Timetable
from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Action, Query
from commish.engine.context import Context
from commish.engine.view import View
from commish.errors import refusal
from commish.formats.fields import Argument, TeamRef
from commish.formats.words import find_in, fold, listed, near_miss, tidy_name
from commish.hooks import competition as hooks
from commish.model.seasons import Competition, Season


def put_in_division(competition: Competition, name: str, teams: Sequence[str]) -> str:
    """Returns the division's name as it is spelt."""
    name = next((one for one in competition.divisions if fold(one) == fold(name)), name)
    staying = competition.divisions.setdefault(name, [])
    for ids in competition.divisions.values():
        if ids is not staying:
            ids[:] = [id for id in ids if id not in teams]
    staying += [id for id in dict.fromkeys(teams) if id not in staying]
    return name


def _declare(view: View, competition: Competition) -> Sequence[str]:
    """Those of league.toml come first, in its order."""
    return [put_in_division(competition, name, []) for name in view.rules.settings.season.divisions]


def remove_empty(competition: Competition) -> None:
    competition.divisions = {name: ids for name, ids in competition.divisions.items() if ids}


def place_in_divisions(ctx: Context, competition: Competition, timetable: Timetable) -> None:
    """Before a draw, find one for every team that has no fixtures yet."""
    # Groups are always dealt out; the league's divisions, only if league.toml names them.
    declared = list(competition.divisions) if competition.name else _declare(ctx, competition)
    in_draw = {id for fixture in timetable.fixtures for id in fixture.teams}
    newcomers = [ctx.league.team(id) for id in competition.entrants if id not in in_draw]
    named = {team.id: ctx.call(hooks.division_for, competition, team) for team in newcomers}
    for id, name in named.items():
        if name:
            put_in_division(competition, tidy_name(name, "division"), [id])
    inside = set(competition.entrants)
    unplaced = [id for id in competition.entrants if not competition.division_of(id)]
    if declared:
        for id in unplaced:
            sizes = {
                name: len(inside.intersection(competition.divisions[name])) for name in declared
            }
            put_in_division(competition, min(reversed(sizes), key=sizes.__getitem__), [id])
    elif unplaced and competition.divisions:
        message = f"In no division: {listed(ctx.league.names[id] for id in unplaced)}."
        fix = (
            "Place each with `commish division set NAME TEAM`, or let it sit out with `team rest`."
        )
        raise refusal("no_division", message, fix)
    remove_empty(competition)


def _say_if_drawn(ctx: Context, season: Season) -> None:
    if season.legs:
        ctx.say("The fixtures stay as they are until they are drawn again.")
    ctx.suggest("schedule", redraw=bool(season.legs))


def _misspelt(name: str, known: Sequence[str]) -> str | None:
    """Not "Division 2" for "Division 1", nor "Group B" for "Group A"."""

    def stem(name: str) -> str:
        return fold(re.sub(r"(\d+|\b[IVX]+|\b\w)$", "", name))

    return near_miss(name, (one for one in known if stem(one) != stem(name)))


def say_who_is_alone(ctx: Context, season: Season) -> None:
    for name, ids in season.divisions.items():
        if len(inside := [id for id in ids if id in season.entrants]) == 1:
            ctx.say(
                f"{ctx.league.names[inside[0]]} are alone in {name}, with nobody to play there. "
                "To change that, use `division set` and then `schedule --redraw`."
            )


def _open_season(view: View) -> Season:
    if view.league.season.phase != "regular":
        raise refusal("season_closed", "The table is closed.", "Run `commish season next` first.")
    return view.league.season


@define
class SetDivision(Action):
    """Put teams in a division, making it if it is new. The first to be made is the highest."""

    command = "division set"
    example = 'North "Ashford Anvils" "Brine Rats"'

    name: DivisionName
    teams: Annotated[list[TeamRef], Argument("TEAM")]
    """Each leaves any other division. Those already in this one stay."""

    def run(self, ctx: Context) -> dict[str, Any]:
        season = _open_season(ctx)
        if not self.teams:
            raise refusal("bad_teams", "Name at least one team.")
        for team in map(ctx.league.team, self.teams):
            if team.id not in season.teams:
                raise refusal("team_retired", f"{team} retired before this season.")
        _declare(ctx, season)
        known = list(season.divisions)
        name = put_in_division(season, tidy_name(self.name, "division"), self.teams)
        names = [ctx.league.names[id] for id in season.divisions[name]]
        if not ctx.rules.settings.season.divisions:
            remove_empty(season)
        ctx.say(f"{name}: {listed(names)}.")
        if name not in known and (meant := _misspelt(name, known)):
            ctx.say(f'{name} is a new division. If you meant "{meant}", run `commish undo`.')
        _say_if_drawn(ctx, season)
        return {"name": name, "teams": names}


@define
class RemoveDivision(Action):
    """Do away with a division. Its teams are then in none."""

    command = "division remove"
    example = "North"

    name: DivisionName

    def run(self, ctx: Context) -> dict[str, Any]:
        season = _open_season(ctx)
        name = find_in(self.name, {name: name for name in season.divisions}, "division")
        del season.divisions[name]
        ctx.say(f"There is no division {name} any more.")
        _say_if_drawn(ctx, season)
        return {"name": name}


@define
class ListDivisions(Query):
    """List the divisions, the highest first, with their teams."""

    command = "division list"
    shown_to = "anyone"

    season: int | None = None
    """An earlier season."""

    def show(self, view: View) -> Page:
        season, names = view.league.competition(None, self.season), view.league.names
        page, rows, gone = Page([]), [], set(season.gone)
        for name, ids in season.divisions.items():
            teams = [Cell.of("team", id, names[id]) for id in ids if id not in gone]
            page.data.append({"name": name, "teams": list(map(str, teams))})
            rows.append([name, Cell.several(teams, ", ")])
        if not rows:
            return Page(
                [], ["There are no divisions."], [view.suggestion("division set", name=...)]
            )
        page.blocks.append(Grid(["Division", "Teams"], rows))
        if unplaced := [names[id] for id in season.entrants if not season.division_of(id)]:
            page.blocks.append(f"In no division: {listed(unplaced)}.")
        if resting := [
            names[id] for id in season.withdrawn if view.league.team(id).retired is None
        ]:
            page.blocks.append(f"Sitting out: {listed(resting)}.")
        return page
