"""When a Free Agent signs in Jaded, the league pays his old team a tenth of his price."""

from commish import Context, Player, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("jaded_pbbl",))


@hookimpl
def free_agent_signed(ctx: Context, player: Player, old_team: Team, price: int) -> None:
    ctx.pay(price // 10, f"training {player.name}", to=old_team)
    ctx.say(f"{old_team} are paid {ctx.money(price // 10)} for training {player.name}.")
