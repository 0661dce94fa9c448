"""A star will not play while his team has less than 20,000 in its treasury."""

from commish import Player, Team, hookimpl


@hookimpl
def absence(team: Team, player: Player) -> str | None:
    if "star" in player.tags and team.treasury < 20_000:
        return "worried about his wages"
    return None
