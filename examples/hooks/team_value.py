"""Cheerleaders and assistant coaches do not count in a team's value."""

from commish import Lines, Plugin, hookimpl
from tabletop_common import ASSISTANT_COACHES, CHEERLEADERS

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def team_value(lines: Lines) -> None:
    lines.drop(ASSISTANT_COACHES, CHEERLEADERS)
