"""A cheerleader who is hit during a match leaps clear on a D6 roll of 4 or more."""

from commish import Context, Plugin, Team, hookimpl
from tabletop_common import CHEERLEADERS

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def save_staff(ctx: Context, team: Team, item: str) -> bool | None:
    if item != CHEERLEADERS:
        return None
    roll = ctx.roll("D6", "leap clear", team)
    ctx.say(f"Leaping clear, on 4+: {roll.told}")
    return True if roll >= 4 else None  # None leaves it to any other rule
