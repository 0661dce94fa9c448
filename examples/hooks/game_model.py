"""The club plays short games and nobody gives up, so imagined games should be like that too."""

from commish import Plugin, hookimpl
from team_manager_cards import GameModel

PLUGIN = Plugin(needs=("team_manager_cards",))


@hookimpl
def game_model() -> GameModel:
    return GameModel(fans=20, luck=4, table_luck=2, quits=0)
