"""A season of the card game, Blood Bowl: Team Manager."""

from importlib import import_module
from typing import TYPE_CHECKING

from commish import Plugin, __version__
from team_manager_cards.options import Options

if TYPE_CHECKING:
    from team_manager_cards.simulation.game_model import GameModel
else:

    def __getattr__(name: str) -> object:
        """The model is imported only when somebody asks for it."""
        if name in __all__:
            return getattr(import_module("team_manager_cards.simulation.game_model"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


PLUGIN = Plugin(
    role="base",
    version=__version__,
    options=Options,
    specs="hooks",
    parts=(
        "sequences",
        "charts",
        "team_lists",
        "locker",
        "rosters",
        "limits",
        "levels",
        "calendar",
        "tournaments",
        "rematches",
        "fixtures",
        "pre_game",
        "game_sheet",
        "decks",
        "injuries",
        "short_decks",
        "lasting_injuries",
        "forfeits",
        "earnings",
        "ties",
        "haul",
        "prizes",
        "site",
    ),
    simulation_parts=("simulation.managers", "simulation.game_model", "simulation.measures"),
    sequences=("after_game",),
    settings={
        "standings": {"rank_by": "win_share", "tie_breaks": ["wins", "score_for"]},
        "season": {"playoff_teams": 64},
    },
)

__all__ = ["GameModel"]
