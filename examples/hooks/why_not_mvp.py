"""A Dirty Player is never MVP, and a coach who names one is told why."""

from commish import Player, Plugin, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def may_be_mvp(player: Player) -> bool | None:
    return False if "Dirty Player" in player.skills else None


@hookimpl
def why_not_mvp(player: Player) -> str | None:
    return "the judges have seen him foul" if "Dirty Player" in player.skills else None
