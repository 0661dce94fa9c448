"""A team that keeps a clean sheet earns 10,000 more."""

from commish import Line, Match, Team, hookimpl


@hookimpl(codes=["clean_sheet"])
def winnings(match: Match, team: Team) -> Line | None:
    if all(match.side(other).score == 0 for other in match.teams if other is not team):
        return Line("clean sheet", 10_000)
    return None
