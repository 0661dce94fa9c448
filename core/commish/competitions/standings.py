"""The table."""

from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from commish.competitions import fixtures, tie_breaks
from commish.engine.actions import TieBreak
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.errors import CORE
from commish.formats.words import find_in
from commish.hooks import competition
from commish.model.lines import Line
from commish.model.matches import REGULAR, Result, Showing
from commish.model.seasons import Standing


def standings(view: View, season: int | None = None) -> list[Standing]:
    """Every team in order. An open season is worked out under the rules now in force."""
    which = view.league.season if season is None else view.league.season_of(season)
    if which.final_table is not None:
        return which.final_table
    settings = view.rules.settings.standings
    rows = {
        id: Standing(id, view.league.names[id], retired=id in which.retired) for id in which.teams
    }
    results = [result for result in view.league.results(which.number) if result.stage == REGULAR]
    _add(view, rows, results)
    for id in fixtures.byes(view, which, results):
        rows[id].byes += 1
        _score(rows[id], Line("bye", settings.points.bye, plugin=CORE))
    for id, lines in which.points.items():
        for line in lines:
            _score(rows[id], line)
    for row in rows.values():
        view.call(competition.revise_standing, row)

    known = tie_breaks.available(view.rules)
    unnamed = (name for name, way in known.items() if way.always)
    names = (settings.rank_by, *unnamed, *settings.tie_breaks)
    ways = [find_in(name, known, "tie-break", "league.toml, standings") for name in names]
    ways.append(tie_breaks.RECORDED)
    ranked = _rank(view, sorted(rows.values(), key=lambda row: row.team.casefold()), ways, results)
    for rank, row in enumerate(ranked, 1):
        row.rank = rank
    return ranked


def _add(view: View, rows: dict[str, Standing], results: Sequence[Result]) -> None:
    # The core's own points go by the outcome alone. Unless a plugin adds to them, once is enough.
    hook = composition_of(view.rules).registry.hook(competition.league_points)
    by_outcome = len(hook.implementations) == 1
    earned: dict[str, list[Line]] = {}
    for result in results:
        for side in result.sides:
            row = rows[side.team]
            _count(row, side, result)
            if not (by_outcome and side.outcome in earned):
                earned[side.outcome] = view.call(competition.league_points, result, side).lines
            for line in earned[side.outcome]:
                _score(row, line)


def _count(row: Standing, side: Showing, result: Result) -> None:
    row.played += 1
    if side.outcome == "win":
        row.won += side.counts_as
    elif side.outcome == "draw":
        row.drawn += side.counts_as
    else:
        row.lost += side.counts_as
        row.conceded += side.outcome == "concession"
        row.forfeited += side.outcome == "forfeit"
    for other in result.sides:
        if other is side:
            row.score_for += side.score
            tallies = row.tallies_for
        else:
            row.score_against += other.score
            tallies = row.tallies_against
        for what, number in other.tallies.items():
            tallies[what] = tallies.get(what, 0) + number


def _score(row: Standing, line: Line) -> None:
    row.points += line.amount
    for held in row.lines:
        if held.label == line.label and held.plugin == line.plugin:
            held.amount += line.amount
            return
    row.lines.append(evolve(line))


def _rank(
    view: View, level: list[Standing], ways: Sequence[TieBreak], results: Sequence[Result]
) -> list[Standing]:
    if len(level) < 2 or not ways:
        return level
    # Rounded, or 0.1 + 0.2 would part two teams that are level.
    figures = {id: round(figure, 9) for id, figure in ways[0].rate(view, level, results).items()}
    ordered = sorted(level, key=lambda row: -figures[row.id])
    groups = groupby(ordered, key=lambda row: figures[row.id])
    return [row for _, group in groups for row in _rank(view, list(group), ways[1:], results)]
