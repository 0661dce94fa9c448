"""No injury takes a player's armour below 7, and no improvement takes it above 10."""

from commish import Plugin, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def characteristic_limits(stat: str) -> range | None:
    return range(7, 11) if stat == "av" else None
