"""The club's chat hears when a player reaches five touchdowns in a season."""

from collections.abc import Iterator

from commish import News, View, hookimpl


@hookimpl
def news(view: View) -> Iterator[News]:
    season = view.league.season.number
    for team, player, touchdowns in view.league.leaders("touchdowns", season):
        if touchdowns >= 5:
            text = f"{player.name} of {team} has reached five touchdowns this season."
            yield News(f"five_touchdowns/{season}/{player.id}", "results", text)
