"""Any team may hire a Halfling, as if he were on its own list."""

from commish import Objection, Player, Plugin, Position, Team, View, hookimpl
from tabletop_common import STAR, is_from_list

PLUGIN = Plugin(needs=("third_edition",))


@hookimpl
def hirable(view: View, team: Team) -> Position:
    return view.position(team, "Halfling", from_list="Halfling")


@hookimpl
def waive(
    view: View, objection: Objection, team: Team | None, player: Player | None
) -> bool | None:
    if objection.code != "not_on_list" or team is None:
        return None
    players = [player] if player else team.players  # an invariant names no player
    allies = (one for one in players if STAR not in one.tags and not is_from_list(view, team, one))
    return all(one.position == "Halfling" for one in allies) or None
