"""The champions win a pot of 1 for every 100 that the teams have paid out that season."""

from attrs import define

from commish import Competition, Context, Payment, Team, hookimpl


@define
class Takings:
    gold: int = 0


@hookimpl
def paid(ctx: Context, payment: Payment) -> None:
    if payment.amount < 0:
        ctx.league.season.state(Takings).gold -= payment.amount


@hookimpl
def competition_won(ctx: Context, competition: Competition, champion: Team) -> None:
    if not competition.name:
        pot = ctx.league.season.state(Takings).gold // 100
        ctx.pay(pot, "the pot", to=champion)
        ctx.say(f"{champion} take the pot of {ctx.money(pot)}.")
