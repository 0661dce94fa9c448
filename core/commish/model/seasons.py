"""Seasons and their competitions, with their fixtures and tables."""

from datetime import date
from itertools import chain
from operator import eq, is_
from typing import Literal

from attrs import Factory, define, field

from commish.model.lines import Line
from commish.model.matches import PLAYOFF, REGULAR, Result
from commish.model.state import Stateful

LEAGUE = "League"
"""What people call the competition that has no name of its own."""


@define
class Standing:
    """One row of the table."""

    id: str
    team: str
    rank: int = 0
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    """Concessions and forfeits included."""
    conceded: int = 0
    forfeited: int = 0
    byes: int = 0
    points: int | float = 0
    score_for: int = 0
    score_against: int = 0
    tallies_for: dict[str, int] = Factory(dict)
    tallies_against: dict[str, int] = Factory(dict)
    lines: list[Line] = Factory(list)
    """Where the points came from."""
    retired: bool = False
    """It has left the competition."""
    division: str | None = None
    """`rank` is within it."""
    opponents_points: int | float | None = None
    """Only where that is a tie-break."""


@define(eq=False, kw_only=True)
class Competition(Stateful):
    """Something to win in one season. Teams are given by id."""

    number: int
    """Its season's."""
    name: str = ""
    """Empty for the league itself."""
    format: str = ""
    teams: list[str] = Factory(list)
    """All who entered, in order."""
    withdrawn: list[str] = Factory(list)
    struck: list[str] = Factory(list)
    """Those whose results no longer count for anybody."""
    successors: dict[str, str] = Factory(dict)
    """Who took over each place that was handed on."""
    records_kept: list[str] = Factory(list)
    """Those whose results count for their successors."""
    divisions: dict[str, list[str]] = Factory(dict)
    """The highest first."""
    legs: int = 0
    """How often each pair is scheduled to meet. In the league itself, 0 is free play."""
    games_across: int = 0
    """How many games each team has against other divisions."""
    rounds: int = 0
    """How many there are to be, in a format that draws one at a time."""
    playoff_teams: int = 0
    """How many go on to a knockout, in a competition other than the league."""
    phase: Literal["regular", "play-offs", "over"] = "regular"
    seeds: list[str] = Factory(list)
    third_place: bool = False
    trophy: str = ""
    prizes: list[int] = Factory(list)
    """For first place, second and so on."""
    champion: str | None = None
    points: dict[str, list[Line]] = Factory(dict)
    """League points given or docked outside any match."""
    final_table: list[Standing] | None = None
    """Kept when the season closes, so that later rules cannot rewrite it."""

    def __str__(self) -> str:
        return self.name or LEAGUE

    @property
    def gone(self) -> list[str]:
        """Those who have left, in the order of their leaving."""
        return self.withdrawn

    @property
    def entrants(self) -> list[str]:
        """Those who have not."""
        gone = set(self.gone)
        return [id for id in self.teams if id not in gone]

    def division_of(self, team: str) -> str | None:
        return next((name for name, ids in self.divisions.items() if team in ids), None)

    def holder(self, team: str) -> str:
        """Who now has the place that a team had."""
        while team in self.successors:
            team = self.successors[team]
        return team

    def counts(self, result: Result) -> bool:
        if result.season != self.number or result.competition != self.name:
            return False
        return bool(self.name) or result.stage in (REGULAR, PLAYOFF)


@define
class Honour:
    """An award of a season, as it was given."""

    name: str
    team: str
    figure: int | float
    prize: int = 0
    player: str = ""
    """His name, if it went to one."""


@define(eq=False, kw_only=True)
class Season(Competition):
    """It is also the league itself, as a competition."""

    retired: list[str] = Factory(list)
    competitions: list[Competition] = Factory(list)
    """The others."""
    honours: list[Honour] = Factory(list)
    began: date | None = None
    """The day of `season next`; for the first season, the day on which its first team joined.
    None if that was before Commish 0.3.0."""

    @property
    def gone(self) -> list[str]:
        return [*self.withdrawn, *self.retired]


@define
class Schedule:
    """Pairs of team ids by round; a lone id is a bye. Results fill them and never alter them."""

    rounds: list[list[list[str]]] = Factory(list)
    numbers: list[list[int]] = Factory(list)
    """In the shape of `rounds`. Without them, fixtures are numbered in order."""
    issued: int = 0
    """The highest number that any has had."""
    start: date | None = None
    """When the first round is due."""
    every: int = 7
    """The days from one round to the next."""
    dues: dict[str, date] = Factory(dict)
    """By fixture id, as are the next two: dates other than the round's."""
    pinned: list[str] = Factory(list)
    dropped: list[str] = Factory(list)
    _as_numbered: list[list[list[str]]] = field(init=False, eq=False, repr=False)
    """A copy of `rounds` as `numbers` fits it. Like the next, it is not stored."""
    _slots: list[tuple[int, list[str]]] = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        self.set_rounds(self.rounds, self.numbers)

    def set_rounds(self, rounds: list[list[list[str]]], numbers: list[list[int]]) -> None:
        self.rounds, self.numbers, self._slots = rounds, numbers, []
        self._as_numbered = [[pair[:] for pair in pairs] for pairs in rounds]
        if list(map(len, numbers)) == list(map(len, rounds)):
            self._slots = list(zip(chain(*numbers), chain(*rounds), strict=True))

    def follow_rounds(self) -> None:
        """If a plugin has rearranged `rounds`, let each number go where its fixture has gone."""
        if not self._slots or self.rounds == self._as_numbered:
            return
        pairs, unused = list(chain(*self.rounds)), dict(self._slots)
        self.issued, found = max(self.issued, *unused), dict[int, int]()
        # The very list first, since two teams may meet more than once.
        for same in (is_, eq, lambda one, other: set(one) == set(other)):
            for place, pair in enumerate(pairs):
                matching = (n for n, was in unused.items() if same(was, pair))
                if place not in found and (number := next(matching, None)):
                    found[place] = number
                    del unused[number]
        for place in sorted(set(range(len(pairs))) - found.keys()):
            found[place] = self.issued = self.issued + 1
        numbers = (found[place] for place in range(len(pairs)))
        self.set_rounds(self.rounds, [[next(numbers) for _ in round] for round in self.rounds])


@define
class Fixture:
    round: str
    teams: list[str]
    """The home team first. One team is a bye; an empty id is a play-off place still to be won."""
    result: Result | None = None
    dropped: bool = False
    """It will not be played."""
    id: str = ""
    """No other fixture of the league has it, and it stays when the fixture moves. A redraw makes
    new fixtures, with new ids."""
    competition: str = ""
    """Empty for the league itself."""
    division: str | None = None
    """None for a game across divisions, too."""
    due: date | None = None
    pinned: bool = False
    """It was put where it is on purpose, so no redraw moves it."""

    @property
    def open(self) -> bool:
        return len(self.teams) == 2 and all(self.teams) and not (self.result or self.dropped)


@define
class Index:
    """The little that every command needs to know of the league."""

    season: int = 1
    names: dict[str, str] = Factory(dict)
    started: dict[str, int] = Factory(dict)
    """The match that each busy team is in."""
    counters: dict[str, int] = Factory(dict)


@define
class Occasions:
    """The numbers that live entries have used for one season, action and set of teams."""

    used: list[int] = Factory(list)
