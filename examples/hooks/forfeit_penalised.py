"""A team that the 2001 house rules penalise for a forfeit is also fined a tenth of its gold."""

from commish import Context, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("tabletop_common", "house_rules_2001"))


@hookimpl
def forfeit_penalised(ctx: Context, team: Team) -> None:
    fine = team.treasury // 10
    ctx.pay(fine, "a fine for a forfeit", by=team)
    ctx.say(f"{team} are fined {ctx.money(fine)}.")
