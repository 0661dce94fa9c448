"""The `coach` commands."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from attrs import asdict, define

from commish.display.cells import Cell
from commish.display.pages import Grid, Page
from commish.engine.actions import Action, Query
from commish.engine.context import Context
from commish.engine.league_state import free_coach_id
from commish.engine.view import View
from commish.errors import Objection, Refused, refusal
from commish.formats.fields import OneOf
from commish.formats.words import fold, listed, tidy_name
from commish.hooks import rosters
from commish.model.coaches import Coach
from commish.teams.coach_records import Career, Tally, careers, coach_book, on_record

CoachName = Annotated[str, OneOf(lambda view, _: [one.name for one in view.league.coaches()])]


def _team(view: View, id: str) -> Cell:
    return Cell.of("team", id, view.league.names[id])


def _summary(view: View, career: Career) -> dict[str, Any]:
    teams = [view.league.names[id] for id in career.teams]
    about = {"id": career.coach.id, "name": career.coach.name, "teams": teams}
    return about | asdict(career.total) | {"elo": round(career.elo), "titles": len(career.titles)}


def _cells(tally: Tally) -> list[object]:
    score = Cell.figure(f"{tally.score_for}-{tally.score_against}")
    return [tally.played, tally.won, tally.drawn, tally.lost, score]


def _columns(view: View) -> list[str]:
    return ["P", "W", "D", "L", view.rules.terms.score.capitalize()]


def coaches_page(view: View, found: Iterable[Career]) -> Page:
    ranked = sorted(found, key=lambda one: (-round(one.elo), one.coach.name.casefold()))
    rows = [
        [
            Cell.of("coach", one.coach.id, one.coach.name),
            round(one.elo),
            *_cells(one.total),
            len(one.titles),
            Cell.several((_team(view, id) for id in one.teams), ", "),
        ]
        for one in ranked
    ]
    grid = Grid(["Coach", "Elo", *_columns(view), "Titles", "Teams"], rows)
    return Page(
        [_summary(view, one) for one in ranked], [grid if rows else "There are no teams yet."]
    )


def coach_page(view: View, career: Career, everyone: Mapping[str, Career]) -> Page:
    data, total = _summary(view, career), career.total
    page = Page(
        data,
        [
            f"{career.coach.name}: Elo {data['elo']}. Played {total.played}, won {total.won}, "
            f"drew {total.drawn} and lost {total.lost}."
        ],
    )
    rivals = sorted(
        career.against, key=lambda id: (-career.against[id].played, everyone[id].coach.name)
    )
    parts: list[tuple[str, str, str, list[tuple[object, Tally]]]] = [
        ("by_team", "Team", "Teams", [(_team(view, id), one) for id, one in career.teams.items()]),
        ("by_season", "Season", "Seasons", list(career.seasons.items())),
        (
            "head_to_head",
            "Coach",
            "Head to head",
            [(Cell.of("coach", id, everyone[id].coach.name), career.against[id]) for id in rivals],
        ),
    ]
    for key, column, title, tallies in parts:
        data[key] = [{column.lower(): name} | asdict(tally) for name, tally in tallies]
        if rows := [[name, *_cells(tally)] for name, tally in tallies]:
            page.blocks.append(Grid([column, *_columns(view)], rows, title))
    data["honours"] = [
        {"season": season, "title": title, "team": view.league.names[id]}
        for season, title, id in career.titles
    ]
    if rows := [[season, title, _team(view, id)] for season, title, id in career.titles]:
        page.blocks.append(Grid(["Season", "Title", "Team"], rows, "Titles"))
    return page


@define
class ListCoaches(Query):
    """List the coaches by Elo, with their records over all teams and seasons."""

    command = "coach list"
    shown_to = "anyone"

    def show(self, view: View) -> Page:
        return coaches_page(view, careers(view).values())


@define
class ShowCoach(Query):
    """Show a coach's record: by team, by season, and against each other coach."""

    command = "coach show"
    example = "Ann"
    shown_to = "anyone"

    name: CoachName

    def show(self, view: View) -> Page:
        everyone = careers(view)
        return coach_page(view, everyone[view.league.coach(self.name).id], everyone)


def _call_him(ctx: Context, coach: Coach, name: str) -> list[str]:
    teams = [
        team for team in ctx.league.teams(retired=True) if fold(team.coach) == fold(coach.name)
    ]
    for team in teams:
        team.coach = name
    ctx.call(rosters.coach_renamed, coach.name, name)
    return [team.name for team in teams]


def _check_free(ctx: Context, name: str, fix: str, but: Coach | None = None) -> None:
    for other in ctx.league.coaches():
        if fold(other.name) == fold(name) and other != but:
            message = f"There is a coach called {other.name} already."
            raise Refused([Objection("name_taken", message, fix=fix)])


@define
class AddCoach(Action):
    """Put a coach on the books before he has a team."""

    command = "coach add"
    example = "Ann"

    name: str
    newcomer: bool = False
    """His first team waits for your approval, if he enters it himself."""

    def run(self, ctx: Context) -> dict[str, Any]:
        name, book = tidy_name(self.name, "coach"), coach_book(ctx)
        _check_free(ctx, name, "Add something to tell you apart.")
        book.coaches.append(coach := Coach(free_coach_id(book, name), name, self.newcomer))
        ctx.say(f"{name} {'signs up' if self.newcomer else 'joins the league'} as a coach.")
        return {"id": coach.id, "name": name}


@define
class RenameCoach(Action):
    """Change a coach's name. His teams and his record stay his."""

    command = "coach rename"
    example = "Ann Anna"

    old: CoachName
    new: str

    def run(self, ctx: Context) -> dict[str, Any]:
        coach, name = ctx.league.coach(self.old), tidy_name(self.new, "coach")
        _check_free(ctx, name, "If they are one person, see `commish coach merge`.", but=coach)
        ctx.say(f"{coach.name} is now {name}.")
        _call_him(ctx, coach, name)
        on_record(ctx, coach).name = name
        return {"id": coach.id, "name": name}


@define
class MergeCoaches(Action):
    """Make one coach of two who are the same person. The second name stays."""

    command = "coach merge"
    example = "Anne Ann"

    old: CoachName
    new: CoachName

    def run(self, ctx: Context) -> dict[str, Any]:
        old, new, book = ctx.league.coach(self.old), ctx.league.coach(self.new), coach_book(ctx)
        if old.id == new.id:
            raise refusal("bad_request", f"Both are {new.name} already.", "Name two coaches.")
        on_record(ctx, new)
        teams = _call_him(ctx, old, new.name)
        book.coaches = [one for one in book.coaches if one.id != old.id]
        book.merged = {id: new.id if to == old.id else to for id, to in book.merged.items()}
        book.merged[old.id] = new.id
        ctx.say(
            f"{old.name} is {new.name}, who has the record of both{': ' if teams else ''}{listed(teams)}."
        )
        ctx.suggest("rules check")
        return {"id": new.id, "name": new.name}
