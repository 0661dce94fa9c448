"""The site's rosters show how much more experience each player needs to improve."""

from commish import Player, Team, View, hookimpl, next_threshold


@hookimpl
def site_columns(view: View, team: Team, player: Player) -> dict[str, str]:
    threshold = next_threshold(view, team, player)
    return {"To improve": "" if threshold is None else f"{threshold - player.experience} more"}
