"""A competition's drawn rounds. They are filled from the results, and never ticked off."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import count

from commish.engine.league_state import documents_of, schedule_key
from commish.engine.view import View
from commish.formats.words import fold
from commish.model.matches import Result
from commish.model.seasons import Competition, Fixture, Schedule

Numbered = dict[int, tuple[int, list[str]]]
"""The round and the teams, by each fixture's number."""


def schedule_of(view: View, competition: Competition) -> Schedule:
    """Only to read: it is shared between transactions."""
    key = schedule_key(competition.number, competition.name)
    return documents_of(view.league).peek(key, Schedule) or Schedule()


def results_in(view: View, competition: Competition, team: str | None = None) -> list[Result]:
    return [one for one in view.league.results(competition.number, team) if competition.counts(one)]


def id_stem(competition: Competition) -> str:
    return f"{competition.number}-{fold(str(competition))}-"


def number_of(fixture: Fixture) -> int:
    return int(fixture.id.rpartition("-")[2])


def round_due(schedule: Schedule, round: int) -> date | None:
    return schedule.start and schedule.start + timedelta(days=schedule.every * (round - 1))


def _numbers(schedule: Schedule) -> list[list[int]]:
    schedule.follow_rounds()
    # An older league has none.
    if list(map(len, schedule.numbers)) == list(map(len, schedule.rounds)):
        return schedule.numbers
    numbers = count(1)
    return [[next(numbers) for _ in pairs] for pairs in schedule.rounds]


def numbered(schedule: Schedule) -> Numbered:
    rounds = enumerate(zip(_numbers(schedule), schedule.rounds, strict=True), 1)
    return {n: (round, pair) for round, each in rounds for n, pair in zip(*each, strict=True)}


def _of_pair(
    schedule: Schedule, one: str, other: str
) -> Iterator[tuple[int, tuple[int, list[str]]]]:
    ways, numbers = ([one, other], [other, one]), _numbers(schedule)
    for round, pairs in enumerate(schedule.rounds, 1):
        if ways[0] in pairs or ways[1] in pairs:
            both = zip(numbers[round - 1], pairs, strict=True)
            yield from ((number, (round, pair)) for number, pair in both if pair in ways)


def _of_team(schedule: Schedule, team: str) -> list[tuple[int, tuple[int, list[str]]]]:
    rounds = enumerate(zip(_numbers(schedule), schedule.rounds, strict=True), 1)
    return [
        (n, (round, pair))
        for round, each in rounds
        for n, pair in zip(*each, strict=True)
        if team in pair
    ]


def drawn(view: View, competition: Competition, pair: Sequence[str] = ()) -> list[Fixture]:
    """All of its rounds' fixtures. Every match asks for one `pair`'s, so then no more is worked out.

    A `pair` of one gives that team's.
    """
    if not (competition.name or competition.legs):
        return []  # a plugin can call the league's draw off by setting `legs` to 0
    schedule = schedule_of(view, competition)
    slots: Iterable[tuple[int, tuple[int, list[str]]]]
    if len(pair) == 1:
        slots = _of_team(schedule, pair[0])
    else:
        slots = _of_pair(schedule, *pair) if pair else numbered(schedule).items()
    stem, pinned, dropped = id_stem(competition), set(schedule.pinned), set(schedule.dropped)
    divisions = {id: name for name, ids in competition.divisions.items() for id in ids}
    found = []
    for number, (round, teams) in slots:
        id, division = f"{stem}{number}", divisions.get(teams[0])
        found.append(
            Fixture(
                str(round),
                teams[:],
                dropped=id in dropped,
                id=id,
                competition=competition.name,
                division=division if division == divisions.get(teams[-1]) else None,
                due=schedule.dues.get(id) or round_due(schedule, round),
                pinned=id in pinned,
            )
        )
    if found:
        results = results_in(view, competition, pair[0] if pair else None)
        _fill(found, results, by_round=bool(schedule.numbers))
    closed = competition.phase != "regular"
    # A correction may have taken back an entry, though the draw stays.
    inside = set(competition.entrants)
    for fixture in found:
        off = fixture.dropped or closed or not inside.issuperset(fixture.teams)
        fixture.dropped = off and not fixture.result and len(fixture.teams) > 1
    return found


def _fill(found: list[Fixture], results: Sequence[Result], by_round: bool) -> None:
    """A result stays in the round that it was played in. Those from before the draw go in order."""
    met: dict[frozenset[str], list[Result]] = defaultdict(list)
    for result in results:
        if not result.is_tie:
            met[result.teams].append(result)
    theirs = [one for one in found if not one.dropped and frozenset(one.teams) in met]
    theirs.sort(key=number_of)
    for exactly in (True, False) if by_round else (False,):
        for fixture in (one for one in theirs if not one.result):
            unused = met[frozenset(fixture.teams)]
            fixture.result = next(
                (r for r in unused if not exactly or r.round == fixture.round), None
            )
            if fixture.result:
                unused.remove(fixture.result)


def settled_rounds(found: Sequence[Fixture]) -> set[str]:
    return {one.round for one in found if one.result} - {one.round for one in found if one.open}


def _lapsed_rounds(competition: Competition, found: Sequence[Fixture]) -> set[str]:
    """Where rounds are drawn one at a time, one can be over with nothing played in it.

    The last is not if it was only cut short: a bye would then beat those who never got to play.
    """
    last, gone = found[-1].round, set(competition.gone)
    over = {
        one.round
        for one in found
        if one.round != last or (one.dropped and (one.pinned or not gone.isdisjoint(one.teams)))
    }
    return over - {one.round for one in found if one.open}


def byes(view: View, competition: Competition) -> list[str]:
    """A bye counts once the rest of its round is settled."""
    if all(len(pair) > 1 for pairs in schedule_of(view, competition).rounds for pair in pairs):
        return []
    found = drawn(view, competition)
    settled = settled_rounds(found)
    if competition.rounds:
        settled |= _lapsed_rounds(competition, found)
    return [one.teams[0] for one in found if len(one.teams) == 1 and one.round in settled]
