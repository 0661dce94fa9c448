"""In a friendly, no injury is rolled: a casualty is only badly hurt."""

from commish import Context, Plugin, hookimpl
from tabletop_common import Casualty, Injury, injury_called

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def roll_injury(ctx: Context, casualty: Casualty) -> list[Injury] | None:
    if casualty.match.stage != "friendly":
        return None
    ctx.say(f"It is a friendly, so {casualty.player} is only badly hurt.")
    return [injury_called(ctx, "badly hurt")]
