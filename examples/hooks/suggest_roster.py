"""A suggested roster has one re-roll at most, and leaves the gold that this saves to its coach."""

from commish import Plugin, TeamFile, hookimpl
from tabletop_common import REROLLS

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def suggest_roster(roster: TeamFile) -> None:
    if roster.buy.get(REROLLS, 0) > 1:
        roster.buy[REROLLS] = 1
