"""A team must play three games before it retires, unless it has too few players to start one."""

from commish import Objection, Team, View, hookimpl


@hookimpl(codes=["too_soon"])
def check_retirement(view: View, team: Team) -> Objection | None:
    if view.league.games_played(team) < 3 and view.can_start(team):
        return Objection("too_soon", f"{team} must play three games before it retires.")
    return None
