"""Jaded's alternate league on PBBL: Stars and their Quirks, Random Events and Rookie auctions.

This module is what a plugin that adds to Jaded may import. Anything below it may change.
"""

from commish import Plugin, __version__
from jaded_pbbl.contracts import demand
from jaded_pbbl.events.base import Event, at_random, note_for_match
from jaded_pbbl.options import Options
from jaded_pbbl.post_match import Business
from jaded_pbbl.quirks.base import Quirk, disillusion, gain_quirk, gain_random_quirk, level_of
from jaded_pbbl.records import Held, stars_of

PLUGIN = Plugin(
    role="base",
    version=__version__,
    needs=("tabletop_common",),
    options=Options,
    specs="hooks",
    parts=(
        *("setup", "rosters", "stars", "advancement", "quirks.base", "quirks.off_pitch"),
        *("events.base", "events.club", "events.players", "events.stars"),
        *("pre_match", "inducements", "form", "casualties", "post_match"),
        *(
            "market.rookies",
            "market.moves",
            "market.trades",
            "contracts",
            "market.auctions",
            "stand_ins",
            "stand_ins_answers",
            "match_model",
            "measures",
            "site",
        ),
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
