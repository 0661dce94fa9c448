"""Who is in which division, and who goes up or down."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any

from attrs import define

from commish.competitions.cut_offs import level_groups, settle_line
from commish.competitions.fields import DivisionName
from commish.competitions.standings import table_of
from commish.competitions.timetable import Timetable
from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Action, Query
from commish.engine.context import Context, execution_of
from commish.engine.view import View
from commish.errors import refusal
from commish.formats.fields import Argument, TeamRef
from commish.formats.words import find_in, fold, listed, tidy_name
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
    declared = () if competition.name else view.rules.settings.season.divisions
    return [put_in_division(competition, name, []) for name in declared]


def _tidy(competition: Competition) -> None:
    competition.divisions = {name: ids for name, ids in competition.divisions.items() if ids}


def place_in_divisions(ctx: Context, competition: Competition, timetable: Timetable) -> None:
    """Before a draw, find one for every team that has no fixtures yet."""
    declared = _declare(ctx, competition) or (
        list(competition.divisions) if competition.name else []
    )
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
    _tidy(competition)


def _say_if_drawn(ctx: Context, season: Season) -> None:
    if season.legs:
        ctx.say("The fixtures stay as they are until they are drawn again.")
    ctx.suggest("schedule", redraw=bool(season.legs))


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
        name = put_in_division(season, tidy_name(self.name, "division"), self.teams)
        names = [ctx.league.names[id] for id in season.divisions[name]]
        if not ctx.rules.settings.season.divisions:
            _tidy(season)
        ctx.say(f"{name}: {listed(names)}.")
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


def next_divisions(ctx: Context, season: Season, promote: int) -> dict[str, list[str]]:
    """A team that sat the season out stays where it is. One that retired takes a place going down."""
    table, active = table_of(ctx, season), {team.id for team in ctx.league.teams()}
    groups = level_groups(ctx, season, table)
    moves: dict[str, str] = {}
    for upper, lower in pairwise(season.divisions if promote else ()):
        above, below = (
            [r for r in table if r.division == name and not r.retired and r.id not in moves]
            for name in (upper, lower)
        )
        up = min(promote, len(below))
        left = [id for id in season.divisions[upper] if id in season.retired]
        vacant = sum(id not in season.successors for id in left)
        safe = max(0, len(above) - max(0, up - vacant))
        above = settle_line(ctx, season, above, safe, groups, f"the last safe place in {upper}")
        below = settle_line(ctx, season, below, up, groups, f"promotion from {lower}")
        moves |= {row.id: upper for row in below[:up]} | {row.id: lower for row in above[safe:]}
    after = Competition(number=season.number + 1)
    after.divisions = {
        name: [id for id in ids if id in active] for name, ids in season.divisions.items()
    }
    for id, name in moves.items():
        put_in_division(after, name, [id])
    after.divisions = _as_divided(ctx, after)
    order = list(season.divisions)
    for name, ids in after.divisions.items():
        for id in ids:
            if (was := season.division_of(id)) and was != name and name in order:
                way = "go up" if order.index(name) < order.index(was) else "go down"
                ctx.say(f"{ctx.league.names[id]} {way} to {name}.")
    _tidy(after)
    return after.divisions


def _as_divided(ctx: Context, after: Competition) -> dict[str, list[str]]:
    """In a replay, promotion follows the corrected table only until the next season is drawn or begun."""
    past, number = execution_of(ctx).chance.past, after.number
    then = past.after(f"season/{number}") if past else None
    if not (past and then and then.get("divisions")):
        return after.divisions
    known = set(ctx.league.names)
    kept = {name: [id for id in ids if id in known] for name, ids in then["divisions"].items()}
    begun = past.latest(f"schedule/{number}") or any(r.season == number for r in past.results)
    if not begun or kept == {name: ids for name, ids in after.divisions.items() if ids}:
        return after.divisions
    ctx.say(
        "The table would now send other teams up or down. The divisions stay as they were drawn."
    )
    return kept
