"""For the club's own scoreboard, a team's JSON says how many of its players have died."""

from commish import Team, View, hookimpl


@hookimpl
def team_data(view: View, team: Team) -> dict[str, int]:
    return {"deaths": sum(player.left == "dead" for player in view.league.former_players(team))}
