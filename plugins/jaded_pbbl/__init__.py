"""Jaded's alternate league on PBBL: Stars and their Quirks, Random Events and Rookie auctions.

This module is what a plugin that adds to Jaded may import. Anything below it may change.
"""

from commish import Plugin, __version__
from jaded_pbbl.club_business import Business
from jaded_pbbl.contracts import demand
from jaded_pbbl.events.event import Event, at_random, note_for_match
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.gaining import disillusion, gain_quirk, gain_random_quirk
from jaded_pbbl.quirks.quirk import Quirk, level_of
from jaded_pbbl.records import Held, stars_of

PLUGIN = Plugin(
    role="base",
    version=__version__,
    needs=("tabletop_common",),
    options=Options,
    specs="hooks",
    parts=(
        "charts",
        "sequences",
        "reference",
        "rosters",
        "bank",
        "stars",
        "adjustments",
        "experience",
        "advancement",
        "mutations",
        "contracts",
        "quirks.quirk",
        "quirks.gaining",
        "quirk_effects.off_pitch",
        "events.event",
        "events.club",
        "events.players",
        "events.stars",
        "pre_match",
        "offers",
        "inducements",
        "form",
        "casualties",
        "playing_on",
        "club_business",
        "after_match",
        "winnings",
        "market.rookies",
        "market.moves",
        "market.listings",
        "market.deals",
        "market.staff",
        "market.loans",
        "market.departures",
        "market.auctions",
        "market.bidding",
        "market.picks",
        "market.agents",
        "market.trades",
        "market.chat",
        "star_year",
        "invariants",
        "site",
    ),
    simulation_parts=(
        "simulation.stand_ins",
        "simulation.answers",
        "simulation.match_model",
        "simulation.measures",
    ),
    sequences=("after_match",),
    settings={
        "standings": {"tie_breaks": ["score_difference", "casualty_difference", "score_for"]}
    },
)

__all__ = [
    "Business",
    "Event",
    "Held",
    "Quirk",
    "at_random",
    "demand",
    "disillusion",
    "gain_quirk",
    "gain_random_quirk",
    "level_of",
    "note_for_match",
    "stars_of",
]
