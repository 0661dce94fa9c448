"""A team that loses by three touchdowns or more has a second MVP, as a consolation."""

from commish import Line, Match, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["consolation"])
def mvps(match: Match, team: Team) -> Line | None:
    margin = match.side(match.opponent(team)).score - match.side(team).score
    return Line("consolation", 1) if margin >= 3 else None
