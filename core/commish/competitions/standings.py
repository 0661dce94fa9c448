"""The table."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from attrs import evolve

from commish.competitions import tie_breaks
from commish.competitions.points import points_line
from commish.competitions.schedules import byes, results_in
from commish.engine.actions import TieBreak
from commish.engine.competition_format import Format
from commish.engine.rules import Rules, composition_of
from commish.engine.view import View
from commish.formats.words import find_in
from commish.hooks import competition as hooks
from commish.model.lines import Line
from commish.model.matches import Result, Showing
from commish.model.seasons import Competition, Standing


def formats(rules: Rules) -> dict[str, Format]:
    return {one.name: one for _, one in rules.declared(hooks.formats)}


def format_of(view: View, competition: Competition) -> Format:
    """One whose plugin has been taken out can still be looked at, played out and closed."""
    name = competition.format or ("round_robin" if competition.legs else "free")
    return formats(view.rules).get(name) or Format()


def standings(
    view: View, season: int | None = None, competition: str | None = None
) -> list[Standing]:
    """Every team, by division and in order. An open season goes by the rules now in force."""
    return table_of(view, view.league.competition(competition, season))


class _Sortable(list[Standing]):
    """A rule that sorts the table means that order, even if it is the one that it was given."""

    was_sorted = False

    def sort(self, **how: Any) -> None:
        self.was_sorted = True
        super().sort(**how)


def table_of(view: View, competition: Competition) -> list[Standing]:
    if competition.final_table is not None:
        return competition.final_table
    ranking = Ranking(view, competition)
    table = ranking.by_division(ranking.rows())
    if composition_of(view.rules).registry.hook(hooks.rework_table).implementations:
        order, handed = [row.id for row in table], _Sortable(table)
        view.call(hooks.rework_table, competition, handed)
        ordered = handed.was_sorted or order != [row.id for row in handed]
        table = _numbered(competition, list(handed) if ordered else ranking.by_division(handed))
    return table


def _numbered(competition: Competition, table: list[Standing]) -> list[Standing]:
    places = {name: place for place, name in enumerate(competition.divisions)}
    table.sort(key=lambda row: places.get(row.division or "", len(places)))
    for _, rows in groupby(table, key=lambda row: row.division):
        for rank, row in enumerate(rows, 1):
            row.rank = rank
    return table


class Ranking:
    """One competition's results, and the ways of putting its teams in order."""

    def __init__(self, view: View, competition: Competition) -> None:
        self._view, self._competition = view, competition
        self.format = format_of(view, competition)
        results = filter(self.format.in_table, results_in(view, competition))
        self.results = [one for one in map(self._as_counted, results) if one]
        settings, known = view.rules.settings.standings, tie_breaks.available(view.rules)
        unnamed = (name for name, way in known.items() if way.always)
        names = (settings.rank_by, *unnamed, *self.format.tie_breaks, *settings.tie_breaks)
        self._ways = [
            tie_breaks.recorded(competition)
            if name == tie_breaks.RECORDED
            else find_in(name, known, "tie-break", "league.toml, standings")
            for name in (*names, tie_breaks.RECORDED)
        ]

    def _heir(self, team: str) -> str:
        while team in self._competition.records_kept and team in self._competition.successors:
            team = self._competition.successors[team]
        return team

    def _as_counted(self, result: Result) -> Result | None:
        if self._competition.records_kept:
            sides = [evolve(side, team=self._heir(side.team)) for side in result.sides]
            result = evolve(result, sides=sides)
            if len(result.teams) < len(sides):
                return None
        struck = self._competition.struck
        return None if struck and not result.teams.isdisjoint(struck) else result

    def rows(self) -> list[Standing]:
        view, competition = self._view, self._competition
        gone, rows = set(competition.gone), dict[str, Standing]()
        for id in (id for id in competition.teams if self._heir(id) == id):
            rows[id] = Standing(id, view.league.names[id], retired=id in gone)
            rows[id].division = competition.division_of(id)
        _add(view, rows, self.results)
        for id in map(self._heir, byes(view, competition)):
            if id in rows and id not in competition.struck:
                rows[id].byes += 1
                _score(rows[id], points_line("bye", self.format.bye_points(view), "bye"))
        for id, lines in competition.points.items():
            for line in lines:
                _score(rows[self._heir(id)], line)
        if not competition.name:
            for row in rows.values():
                view.call(hooks.revise_standing, row)
        if any(way.name == tie_breaks.OPPONENTS_POINTS for way in self._ways):
            _add_opponents_points(rows, self.results)
        # A team that is sitting it out, and never played, was never in it.
        return [row for row in rows.values() if row.played or row.id not in competition.withdrawn]

    def level_groups(
        self, rows: Sequence[Standing], first: TieBreak | None = None
    ) -> list[list[Standing]]:
        """In order, with those that nothing parts together. `first` replaces the first way to rank."""
        by_name = sorted(rows, key=lambda row: row.team.casefold())
        return self._parted(by_name, [first or self._ways[0], *self._ways[1:]])

    def _parted(self, level: list[Standing], ways: Sequence[TieBreak]) -> list[list[Standing]]:
        if len(level) < 2 or not ways:
            return [level]
        # Rounded, or 0.1 + 0.2 would part two teams that are level.
        rated = ways[0].rate(self._view, level, self.results)
        figures = {id: round(figure, 9) for id, figure in rated.items()}
        ordered = sorted(level, key=lambda row: -figures[row.id])
        groups = groupby(ordered, key=lambda row: figures[row.id])
        return [part for _, group in groups for part in self._parted(list(group), ways[1:])]

    def by_division(self, rows: Sequence[Standing]) -> list[Standing]:
        table = []
        for division in dict.fromkeys(row.division for row in rows):
            groups = self.level_groups([row for row in rows if row.division == division])
            ranked = [row for group in groups for row in group]
            ranked = self.format.rank(self._view, self._competition, ranked) or ranked
            table += sorted(ranked, key=lambda row: row.id in self._competition.struck)
        return _numbered(self._competition, table)


def _add(view: View, rows: dict[str, Standing], results: Sequence[Result]) -> None:
    # With no bonus and no plugin's lines, points go by the outcome alone, so once is enough.
    hook = composition_of(view.rules).registry.hook(hooks.league_points)
    by_outcome = len(hook.implementations) == 1 and not view.rules.settings.standings.bonus
    earned: dict[str, list[Line]] = {}
    for result in results:
        for side in result.sides:
            if (row := rows.get(side.team)) is None:
                continue  # it played by the commissioner's leave, and is no entrant
            _count(row, side, result)
            if not (by_outcome and side.outcome in earned):
                earned[side.outcome] = view.call(hooks.league_points, result, side).lines
            for line in earned[side.outcome]:
                _score(row, line)


def _add_opponents_points(rows: dict[str, Standing], results: Sequence[Result]) -> None:
    for row in rows.values():
        row.opponents_points = 0
    for result in results:
        met = [rows[id] for id in result.teams if id in rows]
        for row in met:
            others = sum(other.points for other in met if other is not row)
            row.opponents_points = (row.opponents_points or 0) + others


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
