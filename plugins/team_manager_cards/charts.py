"""The shape of each table, and rolling the game's own dice on them. The rows are in tables/."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any, Literal, TypeVar

from attrs import frozen

from commish import (
    Context,
    Count,
    Money,
    Objection,
    Player,
    Row,
    Rules,
    Table,
    Team,
    caveat,
    hookimpl,
)

BURST, X = "burst", "x"
Expansion = Literal["Sudden Death", "Foul Play"]
Reach = Literal["none", "normal", "any"]


@frozen(kw_only=True)
class Named(Row):
    name: str
    aliases: tuple[str, ...] = ()


@frozen(kw_only=True)
class Side(Named):
    sides: Count


@frozen(kw_only=True)
class Faced(Named):
    faces: tuple[str, ...]


@frozen(kw_only=True)
class Injury(Faced):
    misses: Count = 0
    loses: Literal["", "skill", "star power", "life"] = ""

    @property
    def harms(self) -> bool:
        return bool(self.misses or self.loses)


@frozen(kw_only=True)
class Kickoff(Faced):
    effect: Literal["reroll", "card", "discard", "weather", "no ref", "injury"]


@frozen(kw_only=True)
class LevelUp(Faced):
    skills: Reach
    icons: Reach
    star_power: bool = False


@frozen(kw_only=True)
class Weather(Faced):
    icon: str


@frozen(kw_only=True)
class Treatment(Faced):
    misses: Count | None = None
    """None leaves the injury as it was."""


@frozen(kw_only=True)
class Gifts(Faced):
    players: Count


@frozen(kw_only=True)
class PositionRow(Named):
    limit: Count
    cost: Money
    star_power: Count
    start: Count = 0
    skills: tuple[str, ...] = ()
    normal: str = ""
    """The initials of the skill categories."""
    other: str = ""


@frozen(kw_only=True)
class ListRow(Named):
    positions: tuple[PositionRow, ...]
    expansion: Expansion | None = None


@frozen(kw_only=True)
class StarRow(Named):
    tier: str
    race: str = ""
    star_power: Count | None = None


@frozen(kw_only=True)
class Tier(Named):
    value: Money
    cost: Money


@frozen(kw_only=True)
class Skill(Named):
    category: str
    text: str = ""
    icon: bool = False
    downed_only: bool = False
    races: tuple[str, ...] = ()
    min_star_power: Count = 0


@frozen(kw_only=True)
class Contract(Row):
    fans: Count
    tokens: Count


@frozen(kw_only=True)
class Tournament(Named):
    prize: Literal["all star", "mutations", "third upgrade", "contract", "skeezy", "none"] = "none"
    expansion: Expansion | None = None


@frozen(kw_only=True)
class Inducement(Named):
    key: Literal["wizard", "dok", "staff_upgrades", "stars", "team_upgrades"]
    cost: Money
    limit: Count = 99


DIE = Table("die", Side, "the faces of the tackle die")
INJURY = Table("injury", Injury, "what an injured player suffers")
KICKOFF = Table("kickoff", Kickoff, "what happens at the start of a game")
LEVEL_UP = Table("level_up", LevelUp, "what a player may take on gaining a level")
WEATHER = Table("weather", Weather, "the weather, and the icon that it hampers")
DOK = Table("dok", Treatment, "what comes of a Dok's treatment")
CHAOS_GIFTS = Table("chaos_gifts", Gifts, "how many players the Chaos Cup mutates")
TEAM_LISTS = Table("team_lists", ListRow, "the rosters")
STARS = Table("stars", StarRow, "the Star Players, with their tiers and races")
TIERS = Table("tiers", Tier, "what a Star Player is worth, and what he costs")
SKILLS = Table("skills", Skill, "the skills and icons, and who may learn them")
CONTRACTS = Table("contracts", Contract, "the Contract tokens")
TOURNAMENTS = Table("tournaments", Tournament, "the tournaments and their prizes")
UPGRADE_CARDS = Table("upgrades", Named, "the upgrade cards whose names are known")
INDUCEMENTS = Table("inducements", Inducement, "what temporary cash can buy")

_DICE: dict[Table[Any], int] = {
    INJURY: 2,
    KICKOFF: 2,
    LEVEL_UP: 2,
    WEATHER: 1,
    DOK: 1,
    CHAOS_GIFTS: 1,
}
F = TypeVar("F", bound=Faced)


def roll(
    ctx: Context, number: int, label: str, about: Team | Player | None = None
) -> tuple[str, ...]:
    die = [side.name for side in ctx.rows(DIE) for _ in range(side.sides)]
    return ctx.roll_faces(die, number, label, about)


def roll_on(ctx: Context, table: Table[F], title: str, about: Team | Player | None = None) -> F:
    faces = roll(ctx, _DICE[table], table.name.replace("_", " "), about)
    row = next((row for row in ctx.rows(table) if sorted(row.faces) == sorted(faces)), None)
    if row is None:
        place = ctx.rules.table_place(table.name)
        ctx.refuse("bad_table", f"no row has {faces}.", "Add one.", place)
    ctx.say(f"{title}: {' + '.join(faces)}, {row.name}{caveat(row.source)}")
    return row


@hookimpl
def tables() -> list[Table[Any]]:
    every: list[Table[Any]] = [DIE, *_DICE, TEAM_LISTS, STARS, TIERS, SKILLS, CONTRACTS]
    every += [TOURNAMENTS, INDUCEMENTS, UPGRADE_CARDS]
    return [table.at(Path(__file__).parent / "tables" / f"{table.name}.toml") for table in every]


@hookimpl(codes=["bad_table"])
def check_rules(rules: Rules) -> Iterator[Objection]:
    faces = sorted(side.name for side in rules.rows(DIE))
    for table, number in _DICE.items():
        rows = [tuple(sorted(row.faces)) for row in rules.rows(table)]
        place = rules.table_place(table.name)
        for rolled in combinations_with_replacement(faces, number):
            if (times := rows.count(rolled)) != 1:
                message = f"{times} rows have {' + '.join(rolled)}."
                yield Objection("bad_table", message, place=place, fix="Give it exactly one.")
