"""Last season's champions are rated 10 points higher, as a handicap."""

from commish import Line, Team, View, hookimpl


@hookimpl(codes=["champions"])
def team_rating(view: View, team: Team) -> Line | None:
    last = view.league.season.number - 1
    if last and view.league.season_of(last).champion == team.id:
        return Line("champions", 10)
    return None
