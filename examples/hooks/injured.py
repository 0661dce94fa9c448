"""The league's insurers pay a team half the price of a player of its own who is killed."""

from commish import Context, Plugin, hookimpl
from tabletop_common import Casualty

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def injured(ctx: Context, casualty: Casualty) -> None:
    player = casualty.player
    if not player.temporary and any(injury.dead for injury in casualty.injuries):
        ctx.pay(player.cost // 2, f"insurance on {player.name}", to=casualty.team)
        ctx.say(f"The insurers pay {ctx.money(player.cost // 2)} for {player}.")
