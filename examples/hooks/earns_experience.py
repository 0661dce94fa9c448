"""A player with two niggling injuries is past his best, and gains no more experience."""

from commish import Player, Plugin, View, hookimpl
from tabletop_common import niggles

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def earns_experience(view: View, player: Player) -> bool | None:
    return False if niggles(view, player) >= 2 else None
