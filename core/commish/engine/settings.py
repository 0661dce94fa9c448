"""The part of league.toml that belongs to the core."""

from typing import Annotated, Literal

from attrs import Factory, frozen

from commish.model.fields import Between

FILE = "league.toml"

Score = Annotated[int, Between(-100_000, 100_000)]
Legs = Annotated[int, Between(1, 20)]


@frozen
class Points:
    win: Score = 3
    draw: Score = 1
    loss: Score = 0
    concession: Score = 0
    forfeit: Score = 0
    bye: Score = 0


@frozen
class StandingsSettings:
    points: Points = Factory(Points)
    """League points for each kind of result. A concession is a game given up once begun; a
    forfeit is one never played. The opponent scores a win for either."""
    rank_by: str = "points"
    """What orders the table first."""
    tie_breaks: tuple[str, ...] = ("score_difference", "score_for")
    """What parts level teams, in order. `commish rules check` lists the choices."""


@frozen
class SeasonSettings:
    legs: Legs = 1
    """How often each pair meets when `commish schedule` draws the fixtures."""
    playoff_teams: Annotated[int, Between(2, 256)] = 4
    """How many teams `commish season playoffs` takes."""


@frozen
class Replacement:
    file: str


@frozen
class Settings:
    name: str
    rules: tuple[str, ...]
    former_rules: tuple[str, ...] = ()
    dice: Literal["engine", "table"] = "engine"
    standings: StandingsSettings = Factory(StandingsSettings)
    season: SeasonSettings = Factory(SeasonSettings)
    tables: dict[str, Replacement] = Factory(dict)
