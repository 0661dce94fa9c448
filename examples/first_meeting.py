"""10k to both teams the first time that they meet."""

from commish import Context, Line, Match, hookimpl


@hookimpl(codes=["first_meeting"])
def winnings(ctx: Context, match: Match) -> Line | None:
    if ctx.league.have_met(match.teams, before=match):
        return None
    return Line("first meeting", 10_000)
