"""Team lists, stars and skills: the shape of the tables, whose rows each base supplies."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from commish import (
    Between,
    Count,
    Money,
    Player,
    Position,
    Row,
    Rules,
    Table,
    Team,
    TeamList,
    View,
    hookimpl,
)
from tabletop_common.editions import edition_of
from tabletop_common.options import TabletopOptions

STAR_LIST = "Star Players"
STAR, BIG_GUY = "star", "big guy"
CHARACTERISTICS = ("ma", "st", "ag", "av")

Characteristic = Annotated[int, Between(1, 20)]


@frozen(kw_only=True)
class _Columns(Row):
    name: str
    cost: Money
    ma: Characteristic
    st: Characteristic
    ag: Characteristic
    av: Characteristic
    skills: tuple[str, ...] = ()
    species: str = ""
    tags: tuple[str, ...] = ()


@frozen(kw_only=True)
class PositionRow(_Columns):
    limit: Count
    access: tuple[str, ...] = ()
    doubles: tuple[str, ...] = ()


@frozen(kw_only=True)
class ListRow(Row):
    name: str
    positions: tuple[PositionRow, ...]
    reroll_cost: Money | None = None
    """A list without one is for allies only: no team can be founded on it."""
    apothecary: bool = True
    min_players: Count | None = None
    max_players: Count | None = None
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@frozen(kw_only=True)
class StarRow(_Columns):
    plays_as: str = ""
    plays_for: tuple[str, ...] = ()


@frozen(kw_only=True)
class Skill(Row):
    name: str
    category: str
    raises: str = ""
    """A characteristic to which gaining the skill adds one."""


TEAM_LISTS = Table("team_lists", ListRow, "the team lists and their positions")
STARS = Table("stars", StarRow, "the star players, and whom they play for")
SKILLS = Table("skills", Skill, "the skills, by category")


@frozen(kw_only=True)
class Profile(Position):
    species: str = ""
    access: tuple[str, ...] = ()
    """The skill categories open to him on any roll."""
    doubles: tuple[str, ...] = ()
    plays_as: str = ""
    plays_for: tuple[str, ...] = ()


@frozen(kw_only=True)
class TabletopList(TeamList):
    reroll_cost: int = 0
    apothecary: bool = True
    min_players: int | None = None
    max_players: int | None = None
    ancestor: str = ""
    """The list of the third edition that it descends from, if that has another name."""


def list_of(view: View, team: Team) -> TabletopList:
    found = view.rules.team_list(team.team_list)
    if not isinstance(found, TabletopList):
        raise TypeError(f"the list {found.name} must be a tabletop_common.TabletopList")
    return found


def lineman(view: View, team: Team) -> Position:
    """The position that a list allows most of."""
    return max(list_of(view, team).positions, key=lambda position: position.limit)


def profile_of(view: View, player: Player) -> Profile:
    """A player's position. If the league has removed it, he is taken as he stands."""
    found = view.position_of(player)
    if isinstance(found, Profile):
        return found
    return Profile(
        name=player.position,
        team_list=player.team_list,
        cost=player.cost,
        limit=0,
        stats=player.stats,
    )


def _profile(row: PositionRow, on: ListRow) -> Profile:
    return Profile(
        name=row.name,
        team_list=on.name,
        cost=row.cost,
        limit=row.limit,
        stats={key: getattr(row, key) for key in CHARACTERISTICS},
        skills=row.skills,
        tags=row.tags,
        source=row.source,
        species=row.species or on.name,
        access=row.access,
        doubles=row.doubles,
    )


def _star(row: StarRow) -> Profile:
    return Profile(
        name=row.name,
        team_list=STAR_LIST,
        cost=row.cost,
        limit=1,
        stats={key: getattr(row, key) for key in CHARACTERISTICS},
        skills=row.skills,
        tags=(STAR, *row.tags),
        individual=True,
        source=row.source,
        species=row.species,
        plays_as=row.plays_as,
        plays_for=row.plays_for,
    )


@hookimpl
def team_lists(rules: Rules) -> Iterator[TeamList]:
    if edition_of(rules).own_lists:
        return
    flat = rules.options(TabletopOptions).reroll_price
    for row in rules.rows(TEAM_LISTS):
        yield TabletopList(
            name=row.name,
            positions=tuple(_profile(position, row) for position in row.positions),
            playable=row.reroll_cost is not None,
            tags=row.tags,
            aliases=row.aliases,
            source=row.source,
            reroll_cost=(row.reroll_cost or 0) if flat is None else flat,
            apothecary=row.apothecary,
            min_players=row.min_players,
            max_players=row.max_players,
        )
    stars = tuple(map(_star, rules.rows(STARS)))
    yield TabletopList(name=STAR_LIST, positions=stars, playable=False)


@hookimpl
def skills(rules: Rules) -> list[str]:
    return [skill.name for skill in rules.rows(SKILLS)]


@hookimpl
def hirable(view: View) -> tuple[Position, ...]:
    induced = edition_of(view.rules).induces_players
    return () if induced else view.rules.team_list(STAR_LIST).positions
