"""Any star will play for a Halfling team."""

from commish import Objection, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def waive(objection: Objection, team: Team | None) -> bool | None:
    if objection.code == "star_unwilling" and team and team.team_list == "Halfling":
        return True
    return None
