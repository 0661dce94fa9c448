"""In the league's first season, while everyone is learning, any team may concede for free."""

from commish import Plugin, View, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def concedes_free(view: View) -> bool | None:
    return True if view.league.season.number == 1 else None
