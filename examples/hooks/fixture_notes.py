"""When two teams are to meet again, the fixture list says who lost last time."""

from commish import Fixture, View, hookimpl


@hookimpl
def fixture_notes(view: View, fixture: Fixture) -> str | None:
    results = view.league.results(team=view.league.team(fixture.teams[0]))
    met = [one for one in results if one.teams == set(fixture.teams)]
    if not (met and met[-1].winner):
        return None
    [loser] = met[-1].teams - {met[-1].winner}
    return f"Revenge for {view.league.names[loser]}?"
