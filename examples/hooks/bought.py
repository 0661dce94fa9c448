"""With each re-roll that a team buys after it is founded, a random player gains 1 experience."""

from commish import Context, Item, Plugin, Purchase, hookimpl, owe_advances
from tabletop_common import REROLLS, gains_experience

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def bought(ctx: Context, purchase: Purchase) -> None:
    team, item = purchase.team, purchase.what
    if purchase.founding or purchase.match or not (isinstance(item, Item) and item.key == REROLLS):
        return
    if pupils := [player for player in team.players if gains_experience(ctx, team, player)]:
        for _ in range(purchase.count):
            player = ctx.pick("training", pupils, team)
            player.experience += 1
            ctx.say(f"{player} shines in training.")
        owe_advances(ctx, team)
