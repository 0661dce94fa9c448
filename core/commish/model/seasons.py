"""Seasons, their fixtures and their tables."""

from typing import Literal

from attrs import Factory, define

from commish.model.lines import Line
from commish.model.matches import Result
from commish.model.state import Stateful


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


@define(eq=False, kw_only=True)
class Season(Stateful):
    number: int
    teams: list[str] = Factory(list)
    retired: list[str] = Factory(list)
    legs: int = 0
    """How often each pair is scheduled to meet; 0 is free play."""
    phase: Literal["regular", "play-offs", "over"] = "regular"
    seeds: list[str] = Factory(list)
    trophy: str = ""
    champion: str | None = None
    points: dict[str, list[Line]] = Factory(dict)
    """League points given or docked outside any match, by team id."""
    final_table: list[Standing] | None = None
    """Kept when the season closes, so that later rules cannot rewrite it."""


@define
class Schedule:
    """Pairs of team ids by round; a lone id is a bye. Results fill them and never alter them."""

    rounds: list[list[list[str]]] = Factory(list)


@define
class Fixture:
    round: str
    teams: list[str]
    """One team is a bye; an empty id is a play-off place still to be won."""
    result: Result | None = None
    dropped: bool = False
    """It will not be played."""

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
