"""Hiring a star for good brings a team a point of fan factor."""

from commish import Context, Player, Plugin, Team, hookimpl
from tabletop_common import STAR, change_fan_factor

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def signed(ctx: Context, team: Team, player: Player, why: str) -> None:
    if why == "hired" and STAR in player.tags:
        change_fan_factor(ctx, team, 1, f"signing {player.name}")
