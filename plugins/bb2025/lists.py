"""Team lists, stars and characteristics: the shape of their tables."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Literal

from attrs import frozen

import tabletop_common as tabletop
from bb2025.options import Options
from commish import (
    Between,
    Characteristic,
    Count,
    Money,
    Player,
    Position,
    Row,
    Rules,
    Table,
    Team,
    TeamList,
    Terms,
    View,
    hookimpl,
)

DEDICATED_FANS = "dedicated_fans"
ROLES = ("Big Guy", "Blitzer", "Blocker", "Catcher", "Lineman", "Runner", "Special", "Thrower")

Figure = Annotated[int, Between(1, 20)]
StatName = Literal["MA", "ST", "AG", "PA", "AV"]


@frozen(kw_only=True)
class CharacteristicRow(Row):
    name: StatName
    best: Figure
    worst: Figure
    value: Money
    target: bool = False


@frozen(kw_only=True)
class _Columns(Row):
    name: str
    cost: Money
    ma: Figure
    st: Figure
    ag: Figure
    pa: Figure | None = None
    av: Figure
    skills: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()

    @property
    def stats(self) -> dict[str, int]:
        figures = {"ma": self.ma, "st": self.st, "ag": self.ag, "pa": self.pa, "av": self.av}
        return {key: value for key, value in figures.items() if value is not None}

    @property
    def tags(self) -> tuple[str, ...]:
        return (tabletop.BIG_GUY,) if "Big Guy" in self.keywords else ()


@frozen(kw_only=True)
class PositionRow(_Columns):
    limit: Count
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    group: bool = False
    species: str = ""


@frozen(kw_only=True)
class ListRow(Row):
    name: str
    reroll_cost: Money
    positions: tuple[PositionRow, ...]
    apothecary: bool = True
    tier: Count | None = None
    leagues: tuple[str, ...] = ()
    favoured_of: tuple[str, ...] = ()
    favoured_only_in: str = ""
    special_rules: tuple[str, ...] = ()
    group_limit: Count | None = None
    ancestor: str = ""
    aliases: tuple[str, ...] = ()


@frozen(kw_only=True)
class StarRow(_Columns):
    plays_for: tuple[str, ...] = ()
    not_for: tuple[str, ...] = ()
    pair: str = ""
    special_rule: str = ""
    mega_star: bool = False


CHARACTERISTICS = Table("characteristics", CharacteristicRow, "their limits, and their values")
TEAM_LISTS = Table("team_lists", ListRow, "the team lists and their positions")
STARS = Table("stars", StarRow, "the star players, and whom they play for")


@frozen(kw_only=True)
class Profile(tabletop.Profile):
    """`access` holds his primary categories, and `doubles` his secondary ones."""

    keywords: tuple[str, ...] = ()
    group: bool = False


@frozen(kw_only=True)
class Star(Profile):
    not_for: tuple[str, ...] = ()
    pair: str = ""
    special_rule: str = ""


@frozen(kw_only=True)
class SeasonList(tabletop.TabletopList):
    leagues: tuple[str, ...] = ()
    favoured_of: tuple[str, ...] = ()
    favoured_only_in: str = ""
    special_rules: tuple[str, ...] = ()
    group_limit: int | None = None


_PLAIN = SeasonList(name="", positions=())


def list_of(view: View, team: Team) -> SeasonList:
    """This edition's part of a team's list. Another plugin's list may have none."""
    found = tabletop.list_of(view, team)
    return found if isinstance(found, SeasonList) else _PLAIN


def has_rule(view: View, team: Team, rule: str) -> bool:
    return rule in list_of(view, team).special_rules


def keywords_of(view: View, player: Player) -> tuple[str, ...]:
    position = view.position_of(player)
    return position.keywords if isinstance(position, Profile) else ()


def stars(view: View) -> dict[str, Star]:
    return _stars(view.rules)


@lru_cache(maxsize=4)
def _stars(rules: Rules) -> dict[str, Star]:
    listed = rules.team_list(tabletop.STAR_LIST).positions
    return {star.name: star for star in listed if isinstance(star, Star)}


def linemen(view: View, team: Team) -> list[Position]:
    """The Lineman positions that could fill the whole roster."""
    usual = tabletop.lineman(view, team)
    unlimited = (one for one in tabletop.list_of(view, team).positions if one.limit == usual.limit)
    return [p for p in unlimited if isinstance(p, Profile) and "Lineman" in p.keywords] or [usual]


def _position(row: PositionRow, on: ListRow) -> Profile:
    return Profile(
        name=row.name,
        team_list=on.name,
        cost=row.cost,
        limit=row.limit,
        stats=row.stats,
        skills=row.skills,
        tags=row.tags,
        source=row.source,
        species=row.species,
        access=row.primary,
        doubles=row.secondary,
        keywords=row.keywords,
        group=row.group,
    )


def _star(row: StarRow) -> Star:
    return Star(
        name=row.name,
        team_list=tabletop.STAR_LIST,
        cost=row.cost,
        limit=1,
        stats=row.stats,
        skills=row.skills,
        tags=(tabletop.STAR, *row.tags),
        individual=True,
        source=row.source,
        keywords=row.keywords,
        plays_for=row.plays_for,
        not_for=row.not_for,
        pair=row.pair,
        special_rule=row.special_rule,
    )


@hookimpl
def team_lists(rules: Rules) -> Iterator[TeamList]:
    flat = rules.options(Options).reroll_price
    for row in rules.rows(TEAM_LISTS):
        yield SeasonList(
            name=row.name,
            positions=tuple(_position(position, row) for position in row.positions),
            aliases=row.aliases,
            source=row.source,
            reroll_cost=row.reroll_cost if flat is None else flat,
            apothecary=row.apothecary,
            ancestor=row.ancestor,
            leagues=row.leagues,
            favoured_of=row.favoured_of,
            favoured_only_in=row.favoured_only_in,
            special_rules=row.special_rules,
            group_limit=row.group_limit,
        )
    everyone = tuple(map(_star, rules.rows(STARS)))
    yield tabletop.TabletopList(name=tabletop.STAR_LIST, positions=everyone, playable=False)


@hookimpl
def characteristics(rules: Rules) -> Iterator[Characteristic]:
    for row in rules.rows(CHARACTERISTICS):
        step = 1 if row.best >= row.worst else -1
        yield Characteristic(
            row.name.lower(), target=row.target, step=step, best=row.best, worst=row.worst
        )


@hookimpl
def edition() -> tabletop.Edition:
    return tabletop.Edition(
        fans=DEDICATED_FANS,
        fans_name="Dedicated Fans",
        free_fans=True,
        classic_pitch=False,
        own_lists=True,
        own_casualty_steps=True,
        induces_players=True,
    )


@hookimpl
def terms() -> Terms:
    return Terms(score="touchdowns", experience="SPPs", value="Team Value", rating="Rating")
