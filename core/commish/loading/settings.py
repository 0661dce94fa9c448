"""The part of league.toml that belongs to the core."""

from typing import Annotated, Literal

from attrs import Factory, frozen

from commish.formats.fields import Between, Count, Money
from commish.loading.table_edits import TableEdit

SETTINGS_FILE, JOURNAL_FILE = "league.toml", "league.db"

Score = Annotated[int, Between(-100_000, 100_000)]
Percent = Annotated[int, Between(0, 100)]
MOST_LEGS = 20
Legs = Annotated[int, Between(1, MOST_LEGS)]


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
class TeamSettings:
    allowed_lists: tuple[str, ...] = ()
    """The team lists that a new team may choose. With none named, it may choose any."""
    free_assets: dict[str, Count] = Factory(dict)
    """What every new team gets for nothing, like { rerolls = 1 }. It counts in value."""
    limits: dict[str, Count] = Factory(dict)
    """The most of an item that a team may buy, in place of the rule set's: { rerolls = 4 }."""
    refund_percent: Percent = 0
    """How much of a player's list price comes back when he is fired."""
    treasury_percent: Percent = 100
    """How much of the treasury counts in a team's value."""
    treasury_allowance: Money = 0
    """How much a team can hold before any of its treasury counts in its value."""


@frozen
class Settings:
    name: str
    rules: tuple[str, ...]
    former_rules: tuple[str, ...] = ()
    dice: Literal["engine", "table"] = "engine"
    standings: StandingsSettings = Factory(StandingsSettings)
    season: SeasonSettings = Factory(SeasonSettings)
    teams: TeamSettings = Factory(TeamSettings)
    tables: dict[str, TableEdit] = Factory(dict)
