"""Bringing a round robin that has begun up to date, with as little moved as can be."""

from collections import defaultdict
from itertools import count

from commish.competitions.drawing import leave_out_barred, objections_to_pairing
from commish.competitions.round_robin import (
    fixtures_across,
    games_across,
    games_each,
    groups_of,
    home_first,
    round_robin,
    venues,
)
from commish.competitions.timetable import Timetable
from commish.engine.context import Context
from commish.model.seasons import Competition, Fixture


def fill_vacancies(ctx: Context, competition: Competition, timetable: Timetable) -> None:
    """A newcomer takes what is left of a leaver's fixtures, so that nobody gains or loses a game."""
    in_draw = {id for fixture in timetable.fixtures for id in fixture.teams}
    left = {id for fixture in timetable.fixtures if fixture.dropped for id in fixture.teams}
    vacant = [id for id in competition.gone if id in left and id not in competition.successors]
    for new in [id for id in competition.entrants if id not in in_draw]:
        division = competition.division_of(new)
        # A leaver whose results were struck has played nobody, so his place is no use as it is.
        fits = (
            id
            for id in vacant
            if id not in competition.struck and division in (None, competition.division_of(id))
        )
        if old := next(fits, None):
            vacant.remove(old)
            timetable.hand_on(old, new)
            ctx.say(f"{ctx.league.names[new]} take the open fixtures of {ctx.league.names[old]}.")
            leave_out_barred(ctx, timetable, {new})


def redraw(ctx: Context, competition: Competition, timetable: Timetable) -> None:
    groups = groups_of(competition)
    home = {id: number for number, group in enumerate(groups) for id in group}
    meetings: dict[frozenset[str], list[Fixture]] = defaultdict(list)
    for fixture in timetable.fixtures:
        if not (fixture.result and set(fixture.teams) & set(competition.struck)):
            meetings[frozenset(map(competition.holder, fixture.teams))].append(fixture)
    changed = set()
    for pair, theirs in meetings.items():
        if len(pair) == 2 and pair <= home.keys():
            mates = len({home[id] for id in pair}) == 1
            wanted = competition.legs if mates else min(1, competition.games_across)
            usual = [one for one in theirs if not one.pinned]
            spare = [one for one in reversed(usual) if not timetable.is_fixed(one)]
            if surplus := spare[: max(0, len(usual) - wanted)]:
                timetable.remove(*surplus)
                changed |= {home[id] for id in pair}
    _trim_across(competition, timetable)
    rounds = _Rounds(timetable)
    for number, group in enumerate(groups):
        if _add_missing(ctx, competition, rounds, group, meetings) or number in changed:
            _share_byes(competition, rounds, group)
    for pairs in games_across(ctx, competition, timetable):
        for teams in pairs:
            rounds.add(rounds.first_free(teams, rounds.present), teams)


def _trim_across(competition: Competition, timetable: Timetable) -> None:
    """A team that changes division would otherwise keep a game with each of its old mates."""
    across = fixtures_across(competition, timetable)
    had = games_each(competition, across)
    spare = [one for one in reversed(across) if not (one.pinned or timetable.is_fixed(one))]
    # First those that both sides can spare, since that leaves nobody short.
    for sides in (2, 1):
        for fixture in spare[:]:
            if sum(had[id] > competition.games_across for id in fixture.teams) >= sides:
                timetable.remove(fixture)
                spare.remove(fixture)
                had.subtract(fixture.teams)


class _Rounds:
    """Who is busy when."""

    def __init__(self, timetable: Timetable) -> None:
        self.timetable = timetable
        self.games: dict[str, dict[int, Fixture]] = defaultdict(dict)
        self.present = 1
        """The latest round in which anything has been played."""
        for fixture in timetable.fixtures:
            if len(fixture.teams) == 2 and not fixture.dropped:
                self._note(fixture)
            if timetable.is_fixed(fixture):
                self.present = max(self.present, int(fixture.round))

    def _note(self, fixture: Fixture) -> None:
        for id in fixture.teams:
            self.games[id][int(fixture.round)] = fixture

    def first_free(self, teams: list[str], since: int = 1) -> int:
        return next(n for n in count(since) if all(n not in self.games[id] for id in teams))

    def add(self, round: int, teams: list[str]) -> Fixture:
        self._note(fixture := self.timetable.add(round, *teams))
        return fixture

    def make_room(self, pair: list[str], last: int) -> int | None:
        """A round up to `last` for the pair, got by putting off one fixture that is in the way."""
        for round in range(1, last):
            busy = [self.games[id][round] for id in pair if round in self.games[id]]
            if len(busy) != 1 or busy[0].pinned or self.timetable.is_fixed(busy[0]):
                continue
            if (later := self.first_free(busy[0].teams, round)) <= last:
                for id in busy[0].teams:
                    del self.games[id][round]
                self.timetable.move(busy[0], later, pin=False)
                self._note(busy[0])
                return round
        return None


def _add_missing(
    ctx: Context,
    competition: Competition,
    rounds: _Rounds,
    group: list[str],
    meetings: dict[frozenset[str], list[Fixture]],
) -> bool:
    ideal, added = round_robin(group, competition.legs), False
    needed: dict[frozenset[str], int] = defaultdict(int)
    for pair in (pair for pairs in ideal for pair in pairs if len(pair) == 2):
        needed[key := frozenset(pair)] += 1
        if needed[key] <= len(theirs := meetings[key]) or objections_to_pairing(ctx, *pair):
            continue
        if theirs:
            pair = [competition.holder(id) for id in reversed(theirs[-1].teams)]
        else:
            pair = home_first(pair, venues(rounds.timetable))
        if (round := rounds.first_free(pair)) > len(ideal):
            round = rounds.make_room(pair, len(ideal)) or round
        theirs.append(rounds.add(round, pair))
        added = True
    return added


def _share_byes(competition: Competition, rounds: _Rounds, group: list[str]) -> None:
    """One a leg for everybody, or none for anybody, since a bye may be worth points."""
    timetable, due = rounds.timetable, competition.legs * (len(group) % 2)
    played_in = sorted({round for id in group for round in rounds.games[id]})
    for id in group:
        byes = [f for f in timetable.fixtures if list(map(competition.holder, f.teams)) == [id]]
        kept = [bye for bye in byes if int(bye.round) not in rounds.games[id]][:due]
        timetable.remove(*(bye for bye in byes if bye not in kept))
        taken = {*rounds.games[id], *(int(bye.round) for bye in kept)}
        for round in [round for round in played_in if round not in taken][: due - len(kept)]:
            timetable.add(round, id)
