"""What this folder gives every league."""

from collections.abc import Iterator

from commish.competitions import tie_breaks as ranking
from commish.competitions.actions import (
    CloseCompetition,
    EnterCompetition,
    NewCompetition,
    NextRound,
)
from commish.competitions.awards import describe
from commish.competitions.competition_list import ListCompetitions
from commish.competitions.divisions import ListDivisions, RemoveDivision, SetDivision
from commish.competitions.fixture_actions import AddFixture, DropFixture, MoveFixture
from commish.competitions.fixture_list import ShowFixtures
from commish.competitions.formats import FreePlay, Knockout, Ladder, RoundRobin
from commish.competitions.pages import ShowStandings, ShowStats
from commish.competitions.points import points_for
from commish.competitions.recorded_order import SettleTie
from commish.competitions.scheduling import DrawSchedule
from commish.competitions.seasons import NextSeason, StartPlayoffs
from commish.competitions.standings import formats as known_formats
from commish.competitions.standings import table_of
from commish.competitions.swiss import Swiss
from commish.engine.actions import Action, Query, TieBreak
from commish.engine.competition_format import Format
from commish.engine.rules import Rules
from commish.engine.view import View
from commish.errors import Objection
from commish.formats.words import fold, hint
from commish.hooks.markers import hookimpl
from commish.model.lines import Line
from commish.model.matches import Result, Showing
from commish.model.measures import Figures
from commish.model.seasons import Competition, Season


@hookimpl
def commands() -> Iterator[type[Action] | type[Query]]:
    yield from (DrawSchedule, ShowFixtures, ShowStandings, ShowStats, SettleTie)
    yield from (StartPlayoffs, NextSeason, SetDivision, RemoveDivision, ListDivisions)
    yield from (NewCompetition, NextRound, EnterCompetition, CloseCompetition, ListCompetitions)
    yield from (MoveFixture, AddFixture, DropFixture)


@hookimpl
def formats() -> list[Format]:
    return [RoundRobin(), Swiss(), Knockout(), Ladder(), FreePlay()]


@hookimpl
def tie_breaks() -> tuple[TieBreak, ...]:
    return ranking.TIE_BREAKS


@hookimpl
def trophies(view: View) -> list[str]:
    return list(view.rules.settings.season.own_trophies)


@hookimpl(codes=["unknown_tie_break", "unknown_format"])
def check_rules(rules: Rules) -> Iterator[Objection]:
    known = ranking.available(rules)
    for name in (rules.settings.standings.rank_by, *rules.settings.standings.tie_breaks):
        if name not in known:
            message, place = f'"{name}" is no way to rank.', "league.toml, standings"
            yield Objection("unknown_tie_break", message, place=place, fix=hint(name, known))
    for one in rules.settings.season.competitions:
        if fold(one.format) not in map(fold, on_offer := known_formats(rules)):
            message, place = f'"{one.format}" is no format.', "league.toml, season, competitions"
            yield Objection("unknown_format", message, place=place, fix=hint(one.format, on_offer))


@hookimpl
def league_points(view: View, result: Result, side: Showing) -> Iterator[Line]:
    return points_for(view, result, side)


@hookimpl
def figures(view: View) -> Iterator[Figures]:
    for number in range(1, view.league.season.number + 1):
        for competition in view.league.competitions(number):
            yield from _figures_of(view, competition)


def _figures_of(view: View, competition: Competition) -> Iterator[Figures]:
    names, number = view.league.names, competition.number
    where = f" in {competition.name}" if competition.name else ""
    where += "" if number == view.league.season.number else f" in season {number}"
    for row in table_of(view, competition):
        values = {"points": f"{row.points:g}", "place": str(row.rank), "division": row.division}
        values["won-drawn-lost"] = f"{row.won}-{row.drawn}-{row.lost}"
        values[view.rules.terms.score] = f"{row.score_for}-{row.score_against}"
        for what in row.tallies_for | row.tallies_against:
            values[what] = f"{row.tallies_for.get(what, 0)}-{row.tallies_against.get(what, 0)}"
        yield Figures(row.id, row.team, {what + where: values[what] for what in values})
    honours = competition.honours if isinstance(competition, Season) else []
    title = f"{competition.name}, season {number}" if competition.name else f"Season {number}"
    values = {"champion": names.get(competition.champion or "")}
    values["seeds"] = ", ".join(names[id] for id in competition.seeds)
    values["awards"] = "; ".join(describe(view, honour) for honour in honours)
    yield Figures(title.lower(), title, values)
