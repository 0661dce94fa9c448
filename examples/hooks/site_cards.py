"""Each player who has a skill gets a card to print, so that the other coach can see it."""

from collections.abc import Iterator

from commish import ProxyCard, Team, hookimpl


@hookimpl
def site_cards(team: Team) -> Iterator[ProxyCard]:
    for player in team.players:
        if player.skills:
            yield ProxyCard(player.name, player.position, str(player.number), player.skills)
