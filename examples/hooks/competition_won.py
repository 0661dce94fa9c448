"""The winners of any competition collect 5,000 for each team that entered it."""

from commish import Competition, Context, Team, hookimpl


@hookimpl
def competition_won(ctx: Context, competition: Competition, champion: Team) -> None:
    purse = 5_000 * len(competition.teams)
    ctx.pay(purse, "the champions' purse", to=champion)
    ctx.say(f"{champion} collect a purse of {ctx.money(purse)}.")
