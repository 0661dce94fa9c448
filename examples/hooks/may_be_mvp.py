"""The MVP award is for those who need it: nobody with 16 or more experience is in the draw."""

from commish import Player, Plugin, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def may_be_mvp(player: Player) -> bool | None:
    return False if player.experience >= 16 else None
