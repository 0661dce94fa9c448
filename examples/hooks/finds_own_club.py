"""A player who is released with no experience goes home, and is not listed as a free agent."""

from commish import Player, Plugin, hookimpl

PLUGIN = Plugin(needs=("tabletop_common", "house_rules_2001"))


@hookimpl
def finds_own_club(player: Player) -> bool | None:
    return True if player.experience == 0 else None
