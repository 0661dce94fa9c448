"""The `[bb2025]` section of league.toml."""

from operator import attrgetter
from typing import Annotated, Any, Literal

from attrs import Factory, field, frozen

from commish import Between, Count, Money
from tabletop_common import OnD6, TabletopOptions

Face = Annotated[int, Between(1, 6)]
Several = Annotated[int, Between(1, 99)]


def _called(name: str) -> Any:
    """A shared option that a league sets under this edition's word for it."""
    return Factory(attrgetter(name), takes_self=True)


@frozen(kw_only=True)
class Options(TabletopOptions):
    max_rerolls: Count = 8
    mvp_award: Count = 4
    max_increase: Count = 2
    """How often each characteristic may be improved."""

    dedicated_fans_price: Money = 5_000
    """What each point of Dedicated Fans beyond the free ones costs a new team."""
    min_dedicated_fans: Count = 1
    """What a new team has for nothing, and the fewest that a team can fall to."""
    max_starting_dedicated_fans: Count = 3
    """The most that a new team may have."""
    max_dedicated_fans: Count = 7
    """The most that Dedicated Fans can rise to."""
    max_assistant_coaches: Count = 6
    """The most assistant coaches on a team."""
    max_cheerleaders: Count = 6
    """The most cheerleaders on a team."""
    gold_per_rating_point: Annotated[int, Between(1, 1_000_000, money=True)] = 10_000
    """The Team Value that makes one point of rating, for rules that go by ratings."""

    offer_inducements: bool = True
    """Whether `match start` asks each coach who could afford an inducement."""
    underdog_top_up: Money = 50_000
    """How much of its own treasury the underdog may add to its petty cash."""
    optional_inducements: tuple[str, ...] = ()
    """Which of the optional inducements are for sale, like ["Canopic Jar"]."""
    max_stars: Count = 2
    """The most stars that a team may induce. A pair is one."""
    shared_stars: bool = True
    """Both teams may field the same star."""
    max_mercenaries: Count = 3
    """The most mercenaries that a team may induce."""
    mercenary_fee: Money = 30_000
    """What a mercenary costs on top of his position's price."""
    mercenary_skill_fee: Money = 50_000
    """What it costs to give him a primary skill."""
    mercenary_elite_fee: Money = 0
    """What an elite skill adds to that. Unverified."""
    mercenaries_are_regulars: bool = False
    """A mercenary can be MVP, and rolls for Getting Even. Unverified."""

    throw_award: Count = 1
    """Experience for a superb throw of a team-mate who lands safely."""
    landing_award: Count = 1
    """Experience for landing safely."""
    brutes_touchdown_award: Count = 2
    """Experience for a touchdown, on a team of Brawlin' Brutes."""
    brutes_casualty_award: Count = 3
    """And for a casualty."""
    brutes_prayer_bonus: Count = 0
    """What they get on top for a casualty that only a Prayer rewards. Unverified."""
    mvp_nominees: Several = 6
    """How many players the MVP is drawn from."""
    primary_value: Money = 20_000
    """What a primary skill adds to a player's value."""
    secondary_value: Money = 40_000
    """What a secondary skill adds."""
    elite_value: Money = 10_000
    """What an elite skill adds besides."""
    first_pa: Face | None = None
    """The PA that an improvement gives a player who has none. Unset, he cannot take it. Unverified."""
    advancements_per_match: Several | None = None
    """The most that a player may take between two of his team's matches. Unverified."""
    hatred_on: OnD6 = 4
    """The D6 roll on which an injured player gains Hatred."""

    winnings_unit: Money = 10_000
    """What a touchdown, a match without stalling, and each two of the attendance are worth."""
    awarded_score: Count = 2
    """The least that a team scores when its opponent concedes or forfeits."""
    deserters_from: Several = 3
    """When a team concedes, each player with this many advancements leaves on a D6 of 1-3."""
    ask_after_match: bool = True
    """Whether each coach is asked about advancements, hiring, firing and journeymen after a match."""
    hire_between_matches: bool = True
    """A team may also hire and buy later, after its roll for expensive mistakes."""
    retired_keep_position: bool = True
    """A temporarily retired player still counts against his position's limit. Unverified."""
    retire_later: bool = False
    """He may retire at any time after his Lasting Injury, and not only at once. Unverified."""

    bonus_points: Literal["off", "points", "tie-break"] = "off"
    """Whether the table `bonuses` gives league points, or parts the teams that are level."""
    first_prize: Money = 100_000
    """For winning the final."""
    second_prize: Money = 60_000
    """For losing it."""
    third_prize: Money = 30_000
    """For winning the match for third place."""
    trophy_passes_limit: bool = True
    """The trophy's re-roll comes on top of the most that a team may own. Unverified."""
    recovery: bool = True
    """Between seasons, missed games are written off, and niggles and Hatred may go."""
    recover_on: OnD6 = 4
    """The D6 roll for each. An apothecary adds 1 for an injury."""
    redraft: bool = False
    """After `season next`, each team is drafted afresh."""
    redraft_cap: Money = 1_300_000
    """The most that a team has for that. It starts from `starting_cash` and its treasury."""
    redraft_per_game: Money = 20_000
    """What each game of the season adds."""
    redraft_per_win: Money = 20_000
    """What each win adds."""
    redraft_per_draw: Money = 10_000
    """What each draw adds."""
    agent_fee: Money = 20_000
    """What keeping a player costs on top of his value, for each season that he has played."""
    redraft_counts_playoffs: bool = True
    """Play-off games add to the budget too. Unverified."""
    redraft_counts_cups: bool = False
    """So do the games of other competitions than the league. Unverified."""
    redraft_keeps_fans: bool = True
    """Dedicated Fans carry over for nothing. Unverified."""
    redraft_changes_league: bool = False
    """A team may pick another league and god. Unverified."""

    fan_factor_price: Money = field(init=False, default=_called("dedicated_fans_price"))
    min_fan_factor: Count = field(init=False, default=_called("min_dedicated_fans"))
    max_starting_fan_factor: Count = field(
        init=False, default=_called("max_starting_dedicated_fans")
    )
    max_fan_factor: Count = field(init=False, default=_called("max_dedicated_fans"))
    # The table `characteristics` has the limits.
    max_decrease: Count = field(init=False, default=99)
    max_characteristic: Count = field(init=False, default=99)
    min_characteristic: Count = field(init=False, default=0)
