"""A roster shows the team's form: its last three results, the latest last."""

from commish import Team, View, hookimpl


@hookimpl
def team_notes(view: View, team: Team) -> str | None:
    results = view.league.results(team=team)[-3:]
    form = [side.outcome for result in results if (side := result.side(team))]
    return f"Form: {', '.join(form)}" if form else None
