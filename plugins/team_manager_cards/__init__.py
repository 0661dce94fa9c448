"""A season of the card game, Blood Bowl: Team Manager."""

from commish import Plugin, __version__
from team_manager_cards.game_model import GameModel
from team_manager_cards.options import Options

PLUGIN = Plugin(
    role="base",
    version=__version__,
    options=Options,
    specs="hooks",
    parts=(
        "setup",
        "charts",
        "rosters",
        "levels",
        "tournaments",
        "pre_game",
        "injuries",
        "earnings",
        "improvements",
        "prizes",
        "stand_ins",
        "game_model",
        "measures",
        "site",
    ),
    sequences=("after_game",),
    settings={
        "standings": {"rank_by": "win_share", "tie_breaks": ["wins", "score_for"]},
        "season": {"playoff_teams": 64},
    },
)

__all__ = ["GameModel"]
