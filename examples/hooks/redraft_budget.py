"""Each touchdown of the season, friendlies apart, adds 5,000 to a team's budget for the redraft."""

from commish import Line, Plugin, Season, Team, View, hookimpl

PLUGIN = Plugin(needs=("bb2025",))


@hookimpl(codes=["touchdowns"])
def redraft_budget(view: View, team: Team, season: Season) -> Line | None:
    games = (one for one in view.league.results(season, team) if one.stage != "friendly")
    scored = sum(side.score for game in games if (side := game.side(team)))
    return Line("touchdowns", 5_000 * scored) if scored else None
