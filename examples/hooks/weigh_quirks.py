"""A Catcher is three times as likely to gain Flair."""

from commish import Player, Plugin, hookimpl

PLUGIN = Plugin(needs=("jaded_pbbl",))


@hookimpl
def weigh_quirks(weights: dict[str, int], player: Player) -> None:
    if player.position == "Catcher" and "Flair" in weights:
        weights["Flair"] *= 3
