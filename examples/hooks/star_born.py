"""A new Star sells shirts, which earns his team D3 x 10,000."""

from commish import Context, Player, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("jaded_pbbl",))


@hookimpl
def star_born(ctx: Context, team: Team, player: Player) -> None:
    takings = 10_000 * ctx.roll("D3", "shirt sales", player)
    ctx.pay(takings, f"shirts of {player.name}", to=team)
    ctx.say(f"{team} sell {ctx.money(takings)} worth of his shirts.")
