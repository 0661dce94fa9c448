"""The miniature game: characteristics, skills, weather, re-rolls, fans, staff and injuries.

This module is what bases and overlays may import. Anything below it may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from commish import Plugin, __version__
from tabletop_common.casualties import (
    Casualty,
    Infirmary,
    apothecaries_left,
    call_apothecary,
    open_case,
    regenerates,
    regeneration_needs,
    settle_casualties,
    suffer,
)
from tabletop_common.concessions import Concession, concession_of, gives_up_free, penalise_forfeit
from tabletop_common.editions import FAN_FACTOR, Edition, edition_of
from tabletop_common.experience import (
    allocate_experience,
    gains_experience,
    not_mvp,
    record_report,
    tell_experience,
)
from tabletop_common.fans import change_fan_factor, fan_factor_modifiers, fans_of
from tabletop_common.injuries import (
    Injury,
    heal,
    inflict,
    injuries_of,
    injury_called,
    niggles,
    points_lost,
    unfelt_injuries,
)
from tabletop_common.lists import (
    BIG_GUY,
    SKILLS,
    STAR,
    STAR_LIST,
    STARS,
    TEAM_LISTS,
    Profile,
    Skill,
    TabletopList,
    lineman,
    list_of,
    profile_of,
)
from tabletop_common.options import OnD6, TabletopOptions
from tabletop_common.players import apply_advance, increase, increase_of, may_increase, new_skills
from tabletop_common.reference import AGILITY
from tabletop_common.reports import FeatKeys, InjuryKeys, TeamKeys, ask_players, in_a_line
from tabletop_common.rosters import (
    finds_own_club,
    fit_players,
    home_position,
    is_from_list,
    on_own_list,
    overfull,
    plays_for_anyone,
    room_for,
    roster_limits,
    worth_of_assets,
    worth_of_players,
)
from tabletop_common.shorthand import Word
from tabletop_common.staff import (
    APOTHECARY,
    ASSISTANT_COACHES,
    CHEERLEADERS,
    NECROMANCER,
    REROLLS,
    FireKeys,
    keep_as_coach,
    staff_saved,
    team_rerolls,
)
from tabletop_common.trophies import hand_over, trophies_of
from tabletop_common.weather import WEATHER, change_weather, roll_weather, weather_of
from tabletop_common.winnings import may_pass_between, pay_winnings, take_purse

if TYPE_CHECKING:
    from tabletop_common.simulation import (
        MatchModel,
        model_in_force,
        sack_cripple,
        season_winnings,
        shop,
        specialists,
    )
else:

    def __getattr__(name: str) -> object:
        """The stand-ins are imported only when somebody asks for one."""
        if name in __all__:
            return getattr(import_module("tabletop_common.simulation"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


PLUGIN = Plugin(
    role="foundation",
    version=__version__,
    specs="hooks",
    parts=(
        "lists",
        "staff",
        "rosters",
        "fans",
        "weather",
        "injuries",
        "reports",
        "careers",
        "shorthand",
        "casualties",
        "concessions",
        "experience",
        "trophies",
        "reference",
    ),
    simulation_parts=("simulation.coaches", "simulation.match_model", "simulation.measures"),
    sequences=("casualty",),
    anchors={
        "pre_match": ("weather",),
        "casualty": ("injury", "regenerate"),
        "post_match": ("report", "injuries"),
    },
)

__all__ = [
    "AGILITY",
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
    "Edition",
    "FeatKeys",
    "FireKeys",
    "Infirmary",
    "Injury",
    "InjuryKeys",
    "MatchModel",
    "OnD6",
    "Profile",
    "Skill",
    "TabletopList",
    "TabletopOptions",
    "TeamKeys",
    "Word",
    "allocate_experience",
    "apothecaries_left",
    "apply_advance",
    "ask_players",
    "call_apothecary",
    "change_fan_factor",
    "change_weather",
    "concession_of",
    "edition_of",
    "fan_factor_modifiers",
    "fans_of",
    "finds_own_club",
    "fit_players",
    "gains_experience",
    "gives_up_free",
    "hand_over",
    "heal",
    "home_position",
    "in_a_line",
    "increase",
    "increase_of",
    "inflict",
    "injuries_of",
    "injury_called",
    "is_from_list",
    "keep_as_coach",
    "lineman",
    "list_of",
    "may_increase",
    "may_pass_between",
    "model_in_force",
    "new_skills",
    "niggles",
    "not_mvp",
    "on_own_list",
    "open_case",
    "overfull",
    "pay_winnings",
    "penalise_forfeit",
    "plays_for_anyone",
    "points_lost",
    "profile_of",
    "record_report",
    "regenerates",
    "regeneration_needs",
    "roll_weather",
    "room_for",
    "roster_limits",
    "sack_cripple",
    "season_winnings",
    "settle_casualties",
    "shop",
    "specialists",
    "staff_saved",
    "suffer",
    "take_purse",
    "team_rerolls",
    "tell_experience",
    "trophies_of",
    "unfelt_injuries",
    "weather_of",
    "worth_of_assets",
    "worth_of_players",
]
