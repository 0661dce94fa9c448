"""In a friendly, `match casualty` rolls nothing: the player only sits out the rest of it."""

from commish import Context, Match, Player, hookimpl


@hookimpl
def casualty(ctx: Context, match: Match, player: Player) -> bool | None:
    if match.stage != "friendly":
        return None
    ctx.say(f"{player} limps off, and will be fit for the next match.")
    return True
