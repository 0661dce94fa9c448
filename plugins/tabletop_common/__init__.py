"""The miniature game: characteristics, skills, weather, re-rolls, fans, staff and injuries.

This module is what bases and overlays may import. Anything below it may change.
"""

from commish import Plugin, __version__
from tabletop_common.casualties import (
    Casualty,
    Infirmary,
    apothecaries_left,
    call_apothecary,
    open_case,
    regenerates,
    settle_casualties,
    suffer,
)
from tabletop_common.concessions import Concession, concession_of
from tabletop_common.fans import FAN_FACTOR, change_fan_factor, fan_factor_modifiers
from tabletop_common.injuries import Injury, inflict, injuries_of, injury_called, niggles
from tabletop_common.lists import (
    BIG_GUY,
    SKILLS,
    STAR,
    STAR_LIST,
    STARS,
    TEAM_LISTS,
    Profile,
    TabletopList,
    list_of,
    profile_of,
)
from tabletop_common.options import OnD6, TabletopOptions
from tabletop_common.players import apply_advance, increase, increase_of, may_increase, new_skills
from tabletop_common.reports import InjuryKeys, TeamKeys, ask_players
from tabletop_common.rewards import (
    allocate_experience,
    gains_experience,
    pay_winnings,
    record_report,
    take_purse,
    tell_experience,
)
from tabletop_common.rosters import (
    APOTHECARY,
    ASSISTANT_COACHES,
    CHEERLEADERS,
    NECROMANCER,
    REROLLS,
    FireKeys,
    fit_players,
    keep_as_coach,
    on_own_list,
    room_for,
    roster_limits,
    team_rerolls,
    worth_of_assets,
    worth_of_players,
)
from tabletop_common.stand_ins import lineman, shop
from tabletop_common.trophies import hand_over, trophies_of
from tabletop_common.weather import WEATHER, change_weather, roll_weather, weather_of

PLUGIN = Plugin(
    role="foundation",
    version=__version__,
    specs="hooks",
    parts=(
        "lists",
        "rosters",
        "fans",
        "weather",
        "injuries",
        "reports",
        "casualties",
        "concessions",
        "rewards",
        "trophies",
        "stand_ins",
    ),
    sequences=("casualty",),
)

__all__ = [
    "APOTHECARY",
    "ASSISTANT_COACHES",
    "BIG_GUY",
    "CHEERLEADERS",
    "FAN_FACTOR",
    "NECROMANCER",
    "REROLLS",
    "SKILLS",
    "STAR",
    "STARS",
    "STAR_LIST",
    "TEAM_LISTS",
    "WEATHER",
    "Casualty",
    "Concession",
    "FireKeys",
    "Infirmary",
    "Injury",
    "InjuryKeys",
    "OnD6",
    "Profile",
    "TabletopList",
    "TabletopOptions",
    "TeamKeys",
    "allocate_experience",
    "apothecaries_left",
    "apply_advance",
    "ask_players",
    "call_apothecary",
    "change_fan_factor",
    "change_weather",
    "concession_of",
    "fan_factor_modifiers",
    "fit_players",
    "gains_experience",
    "hand_over",
    "increase",
    "increase_of",
    "inflict",
    "injuries_of",
    "injury_called",
    "keep_as_coach",
    "lineman",
    "list_of",
    "may_increase",
    "new_skills",
    "niggles",
    "on_own_list",
    "open_case",
    "pay_winnings",
    "profile_of",
    "record_report",
    "regenerates",
    "roll_weather",
    "room_for",
    "roster_limits",
    "settle_casualties",
    "shop",
    "suffer",
    "take_purse",
    "team_rerolls",
    "tell_experience",
    "trophies_of",
    "weather_of",
    "worth_of_assets",
    "worth_of_players",
]
