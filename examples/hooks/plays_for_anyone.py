"""In a league of mixed races, a Halfling will play for any team that feeds him."""

from commish import Player, Plugin, hookimpl

PLUGIN = Plugin(needs=("mixed_race",))


@hookimpl
def plays_for_anyone(player: Player) -> bool | None:
    return True if player.position == "Halfling" else None
