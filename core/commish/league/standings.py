"""The table."""

from collections.abc import Sequence
from itertools import groupby

from attrs import evolve

from commish.engine.actions import TieBreak
from commish.engine.view import View
from commish.hooks import competition
from commish.league import fixtures, tie_breaks
from commish.model.errors import CORE
from commish.model.lines import Line
from commish.model.matches import REGULAR, Result
from commish.model.seasons import Standing
from commish.model.words import find_in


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
    for result in results:
        _add(view, rows, result)
    for id in fixtures.byes(fixtures.regular(view, which, results)):
        rows[id].byes += 1
        _score(rows[id], Line("bye", settings.points.bye, plugin=CORE))
    for id, lines in which.points.items():
        for line in lines:
            _score(rows[id], line)
    for row in rows.values():
        view.gather(competition.revise_standing, row)

    known = tie_breaks.available(view.rules)
    names = (settings.rank_by, *settings.tie_breaks)
    ways = [find_in(name, known, "tie-break", "league.toml, standings") for name in names]
    ways.append(tie_breaks.RECORDED)
    ranked = _rank(view, sorted(rows.values(), key=lambda row: row.team.casefold()), ways, results)
    for rank, row in enumerate(ranked, 1):
        row.rank = rank
    return ranked


def _add(view: View, rows: dict[str, Standing], result: Result) -> None:
    for side in result.sides:
        row = rows[side.team]
        row.played += 1
        row.won += side.counts_as * (side.outcome == "win")
        row.drawn += side.counts_as * (side.outcome == "draw")
        row.lost += side.counts_as * (side.outcome not in ("win", "draw"))
        row.conceded += side.outcome == "concession"
        row.forfeited += side.outcome == "forfeit"
        for other in result.sides:
            tallies = row.tallies_for if other is side else row.tallies_against
            for what, number in other.tallies.items():
                tallies[what] = tallies.get(what, 0) + number
        row.score_for += side.score
        row.score_against += sum(other.score for other in result.sides) - side.score
        for line in view.total(competition.league_points, result, side):
            _score(row, line)


def _score(row: Standing, line: Line) -> None:
    row.points += line.amount
    for held in row.lines:
        if (held.label, held.plugin) == (line.label, line.plugin):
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
