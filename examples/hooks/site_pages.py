"""The site has a page that remembers every player who has died."""

from commish import Grid, LazyPanel, View, hookimpl


def the_fallen(view: View) -> list[Grid]:
    rows = [
        [player.name, player.position, team.name]
        for team in view.league.teams(retired=True)
        for player in view.league.former_players(team)
        if player.left == "dead"
    ]
    return [Grid(["Player", "Position", "Team"], rows)]


@hookimpl
def site_pages(view: View) -> LazyPanel:
    return LazyPanel("Memorial", lambda: the_fallen(view))
