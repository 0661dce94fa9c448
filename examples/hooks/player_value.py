"""Each touchdown of a player's career adds 5,000 to his value."""

from commish import Line, Player, hookimpl


@hookimpl(codes=["touchdowns"])
def player_value(player: Player) -> Line | None:
    scored = player.career.get("touchdowns", 0)
    return Line("touchdowns", 5_000 * scored) if scored else None
