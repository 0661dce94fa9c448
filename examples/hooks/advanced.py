"""A team pays a bonus of 10,000 to each player who improves. What it cannot pay, it owes."""

from commish import Context, Player, Team, hookimpl


@hookimpl
def advanced(ctx: Context, team: Team, player: Player) -> None:
    ctx.pay(10_000, f"a bonus for {player.name}", by=team, to=player, or_owe=True)
    ctx.say(f"{player} collects a bonus of {ctx.money(10_000)}.")
