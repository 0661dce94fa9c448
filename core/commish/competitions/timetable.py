"""Changing a competition's rounds. What has been played cannot be moved."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Self

from commish.competitions.fixtures import pairing
from commish.competitions.schedules import (
    drawn,
    id_stem,
    number_of,
    numbered,
    round_due,
    settled_rounds,
)
from commish.engine.context import Context
from commish.errors import refusal
from commish.loading.settings import MOST_ROUNDS
from commish.model.seasons import Competition, Fixture
from commish.model.teams import Team


def _id(team: Team | str) -> str:
    return team if isinstance(team, str) else team.id


class Timetable:
    """The rounds of one competition. A team is given as itself or by its id.

    A draw's hooks are handed one. At any other time: `with Timetable.of(ctx, competition) as t:`.
    """

    def __init__(self, ctx: Context, competition: Competition) -> None:
        self._ctx, self._competition = ctx, competition
        self._schedule = ctx.league.schedule(competition.number, competition.name)
        self._issued = max([*numbered(self._schedule), self._schedule.issued])
        self.fixtures = drawn(ctx, competition)
        """In order, byes included. One that has only now been added has no id yet."""
        self._under_way = {
            (match.round, frozenset(side.team for side in match.sides))
            for match in ctx.league.started_matches()
            if match.competition == competition.name
        }

    @classmethod
    @contextmanager
    def of(cls, ctx: Context, competition: Competition) -> Iterator[Self]:
        """Its changes are kept when the block ends."""
        yield (timetable := cls(ctx, competition))
        timetable._keep()

    @property
    def last_round(self) -> int:
        return max((int(fixture.round) for fixture in self.fixtures), default=0)

    @property
    def begun(self) -> bool:
        """Whether any fixture has been played, or is under way."""
        return any(map(self.is_fixed, self.fixtures))

    def is_fixed(self, fixture: Fixture) -> bool:
        """Whether it has been played, or is under way."""
        if fixture.result or not self._under_way:
            return fixture.result is not None
        return (fixture.round, frozenset(fixture.teams)) in self._under_way

    def in_round(self, round: int) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if int(fixture.round) == round]

    def between(self, team: Team | str, other: Team | str) -> list[Fixture]:
        """Their fixtures that can still be moved, in order."""
        ids = {_id(team), _id(other)}
        theirs = (one for one in self.fixtures if set(one.teams) == ids and one.open)
        return sorted((one for one in theirs if not self.is_fixed(one)), key=lambda f: int(f.round))

    def add(self, round: int, *teams: Team | str, due: date | None = None) -> Fixture:
        """A fixture of two teams, the home side first, or a bye of one."""
        ids = list(map(_id, teams))
        if len(ids) not in (1, 2) or len(set(ids)) < len(ids):
            raise ValueError("a fixture has two different teams, and a bye has one")
        fixture = Fixture(str(_checked(round)), ids, competition=self._competition.name)
        fixture.due = due or round_due(self._schedule, round)
        divisions = set(map(self._competition.division_of, ids))
        fixture.division = divisions.pop() if len(divisions) == 1 else None
        self.fixtures.append(fixture)
        return fixture

    def move(
        self, fixture: Fixture, round: int | None = None, due: date | None = None, pin: bool = True
    ) -> None:
        """To another round, and so to its date; or to another date. With neither, it is only pinned."""
        self._check(fixture)
        if round is not None:
            fixture.round = str(_checked(round))
            others = (
                one.due for one in self.in_round(round) if not one.pinned and one is not fixture
            )
            fixture.due = round_due(self._schedule, round) or next(others, None)
        fixture.due, fixture.pinned = due or fixture.due, fixture.pinned or pin

    def drop(self, fixture: Fixture) -> None:
        """It stays on the list, and will not be played."""
        self._check(fixture)
        fixture.dropped = fixture.pinned = True
        self._schedule.dropped += [fixture.id] if fixture.id else []

    def remove(self, *fixtures: Fixture) -> None:
        """As if they had never been drawn."""
        for fixture in fixtures:
            self._check(fixture)
        going = set(map(id, fixtures))
        self.fixtures = [fixture for fixture in self.fixtures if id(fixture) not in going]

    def swap_rounds(self, one: int, other: int) -> None:
        for fixtures, round in [(self.in_round(one), other), (self.in_round(other), one)]:
            for fixture in fixtures:
                self.move(fixture, round, pin=False)

    def swap_teams(self, team: Team | str, other: Team | str) -> None:
        """Each takes all of the other's fixtures. Neither may have played."""
        swap = {_id(team): _id(other), _id(other): _id(team)}
        for fixture in (one for one in self.fixtures if not swap.keys().isdisjoint(one.teams)):
            self._check(fixture)
            fixture.teams = [swap.get(id, id) for id in fixture.teams]

    def hand_on(self, old: Team | str, new: Team | str, keep_record: bool = False) -> None:
        """Give a place to another team: its division, its fixtures to come and its knockout ties."""
        competition, old, new = self._competition, _id(old), _id(new)
        competition.successors.pop(new, None)
        competition.successors[old] = new
        if new not in competition.teams:
            competition.teams.append(new)
        competition.withdrawn = [id for id in competition.withdrawn if id != new]
        if old not in competition.gone:
            competition.withdrawn.append(old)
        if keep_record:
            competition.records_kept.append(old)
        if division := competition.division_of(old):
            for ids in competition.divisions.values():
                ids[:] = [id for id in ids if id != new]
            competition.divisions[division].append(new)
        settled, called_off = settled_rounds(self.fixtures), set(self._schedule.dropped)
        gone = set(competition.gone)
        for fixture in self.fixtures:
            had = self.is_fixed(fixture) or (fixture.teams == [old] and fixture.round in settled)
            if old in fixture.teams and new not in fixture.teams and not had:
                fixture.teams = [new if id == old else id for id in fixture.teams]
                off = fixture.id in called_off or not gone.isdisjoint(fixture.teams)
                fixture.dropped = off and len(fixture.teams) > 1

    def set_dates(self, start: date, every: int) -> None:
        """When the first round is due, and the days to each next. Pinned fixtures keep their dates."""
        self._schedule.start, self._schedule.every = start, every
        for fixture in self.fixtures:
            if not (fixture.due and (fixture.pinned or fixture.result)):
                fixture.due = round_due(self._schedule, int(fixture.round))

    def _check(self, fixture: Fixture) -> None:
        if self.is_fixed(fixture):
            state = "has been played" if fixture.result else "is under way"
            message = f"{pairing(self._ctx, fixture)}, in round {fixture.round}, {state}."
            raise refusal("fixture_played", message, "It cannot be moved.")

    def _keep(self) -> None:
        schedule, stem = self._schedule, id_stem(self._competition)
        self.fixtures.sort(key=lambda fixture: (int(fixture.round), len(fixture.teams) == 1))
        rounds: list[list[Fixture]] = [[] for _ in range(self.last_round)]
        for fixture in self.fixtures:
            if not fixture.id:
                self._issued += 1
                fixture.id = f"{stem}{self._issued}"
                schedule.dropped += [fixture.id] if fixture.dropped else []
            rounds[int(fixture.round) - 1].append(fixture)
            schedule.dues.pop(fixture.id, None)
            if fixture.due and fixture.due != round_due(schedule, int(fixture.round)):
                schedule.dues[fixture.id] = fixture.due
        schedule.set_rounds(
            [[fixture.teams for fixture in round] for round in rounds],
            [list(map(number_of, round)) for round in rounds],
        )
        schedule.pinned = [fixture.id for fixture in self.fixtures if fixture.pinned]
        schedule.issued = self._issued
        if rounds and not self._competition.name:
            self._competition.legs = self._competition.legs or 1  # 0 would mean that it has no draw


def _checked(round: int) -> int:
    if not 1 <= round <= MOST_ROUNDS:
        message = f"There can be no round {round}: they go from 1 to {MOST_ROUNDS}."
        raise refusal("bad_value", message, "Ask for fewer legs, or make divisions.")
    return round
