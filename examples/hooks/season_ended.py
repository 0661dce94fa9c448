"""A team that goes a whole season without a win loses a point of fan factor."""

from commish import Context, Plugin, Season, hookimpl
from tabletop_common import change_fan_factor

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def season_ended(ctx: Context, season: Season) -> None:
    winners = {result.winner for result in ctx.league.results(season)}
    for team in ctx.league.teams():
        if team.id not in winners:
            change_fan_factor(ctx, team, -1, "A season without a win")
