"""As a season opens, the league tops up every treasury to 100,000."""

from commish import Context, hookimpl


@hookimpl
def season_started(ctx: Context) -> None:
    for team in ctx.league.teams():
        if (grant := 100_000 - team.treasury) > 0:
            ctx.pay(grant, "the new season's grant", to=team)
            ctx.say(f"{team} are granted {ctx.money(grant)}.")
