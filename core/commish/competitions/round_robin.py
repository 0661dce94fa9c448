"""Drawing a round robin for each division, and the games across them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from commish.competitions.drawing import objections_to_pairing
from commish.competitions.matching import cheapest_pairs
from commish.competitions.timetable import Timetable
from commish.engine.view import View
from commish.model.seasons import Competition, Fixture

Rounds = list[list[list[str]]]


def round_robin(teams: Sequence[str], legs: int) -> Rounds:
    """The circle method: one seat stays put and the rest turn. The empty seat is the bye.

    No team is at home, or away, three games running.
    """
    seats = ["", *teams] if len(teams) % 2 else list(teams)
    leg = []
    for turn in range(len(seats) - 1):
        pairs = [[seats[i], seats[-1 - i]] for i in range(len(seats) // 2)]
        for table, pair in enumerate(pairs):
            if (table or turn) % 2:
                pair.reverse()
        named = [[team for team in pair if team] for pair in pairs]
        leg.append(sorted(named, key=len, reverse=True))
        seats.insert(1, seats.pop())
    rounds = []
    for _ in range(legs):
        rounds += leg
        leg = [[pair[::-1] for pair in pairs] for pairs in leg]
        if len(teams) % 2 == 0:
            leg = leg[1:] + leg[:1]  # or two legs would meet in three games at home
    return rounds


def groups_of(competition: Competition) -> list[list[str]]:
    """The entrants who all play each other."""
    entrants = competition.entrants
    inside = set(entrants)
    groups = [[id for id in ids if id in inside] for ids in competition.divisions.values()]
    return [group for group in groups if group] or [entrants]


def turned(group: list[str], season: int) -> list[str]:
    """Everybody moves up a seat each season, so that the same teams get another draw."""
    turn = (season - 1) % len(group) if group else 0
    return group[turn:] + group[:turn]


def draw_afresh(
    view: View, competition: Competition, timetable: Timetable, groups: list[list[str]]
) -> None:
    for group in (group for group in groups if len(group) > 1):
        seats = _barred_pair_first(view, group) if len(group) == 4 else group
        for number, pairs in enumerate(round_robin(seats, competition.legs), 1):
            for pair in pairs:
                timetable.add(number, *pair)
    for pairs in games_across(view, competition, timetable):
        number = timetable.last_round + 1
        for pair in pairs:
            timetable.add(number, *pair)


def _barred_pair_first(view: View, four: list[str]) -> list[str]:
    """Left out of any later round, their game would leave them with a rematch and nothing between."""
    for one, other in combinations(four, 2):
        if objections_to_pairing(view, one, other):
            return [one, *(id for id in four if id not in (one, other)), other]
    return four


def venues(timetable: Timetable) -> dict[str, str]:
    """Each team's games in order, as H for home and A for away."""
    found: dict[str, str] = defaultdict(str)
    for fixture in sorted(timetable.fixtures, key=lambda one: int(one.round)):
        if len(fixture.teams) == 2 and not fixture.dropped:
            found[fixture.teams[0]] += "H"
            found[fixture.teams[1]] += "A"
    return found


def home_first(pair: Sequence[str], so_far: dict[str, str]) -> list[str]:
    """The home side is the one that has been away for longer, or more often."""

    def turn(team: str) -> tuple[int, int]:
        games = so_far[team]
        run = len(games) - len(games.rstrip("H")) or len(games.rstrip("A")) - len(games)
        return run, games.count("H") - games.count("A")

    return sorted(pair, key=turn)


def fixtures_across(competition: Competition, timetable: Timetable) -> list[Fixture]:
    live = (one for one in timetable.fixtures if not one.dropped)
    return [one for one in live if len(set(map(competition.division_of, one.teams))) > 1]


def games_each(competition: Competition, fixtures: Sequence[Fixture]) -> Counter[str]:
    return Counter(competition.holder(id) for one in fixtures for id in one.teams)


def games_across(
    view: View, competition: Competition, timetable: Timetable
) -> Iterator[list[list[str]]]:
    """A round at a time, for the caller to add, until each team has its share or has nobody left."""
    groups = groups_of(competition) if competition.games_across else []
    places = {id: (n, seat) for n, group in enumerate(groups) for seat, id in enumerate(group)}
    while len(groups) > 1:
        pairs = {frozenset(map(competition.holder, one.teams)) for one in timetable.fixtures}
        had = games_each(competition, fixtures_across(competition, timetable))
        short = [id for id in places if had[id] < competition.games_across]
        so_far, costs = venues(timetable), {}
        for (i, one), (j, other) in combinations(enumerate(short), 2):
            apart = places[one][0] != places[other][0] and frozenset((one, other)) not in pairs
            if apart and not objections_to_pairing(view, one, other):
                # First those who are most short, then no third game running at home, then like seats.
                third = so_far[one][-2:] == so_far[other][-2:] in ("HH", "AA")
                weight = (had[one] + had[other]) * len(places) + third
                costs[i, j] = weight * len(places) ** 2 + abs(places[one][1] - places[other][1])
        if not costs:
            return
        yield [home_first([short[i], short[j]], so_far) for i, j in cheapest_pairs(costs)]
