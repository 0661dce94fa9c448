"""`rules check` names any team that has come to have more cheerleaders than fan factor."""

from commish import Objection, Plugin, Team, View, hookimpl
from tabletop_common import CHEERLEADERS, fans_of

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["too_many_cheerleaders"])
def team_invariants(view: View, team: Team) -> Objection | None:
    if (extra := team.has(CHEERLEADERS) - fans_of(view, team)) > 0:
        message = f"{team} has more cheerleaders than fan factor."
        return Objection("too_many_cheerleaders", message, fix=f"Dismiss {extra}.")
    return None
