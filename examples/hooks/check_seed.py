"""A team must have played two games this season to take a place in the play-offs."""

from commish import Objection, Team, View, hookimpl


@hookimpl(codes=["too_few_games"])
def check_seed(view: View, team: Team) -> Objection | None:
    if view.league.games_played(team, view.league.season) < 2:
        return Objection("too_few_games", "They have not played two games.")
    return None
