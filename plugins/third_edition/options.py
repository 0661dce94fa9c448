"""The `[third_edition]` section of league.toml."""

from typing import Annotated, ClassVar

from attrs import frozen

from commish import Between, Count, Money, Source
from tabletop_common import OnD6, TabletopOptions

Divisor = Annotated[int, Between(1, 1_000_000)]


@frozen(kw_only=True)
class Options(TabletopOptions):
    fan_factor_source: ClassVar[Source] = "unverified"

    big_guy_starting_cash: Money = 1_500_000
    """What a new all-Big-Guy team has to spend."""
    big_guy_spp_factor: Annotated[int, Between(1, 10)] = 2
    """How many times the usual SPPs a Big Guy needs for each Star Player roll."""
    max_stars: Count = 4
    """The most star players on a team. Unverified."""
    wizard_price: Money = 150_000
    """The price and value of a wizard, an alchemist or a master chef."""
    freebooter_percent: Count = 50
    """What a player or staff member costs for one match, as a percentage of his price."""
    offer_freebooters: bool = True
    """Whether `match start` asks each coach who could afford a freebooter."""
    apothecary_on: OnD6 = 2
    """The D6 roll on which an apothecary cures an injury. Unverified."""
    anyone_can_be_mvp: bool = True
    """Stars and peaked players are in the MVP draw, though the award is wasted on them."""
    deserters_from: Count = 51
    """When a team concedes, each player with this many SPPs leaves on a D6 of 1-3. Unverified."""
    gold_per_rating_point: Divisor = 10_000
    """The worth that makes one point of Team Rating."""
    spps_per_rating_point: Divisor = 5
    """The SPPs that make one point of Team Rating."""
