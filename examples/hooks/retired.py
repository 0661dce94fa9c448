"""A retiring team's treasury is shared equally among the other coaches' teams."""

from commish import Context, Team, hookimpl


@hookimpl
def retired(ctx: Context, team: Team) -> None:
    heirs = [other for other in ctx.league.teams() if not other.shares_coach(team)]
    if heirs and (share := team.treasury // len(heirs)):
        for heir in heirs:
            ctx.pay(share, f"a legacy from {team}", by=team, to=heir)
            ctx.say(f"{heir} inherit {ctx.money(share)}.")
