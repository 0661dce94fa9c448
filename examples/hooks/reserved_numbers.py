"""When a player dies, his team retires his shirt."""

from commish import Team, View, hookimpl


@hookimpl
def reserved_numbers(view: View, team: Team) -> list[int]:
    return [one.number for one in view.league.former_players(team) if one.left == "dead"]
