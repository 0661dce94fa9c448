"""Beating last season's champions is worth an extra league point."""

from commish import Line, Result, Showing, View, hookimpl


@hookimpl(codes=["giant_killing"])
def league_points(view: View, result: Result, side: Showing) -> Line | None:
    if result.season == 1 or result.forfeited or side.outcome != "win":
        return None
    champion = view.league.season_of(result.season - 1).champion
    return Line("giant killing", 1) if champion in result.teams - {side.team} else None
