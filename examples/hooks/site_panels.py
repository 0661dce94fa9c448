"""A team's page names its bogey team: the one that has beaten it most often."""

from collections import Counter

from commish import Panel, Team, View, count, hookimpl


@hookimpl
def site_panels(view: View, team: Team) -> Panel | None:
    winners = (result.winner for result in view.league.results(team=team))
    defeats = Counter(id for id in winners if id and id != team.id)
    if not defeats:
        return None
    [(id, times)] = defeats.most_common(1)
    return Panel("Bogey team", [f"{count(times, 'defeat')} by {view.league.names[id]}."])
