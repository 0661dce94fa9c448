"""Fan factor."""

from collections.abc import Iterator

from commish import Context, Item, Lines, Match, Objection, Purchase, Team, View, caveat, hookimpl
from tabletop_common import hooks
from tabletop_common.options import TabletopOptions

FAN_FACTOR = "fan_factor"


def change_fan_factor(ctx: Context, team: Team, change: int, why: str) -> None:
    """Move a team's fan factor, no lower than the floor, and tell it."""
    old = team.has(FAN_FACTOR)
    options = ctx.options(TabletopOptions)
    low, high = min(old, options.min_fan_factor), max(old, options.max_fan_factor)
    new = team.assets[FAN_FACTOR] = min(max(old + change, low), high)
    moved = f"stays at {old}" if new == old else f"{'rises' if new > old else 'falls'} to {new}"
    ctx.say(f"{why}: fan factor of {team} {moved}")


def fan_factor_modifiers(view: View, match: Match, team: Team) -> Lines:
    return view.call(hooks.fan_factor_modifier, match, team)


@hookimpl(codes=["fan_factor_not_for_sale"])
def check_purchase(view: View, purchase: Purchase) -> Iterator[Objection]:
    what = purchase.what
    if isinstance(what, Item) and what.key == FAN_FACTOR and not purchase.founding:
        mark = caveat(view.options(TabletopOptions).fan_factor_source)
        yield Objection("fan_factor_not_for_sale", f"Only a new team can buy fan factor.{mark}")


@hookimpl(codes=["starting_fan_factor"])
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    options = view.options(TabletopOptions)
    low, high, has = options.min_fan_factor, options.max_starting_fan_factor, team.has(FAN_FACTOR)
    if not low <= has <= high:
        message = f"A new team has a fan factor of {low} to {high}, and {team} has {has}."
        fix = f"Set fan_factor under `buy`.{caveat(options.fan_factor_source)}"
        yield Objection("starting_fan_factor", message, fix=fix)
