"""Each niggling injury makes it one harder for a player to regenerate."""

from commish import Player, Plugin, View, hookimpl
from tabletop_common import TabletopOptions, niggles

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def regeneration_roll(view: View, player: Player) -> int | None:
    if harder := niggles(view, player):
        return min(7, view.options(TabletopOptions).regenerate_on + harder)
    return None
