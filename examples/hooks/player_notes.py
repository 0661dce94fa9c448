"""A player who has yet to play a match is marked on the roster as uncapped."""

from commish import Player, hookimpl


@hookimpl
def player_notes(player: Player) -> str | None:
    return None if player.career.get("appearances") else "uncapped"
