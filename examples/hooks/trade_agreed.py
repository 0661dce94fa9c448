"""With `market sell`, a team that sells its most experienced player loses a point of fan factor."""

from commish import Context, Plugin, Trade, hookimpl
from tabletop_common import change_fan_factor

PLUGIN = Plugin(needs=("tabletop_common", "house_rules_2001"))


@hookimpl
def trade_agreed(ctx: Context, trade: Trade) -> None:
    for team, leaving in zip(trade.teams, trade.players, strict=True):
        most = max((player.experience for player in team.players), default=0)
        if most and any(player.experience == most for player in leaving):
            change_fan_factor(ctx, team, -1, "selling their best player")
