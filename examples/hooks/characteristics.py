"""A roster gives Strength first, and no improvement takes a player's Strength past 4."""

from commish import Characteristic, Plugin, hookimpl

PLUGIN = Plugin(needs=("third_edition",))


@hookimpl
def characteristics() -> list[Characteristic]:
    return [Characteristic("st", best=4), *map(Characteristic, ("ma", "ag", "av"))]
