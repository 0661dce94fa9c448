"""The shape of each table. The rows are in tables/."""

from pathlib import Path
from typing import Any, Literal

from attrs import frozen

import tabletop_common as tabletop
from commish import BandRow, Count, Money, RolledRow, Row, Table, View, find, hookimpl
from tabletop_common import OnD6


@frozen(kw_only=True)
class Rank(BandRow):
    name: str
    check: Count = 99
    skill: bool = False
    may_lead: bool = False


@frozen(kw_only=True)
class Level(BandRow):
    name: str
    quirk_on: OnD6 = 7


@frozen(kw_only=True)
class Advances(RolledRow):
    advances: Count


@frozen(kw_only=True)
class StarAdvance(RolledRow):
    name: str
    gives: Literal["random skill", "chosen skill", "increase", "two and a quirk"]


@frozen(kw_only=True)
class Increase(RolledRow):
    name: str
    raises: tuple[Literal["ma", "st", "ag", "av"], ...]


@frozen(kw_only=True)
class Drawn(RolledRow):
    name: str
    kind: Literal["good", "mixed", "bad"] = "mixed"


@frozen(kw_only=True)
class Intake(RolledRow):
    name: str
    own: Count = 0
    random: Count = 0


@frozen(kw_only=True)
class Potential(RolledRow):
    potential: int


@frozen(kw_only=True)
class Positions(Row):
    name: str
    faces: tuple[str, ...]


@frozen(kw_only=True)
class Allies(Row):
    name: str
    joins: tuple[str, ...]


@frozen(kw_only=True)
class Dispute(RolledRow):
    name: str
    result: Literal["resolved", "deadlocked", "stalled", "compensation", "showdown", "loop-hole"]


@frozen(kw_only=True)
class FanReaction(RolledRow):
    change: int


@frozen(kw_only=True)
class Figure(Row):
    name: str
    value: int


@frozen(kw_only=True)
class Crowd(BandRow):
    form: tuple[int, ...]


@frozen(kw_only=True)
class Attempt(RolledRow):
    name: str
    first_drive: bool = False
    casualty: bool = False


@frozen(kw_only=True)
class Interview(RolledRow):
    name: str
    quirk: str = ""


@frozen(kw_only=True)
class FormRow(RolledRow):
    name: str
    effect: str = ""
    choose: bool = False
    choosable: bool = False
    loses_skill: bool = False
    plays_on: bool = False


@frozen(kw_only=True)
class Inducement(Row):
    name: str
    key: str
    limit: Count
    cost: Money
    effect: str = ""
    only: Literal["", "with apothecary", "without apothecary"] = ""
    cheap_for: tuple[str, ...] = ()
    cheap_cost: Money = 0


@frozen(kw_only=True)
class Trophy(Row):
    name: str


PRO_RANKS = Table("pro_ranks", Rank, "a Pro's rank by EPs, and the Star check on reaching it")
STAR_LEVELS = Table("star_levels", Level, "a Star's level by EPs, and his chance of a new Quirk")
NEW_STAR_ADVANCES = Table("new_star_advances", Advances, "how many advances a new Star takes")
STAR_ADVANCE = Table("star_advance", StarAdvance, "what a Star's advance is")
CHARACTERISTIC = Table("characteristic", Increase, "which characteristic goes up")
QUIRKS = Table("quirks", Drawn, "the Quirk that a Star gains")
RANDOM_EVENTS = Table("random_events", Drawn, "what befalls a team before a match")
ROOKIES = Table("rookies", Intake, "how many Rookies a team brings to an auction")
STAR_POTENTIAL = Table("star_potential", Potential, "a Rookie's Star Potential")
POSITIONS = Table("positions", Positions, "a Rookie's position, for each list")
ALLIED_TEAMS = Table("allied_teams", Allies, "the foreign teams that a player will join")
CONTRACT_DISPUTE = Table("contract_dispute", Dispute, "how a Contract Dispute ends")
LOSING_A_STAR = Table("losing_a_star", FanReaction, "how the fans take a Star's leaving")
SIGNING_A_STAR = Table("signing_a_star", FanReaction, "how the fans take a Star's arrival")
STAR_MOVES = Table("star_moves", Figure, "the modifiers and rolls for a Star who changes clubs")
CROWDPLEASER = Table("crowdpleaser", Crowd, "a Crowdpleaser's form, by his own team's fans")
ASSASSINATION = Table("assassination", Attempt, "how an Assassination Attempt! ends")
PRESS_COVERAGE = Table("press_coverage", Interview, "what an interview does to a Star")
STAR_BONUS = Table("star_bonus", FormRow, "the Star Bonuses")
STAR_PENALTY = Table("star_penalty", FormRow, "the Star Penalties")
INDUCEMENTS = Table("inducements", Inducement, "the inducements, apart from players")
CASUALTY = Table("casualty", tabletop.Injury, "what a casualty suffers")
TROPHIES = Table("trophies", Trophy, "the tournaments")


@hookimpl
def tables() -> list[Table[Any]]:
    every: list[Table[Any]] = [
        tabletop.WEATHER,
        PRO_RANKS,
        STAR_LEVELS,
        NEW_STAR_ADVANCES,
        STAR_ADVANCE,
        CHARACTERISTIC,
        QUIRKS,
        RANDOM_EVENTS,
        ROOKIES,
        STAR_POTENTIAL,
        POSITIONS,
        ALLIED_TEAMS,
        CONTRACT_DISPUTE,
        LOSING_A_STAR,
        SIGNING_A_STAR,
        STAR_MOVES,
        CROWDPLEASER,
        ASSASSINATION,
        PRESS_COVERAGE,
        STAR_BONUS,
        STAR_PENALTY,
        INDUCEMENTS,
        CASUALTY,
        TROPHIES,
        tabletop.TEAM_LISTS,
        tabletop.STARS,
        tabletop.SKILLS,
    ]
    return [table.at(Path(__file__).parent / "tables" / f"{table.name}.toml") for table in every]


def figure(view: View, name: str) -> int:
    return find(name, view.rows(STAR_MOVES), "row of star_moves").value
