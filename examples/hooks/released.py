"""When a player dies, the league's insurance pays his team half of his list price."""

from commish import Context, Player, Team, hookimpl


@hookimpl
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    if why == "dead" and not player.temporary:
        ctx.pay(player.cost // 2, f"insurance for {player.name}", to=team)
        ctx.say(f"The insurers pay {team} {ctx.money(player.cost // 2)} for {player.name}.")
