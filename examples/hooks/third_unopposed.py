"""A team that has nobody to play for third place is paid 40,000 for the gate that it loses."""

from commish import Context, Team, hookimpl


@hookimpl
def third_unopposed(ctx: Context, team: Team) -> None:
    ctx.pay(40_000, "the lost gate", to=team)
    ctx.say(f"{team} are paid {ctx.money(40_000)} for the lost gate.")
