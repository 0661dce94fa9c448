"""What players and assets are worth, for a base to add up."""

from collections.abc import Iterator

from commish import Line, Player, Team, View, hookimpl


def worth_of_players(view: View, team: Team, players: list[Player]) -> Iterator[Line]:
    for player in players:
        value = view.player_value(team, player)
        source = value.lines[0].source if value.lines else "printed"
        yield Line(str(player), value.total, "players", source=source)


def worth_of_assets(view: View, team: Team, with_hired: bool = False) -> Iterator[Line]:
    """Each at its list price, whatever was paid; with those hired for a started match, if asked."""
    match = view.league.match_of(team) if with_hired else None
    hired = match.side(team).hired if match else {}
    for key, item in view.items(team).items():
        if number := team.has(key) + hired.get(key, 0):
            yield Line(f"{item.name} x{number}", number * item.cost, key, source=item.source)


@hookimpl(codes=["list_price"])
def player_value(view: View, player: Player) -> Line:
    position = view.position_of(player)
    if position is None:
        return Line("list price", player.cost)
    return Line("list price", position.cost, "list_price", source=position.source)
