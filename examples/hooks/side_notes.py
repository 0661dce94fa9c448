"""There is no toss: the match sheet says that the lower-rated team chooses to kick or receive."""

from commish import Match, Team, View, hookimpl


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> str | None:
    if view.team_rating(team).total < view.team_rating(match.opponent(team)).total:
        return "Chooses whether to kick or receive."
    return None
