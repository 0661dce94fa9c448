"""The options that every miniature edition has. A base extends them and sets its own defaults."""

from typing import Annotated, ClassVar

from attrs import frozen

from commish import Between, Count, Money, Source

OnD6 = Annotated[int, Between(1, 7)]
RosterSize = Annotated[int, Between(1, 99)]


@frozen(kw_only=True)
class TabletopOptions:
    fan_factor_source: ClassVar[Source] = "printed"
    """How sure the base is of its limits on buying fan factor."""

    starting_cash: Money = 1_000_000
    """What a new team has to spend. It keeps what is left."""
    min_players: RosterSize = 11
    """The fewest players that a new team may have, unless its list says otherwise."""
    max_players: RosterSize = 16
    """The most players on a roster, unless its list says otherwise."""
    fan_factor_price: Money = 10_000
    """What a point of fan factor costs a new team, and counts for in any team's value."""
    min_fan_factor: Count = 1
    """The least fan factor that a team may start with or fall to."""
    max_starting_fan_factor: Count = 9
    """The most that a new team may buy."""
    max_fan_factor: Count = 99
    """The most that fan factor can rise to."""
    reroll_price: Money | None = None
    """One list price for every team's re-rolls, in place of each list's own."""
    later_reroll_percent: Count = 200
    """What a re-roll costs once the team is founded, as a percentage of its list price."""
    max_rerolls: Count = 99
    """The most re-rolls that a team may own."""
    assistant_coach_price: Money = 10_000
    """The price and value of an assistant coach."""
    cheerleader_price: Money = 10_000
    """The price and value of a cheerleader."""
    apothecary_price: Money = 50_000
    """The price and value of an apothecary."""
    completion_award: Count = 1
    """Experience for a completed pass."""
    casualty_award: Count = 2
    """Experience for causing a casualty."""
    interception_award: Count = 2
    """Experience for an interception."""
    touchdown_award: Count = 3
    """Experience for a touchdown."""
    mvp_award: Count = 5
    """Experience for being Most Valuable Player."""
    injury_discount: Money | dict[str, Money] = 0
    """What each lasting injury takes off a player's value. Or give it by the injury's name, or by
    the characteristic that it lowers: { "Smashed Knee" = "10k", st = "50k" }."""
    max_increase: Count = 2
    """How far above its starting value an improvement may take a characteristic."""
    max_decrease: Count = 9
    """How far below its starting value injuries may take a characteristic."""
    max_characteristic: Count = 10
    """No characteristic rises above this."""
    min_characteristic: Count = 1
    """No injury takes a characteristic below this."""
    regenerate_on: OnD6 = 4
    """The D6 roll that a player needs to regenerate."""
    players_to_play_on: Count = 3
    """A team that can field fewer than this concedes without penalty."""
