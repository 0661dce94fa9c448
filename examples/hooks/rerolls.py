"""A team with three assistant coaches has an extra re-roll in each half."""

from commish import Line, Match, Plugin, Team, hookimpl
from tabletop_common import ASSISTANT_COACHES

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["well_drilled"])
def rerolls(match: Match, team: Team) -> Line | None:
    return Line("well drilled", 1) if match.has(team, ASSISTANT_COACHES) >= 3 else None
