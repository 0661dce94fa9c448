"""The `[jaded_pbbl]` section of league.toml."""

from typing import Annotated

from attrs import Factory, frozen

from commish import Count, Formerly, Money
from tabletop_common import TabletopOptions


@frozen(kw_only=True)
class Options(TabletopOptions):
    min_fan_factor: Count = 0
    max_rerolls: Count = 8
    max_decrease: Count = 2
    appearance_award: Count = 1
    """EPs for taking the field."""
    ball_award: Count = 1
    """EPs for holding the ball at any time."""
    kicking: bool = False
    """Let a report give `kicking` EPs, for a league that uses kicking rules."""
    passers_may_kick: bool = False
    """A Rookie with normal access to Passing skills may sign as a Kicker, if his list has any."""
    journeymen_up_to: Count = 11
    """A team with fewer fit players than this is made up to it with journeymen."""
    bank_limit: Money = 100_000
    """The most that the bank holds."""
    bank_once: Annotated[bool, Formerly(False)] = True
    """A team moves money to or from its bank only once between two matches."""
    skill_value: Money = 20_000
    """What a normal skill adds to a player's value."""
    double_skill_value: Money = 30_000
    """What a skill from a double category adds."""
    increase_values: dict[str, Money] = Factory(
        lambda: {"ma": 30_000, "av": 30_000, "ag": 40_000, "st": 50_000}
    )
    """What each characteristic increase adds."""
    mercenary_fee: Money = 30_000
    """What an induced mercenary costs on top of his position's price."""
    mercenary_skill_fee: Money = 50_000
    """What a mercenary's one extra skill costs."""
    max_freebooters: Count = 2
    """The most Freebooters that a team may induce for a match."""
    published_stars: bool = True
    """Whether the published stars can be induced as Freebooters."""
    freebooters_always_loners: Annotated[bool, Formerly(False)] = True
    """A new Freebooter gains Loner with no opposites roll, even if he is a Team-player."""
    freebooters_draw_fans: Annotated[bool, Formerly(False)] = True
    """A Fan's Favourite moves the Fan Factor of a team that has only hired him for the match."""
    xenophobes_mind_published_stars: Annotated[bool, Formerly(False)] = True
    """To a Xenophobe, a published star is a foreigner."""
    superstition_rituals: bool = False
    """No Superstitious Star rolls: his coach performs a ritual. See `star ritual`."""
    lone_low_profile_is_spared: Annotated[bool, Formerly(False)] = True
    """No Random Event falls on a team's only Star if he is Low Profile."""
    rookies_hurt_in_training: Annotated[bool, Formerly(True)] = False
    """Injury in Training can fall on a Rookie, as well as on a Pro or a Star."""
    offer_inducements: bool = True
    """Whether `match start` asks about inducements. `match induce` works either way."""
    big_games: bool = False
    """Semi-finals and finals double the gate and winnings, and bar mercenaries and Freebooters."""
    starting_rookies: Count = 3
    """How many Rookies a new team is offered."""
    first_auction_rolls: Annotated[Count, Formerly(0)] = 1
    """The Rookie rolls that each team has at an auction before the league's first game."""
    big_guy_rookies: bool = True
    """If false, a Rookie who is rolled as a Loner or a Secret Weapon is a Lineman."""
    max_advances: Count = 7
    """A Star with this many advances gains a Quirk in place of any more."""
    catchment_areas: bool = False
    """Each team has first refusal, at the minimum bid, of the Rookies that were rolled for it."""
    draft_every: Count = 0
    """Hold a College Draft in place of every nth auction: 1 is always, and 0 never."""
    pre_contract_extra_pick: Annotated[bool, Formerly(False)] = True
    """In a draft, a Pre-contract is one more pick. If false, it moves the team's turn to the front."""
    multi_race: bool = False
    """Rookies and Pros will join allied teams too. In the core race system only Stars will."""
    foreigners_upset_fans: bool = False
    """Each foreign signing costs a point of Fan Factor on a D6 of 4-6."""
    foreigners_upset_team: bool = False
    """Each foreign signing costs a re-roll on a D6 of 4-6."""
    foreigners_are_loners: bool = False
    """Foreign players count as Loners."""
    foreigner_reroll_surcharge: Money = 0
    """What each foreign player adds to the price of a re-roll. The rules suggest 10k."""
    specialist_coaches: bool = False
    """A Star who retires to the coaching staff is listed as a specialist in his position."""
    race_quirks: dict[str, dict[str, Count]] = Factory(dict)
    """A list's own chances of a Quirk, against the table's 216: { Dwarf = { Loyal = 12 } }."""
