"""What this folder gives every league."""

from collections.abc import Iterator

from commish.competitions import tie_breaks as ranking
from commish.competitions.pages import ShowFixtures, ShowStandings, ShowStats
from commish.competitions.recorded_order import SettleTie
from commish.competitions.seasons import DrawSchedule, NextSeason, StartPlayoffs
from commish.competitions.standings import standings
from commish.engine.actions import Action, Query, TieBreak
from commish.engine.rules import Rules
from commish.engine.view import View
from commish.errors import Objection
from commish.formats.words import hint
from commish.hooks.markers import hookimpl
from commish.model.lines import Line
from commish.model.matches import Showing
from commish.model.measures import Figures


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [
        DrawSchedule,
        ShowFixtures,
        ShowStandings,
        ShowStats,
        SettleTie,
        StartPlayoffs,
        NextSeason,
    ]


@hookimpl
def tie_breaks() -> tuple[TieBreak, ...]:
    return ranking.TIE_BREAKS


@hookimpl(codes=["unknown_tie_break"])
def check_rules(rules: Rules) -> Iterator[Objection]:
    known = ranking.available(rules)
    for name in (rules.settings.standings.rank_by, *rules.settings.standings.tie_breaks):
        if name not in known:
            message, place = f'"{name}" is no way to rank.', "league.toml, standings"
            yield Objection("unknown_tie_break", message, place=place, fix=hint(name, known))


@hookimpl
def league_points(view: View, side: Showing) -> Line:
    return Line(side.outcome, getattr(view.rules.settings.standings.points, side.outcome))


@hookimpl
def figures(view: View) -> Iterator[Figures]:
    for number in range(1, view.league.season.number + 1):
        season = "" if number == view.league.season.number else f" in season {number}"
        for row in standings(view, number):
            values = {"points": f"{row.points:g}", "place": str(row.rank)}
            values["won-drawn-lost"] = f"{row.won}-{row.drawn}-{row.lost}"
            values[view.rules.terms.score] = f"{row.score_for}-{row.score_against}"
            for what in row.tallies_for | row.tallies_against:
                values[what] = f"{row.tallies_for.get(what, 0)}-{row.tallies_against.get(what, 0)}"
            yield Figures(row.id, row.team, {what + season: values[what] for what in values})
        champion = view.league.names.get(view.league.season_of(number).champion or "")
        seeds = ", ".join(view.league.names[id] for id in view.league.season_of(number).seeds)
        yield Figures(
            f"season {number}", f"Season {number}", {"champion": champion, "seeds": seeds}
        )
