"""In place of a Star Player roll, a player may recover from his oldest injury."""

from commish import Advance, Context, Player, Plugin, Team, hookimpl, record_advance
from tabletop_common import heal

PLUGIN = Plugin(needs=("third_edition",))


@hookimpl
def advance(ctx: Context, team: Team, player: Player) -> bool | None:
    if not player.injuries:
        return None
    injury = player.injuries[0]
    if not ctx.confirm(
        "recover", f"Does {player} give up his roll to heal: {injury}?", team, player
    ):
        return None
    heal(ctx, player, injury)
    ctx.say(f"{player} recovers: {injury}")
    record_advance(ctx, team, player, Advance(name="recovery", kind="recovery"))
    return True
