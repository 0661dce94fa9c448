"""A stand-in coach buys two cheerleaders before he spends on anything else."""

from commish import Action, Plugin, Team, View, hookimpl
from tabletop_common import CHEERLEADERS, shop

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    if view.league.match_of(team):
        return None
    return shop(view, team, CHEERLEADERS, wanted=2)
