"""The `[mixed_race]` section of league.toml."""

from typing import Annotated

from attrs import frozen

from commish import Between, Count, Formerly
from tabletop_common import OnD6

Share = Annotated[int, Between(1, 99)]


@frozen(kw_only=True)
class Options:
    limit_divisor: Share = 4
    """A position's limit is divided by this, and rounded up, for allies."""
    free_allies: Count = 1
    """How many allies the fans put up with. Each one past that costs a point of fan factor."""
    stunties_per_ally: Share = 4
    """How many Stunty allies the fans count as one."""
    stays_on: OnD6 = 4
    """At fan factor 1, the D6 roll on which a new ally sticks it out."""
    always_roll_at_one: bool = True
    """At fan factor 1, roll for every allied signing, and not only one that would cost a point."""
    lent_allies_count: Annotated[bool, Formerly(False)] = True
    """An ally who is away on loan still counts at home, for limits and for the fans."""
    undead_need_necromancer: Annotated[bool, Formerly(False)] = True
    """An Undead player moves only to a team that has a Necromancer, even one that lists his position."""
    reroll_lost_on: Count = 1
    """Each half, an ally costs a re-roll on a D6 of this or less."""
