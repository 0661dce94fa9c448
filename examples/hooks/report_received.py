"""A report that lists eleven or more of a team is its team sheet: the rest did not play."""

from commish import Match, hookimpl


@hookimpl
def report_received(match: Match) -> None:
    for team in match.teams:
        side, listed = match.side(team), {line.number for line in match.report_of(team).players}
        for player in team.players if len(listed) >= 11 else ():
            if player.number not in listed and player.id in side.lineup:
                side.bench(player, "not on the team sheet")
