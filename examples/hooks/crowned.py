"""Each of the champions who scores in the final gains an improvement."""

from commish import Context, Match, Team, grant_advance, hookimpl


@hookimpl
def crowned(ctx: Context, champion: Team, final: Match) -> None:
    if not final.is_final:  # nobody was left to play it
        return
    for player in champion.players:
        if final.side(champion).tally(player, "touchdowns"):
            ctx.say(f"{player} is a hero of the final.")
            grant_advance(ctx, champion, player)
