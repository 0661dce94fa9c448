"""A player who is sold or swapped misses his new team's next match. One who is lent does not."""

from commish import Context, Trade, hookimpl


@hookimpl
def traded(ctx: Context, trade: Trade) -> None:
    if not trade.loan:
        for player in (*trade.players[0], *trade.players[1]):
            player.rule_out("learning the plays")
            ctx.say(f"{player.name} needs a match to learn the plays.")
