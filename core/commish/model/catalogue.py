"""What a rule set offers for sale, and the words it uses."""

from collections.abc import Mapping
from functools import cached_property

from attrs import Factory, field, frozen

from commish.model.lines import Source
from commish.model.matches import Match
from commish.model.teams import Player, Team


@frozen(kw_only=True)
class Position:
    name: str
    team_list: str
    cost: int
    limit: int
    stats: Mapping[str, int] = Factory(dict)
    skills: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    individual: bool = False
    """One named player, such as a star, and not a kind of player."""
    source: Source = "printed"

    def rookie(self, id: str = "", name: str = "") -> Player:
        """A player of this position, on no team. `ctx.recruit` gives him an id."""
        return Player(
            id=id,
            number=0,
            name=name or (self.name if self.individual else ""),
            position=self.name,
            team_list=self.team_list,
            cost=self.cost,
            stats=dict(self.stats),
            skills=list(self.skills),
            tags=list(self.tags),
        )


@frozen(kw_only=True)
class TeamList:
    name: str
    positions: tuple[Position, ...]
    playable: bool = True
    """False if no team can be founded on it, though its players can be hired."""
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    source: Source = "printed"

    @cached_property
    def by_name(self) -> Mapping[str, Position]:
        return {position.name: position for position in reversed(self.positions)}


@frozen(kw_only=True)
class Item:
    """Something other than a player that a team can own: it is counted in `team.assets`."""

    key: str
    name: str
    cost: int
    limit: int | None = None
    dismissable: bool = True
    aliases: tuple[str, ...] = ()
    source: Source = "printed"


@frozen
class Purchase:
    """A player or an item that a team wants to pay for."""

    team: Team
    what: Position | Item
    count: int = 1
    founding: bool = False
    """Part of the team's first roster."""
    match: Match | None = None
    """For this match only."""


@frozen
class Trade:
    """Two teams dealing with each other. Each tuple has one entry for each team."""

    teams: tuple[Team, Team]
    players: tuple[list[Player], list[Player]]
    """Whom each gives up."""
    cash: tuple[int, int] = (0, 0)
    """What each pays."""
    loan: bool = False
    matches: int | None = None
    """How long a loan is for."""


@frozen(kw_only=True)
class Terms:
    """A base's words for the things that every league has."""

    money: str = "{:,}"
    score: str = "score"
    experience: str = "experience"
    value: str = "Value"
    rating: str = "Rating"


@frozen
class Characteristic:
    """One of the figures in `player.stats`. A player may lack one."""

    key: str
    target: bool = field(default=False, kw_only=True)
    """It is a number to roll, and is written like 3+."""
    step: int = field(default=1, kw_only=True)
    """What an improvement adds to it: -1 where lower is better."""
    best: int | None = field(default=None, kw_only=True)
    worst: int | None = field(default=None, kw_only=True)

    def written(self, value: int | None) -> str:
        return "-" if value is None else f"{value}+" if self.target else str(value)

    def gain(self, old: int, new: int) -> int:
        """How many points better `new` is than `old`."""
        return (new - old) * self.step


@frozen
class Ruling:
    """An entry in the table-side reference."""

    topic: str
    """A later plugin's entry on the same topic is shown over an earlier one's."""
    text: str
    source: Source = "printed"


@frozen(kw_only=True)
class Advance:
    """One thing that an improving player could take."""

    name: str
    kind: str = "skill"
    category: str = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    """What the rule set wants other plugins to know of it, such as how it was rolled."""
    source: Source = "printed"
