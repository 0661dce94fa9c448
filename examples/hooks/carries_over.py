"""No gold is kept from one season to the next, and `season next` says so."""

from commish import Context, hookimpl


@hookimpl
def season_ended(ctx: Context) -> None:
    for team in ctx.league.teams():
        ctx.pay(team.treasury, "the season's end", by=team)
    ctx.say("Expires: every treasury.")


@hookimpl
def carries_over() -> str:
    return "all that they have but their gold"
