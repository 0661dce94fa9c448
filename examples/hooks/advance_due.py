"""No player takes more than three improvements."""

from commish import Player, hookimpl


@hookimpl
def advance_due(player: Player) -> bool | None:
    return False if len(player.advances) >= 3 else None
