"""Nobody concedes for free, so the site's rulebook gives no figure for `players_to_play_on`."""

from commish import Plugin, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def concedes_free() -> bool:
    return False


@hookimpl
def site_overruled_options() -> str:
    return "players_to_play_on"
