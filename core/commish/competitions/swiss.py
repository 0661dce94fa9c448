"""A Swiss: each round pairs teams that are near each other in the table."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import ceil, log2

from commish.competitions.drawing import objections_to_pairing
from commish.competitions.matching import cheapest_pairs
from commish.competitions.meetings import objections_to_meeting
from commish.competitions.round_robin import home_first, venues
from commish.competitions.standings import table_of
from commish.competitions.tie_breaks import OPPONENTS_POINTS
from commish.competitions.timetable import Timetable
from commish.engine.competition_format import Format
from commish.engine.context import Context
from commish.engine.view import View
from commish.errors import CORE
from commish.model.seasons import Competition

Pair = tuple[int, int]


def pair_round(
    points: Sequence[float],
    byes: Sequence[int],
    met: Mapping[Pair, int],
    allowed: Callable[[int, int], bool] = lambda one, other: True,
    opening: bool = False,
) -> list[Pair]:
    """Teams are their places in the table, and the place after the last is the bye.

    Each of these outweighs all that follow it: no bye for a team that has had more than another, no
    rematch, a bye low in the table and small gaps in points, and neighbours in the table. In the
    `opening` round, the top half meets the bottom half.
    """
    size, whole = len(points), [round(figure * 100) for figure in points]
    near = size**3
    rematch = near * size * ((max(whole) - min(whole)) ** 2 + 1)
    second_bye = rematch * size * (max(met.values(), default=0) + 1)
    costs = {}
    for i, j in combinations(range(size), 2):
        if allowed(i, j):
            gap, apart = whole[i] - whole[j], j - i - (size // 2 if opening else 1)
            costs[i, j] = met.get((i, j), 0) * rematch + gap**2 * near + apart**2
    for i in range(size if size % 2 else 0):
        lead = whole[i] - min(whole)
        costs[i, size] = byes[i] * second_bye + lead**2 * near + (size - 1 - i) * size
    return cheapest_pairs(costs)


class Swiss(Format):
    """A round at a time, against teams on like points."""

    name = "swiss"
    tie_breaks = (OPPONENTS_POINTS,)
    takes = ("rounds", "playoffs")

    def draw(self, ctx: Context, competition: Competition, timetable: Timetable) -> None:
        ids, number = competition.entrants, timetable.last_round + 1
        competition.rounds = competition.rounds or ceil(log2(len(ids)))
        points = {row.id: row.points for row in table_of(ctx, competition) if not row.retired}
        ids = ids if number == 1 else list(points)
        places = {id: place for place, id in enumerate(ids)}
        byes, met = [0] * len(ids), Counter[Pair]()
        for fixture in (one for one in timetable.fixtures if not one.dropped):
            at = sorted(places.get(competition.holder(id), -1) for id in fixture.teams)
            if at[0] >= 0 and len(at) == 1:
                byes[at[0]] += 1
            elif at[0] >= 0:
                met[at[0], at[1]] += 1

        def allowed(one: int, other: int) -> bool:
            return not objections_to_pairing(ctx, ids[one], ids[other])

        # Asking the rules about every pair would be slow, so they are asked about those chosen.
        asked: set[Pair] = set()
        while True:
            pairs = pair_round([points[id] for id in ids], byes, met, allowed, number == 1)
            new = [pair for pair in pairs if pair not in asked and pair[1] < len(ids)]
            asked.update(new)
            unwelcome = [p for p in new if _objected_to(ctx, competition, ids[p[0]], ids[p[1]])]
            if not unwelcome:
                break
            met.update(dict.fromkeys(unwelcome, number * len(ids)))
        so_far = venues(timetable)
        games = [home_first([ids[i], ids[j]], so_far) for i, j in pairs if j < len(ids)]
        playing = {id for game in games for id in game}
        for teams in games + [[id] for id in ids if id not in playing]:
            timetable.add(number, *teams)

    def bye_points(self, view: View) -> float:
        settings = view.rules.settings.standings
        return settings.points.win if settings.swiss_bye is None else settings.swiss_bye

    def is_over(self, view: View, competition: Competition) -> bool:
        return len(competition.entrants) < 2 or super().is_over(view, competition)


def _objected_to(view: View, competition: Competition, one: str, other: str) -> bool:
    teams = view.league.team(one), view.league.team(other)
    return any(o.plugin != CORE for o in objections_to_meeting(view, *teams, competition.name))
