"""A player who scores three touchdowns in a match earns 2 more experience."""

from commish import Line, Match, Player, Team, hookimpl


@hookimpl(codes=["hat_trick"])
def experience(match: Match, team: Team, player: Player) -> Line | None:
    return Line("hat-trick", 2) if match.side(team).tally(player, "touchdowns") >= 3 else None
