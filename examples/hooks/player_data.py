"""For the club's fantasy game, a player's JSON has his points: 6 a touchdown and 2 a casualty."""

from commish import Player, hookimpl


@hookimpl
def player_data(player: Player) -> dict[str, int]:
    points = 6 * player.career.get("touchdowns", 0) + 2 * player.career.get("casualties", 0)
    return {"fantasy_points": points}
