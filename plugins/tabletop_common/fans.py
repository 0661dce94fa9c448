"""Fan factor, or whatever the base calls it."""

from collections.abc import Iterator

from commish import Context, Item, Lines, Match, Objection, Purchase, Team, View, caveat, hookimpl
from tabletop_common import hooks
from tabletop_common.editions import edition_of
from tabletop_common.options import TabletopOptions


def fans_of(view: View, team: Team) -> int:
    return team.has(edition_of(view.rules).fans)


def change_fan_factor(ctx: Context, team: Team, change: int, why: str) -> None:
    """Move a team's fan factor, no lower than the floor, and tell it."""
    old, edition = fans_of(ctx, team), edition_of(ctx.rules)
    options = ctx.options(TabletopOptions)
    low, high = min(old, options.min_fan_factor), max(old, options.max_fan_factor)
    new = team.assets[edition.fans] = min(max(old + change, low), high)
    moved = f"stays at {old}" if new == old else f"{'rises' if new > old else 'falls'} to {new}"
    ctx.say(f"{why}: {edition.fans_name} of {team} {moved}")


def fan_factor_modifiers(view: View, match: Match, team: Team) -> Lines:
    return view.call(hooks.fan_factor_modifier, match, team)


@hookimpl(codes=["fan_factor_not_for_sale"])
def check_purchase(view: View, purchase: Purchase) -> Iterator[Objection]:
    what, edition = purchase.what, edition_of(view.rules)
    if isinstance(what, Item) and what.key == edition.fans and not purchase.founding:
        mark = caveat(view.options(TabletopOptions).fan_factor_source)
        message = f"Only a new team can buy {edition.fans_name}.{mark}"
        yield Objection("fan_factor_not_for_sale", message)


@hookimpl(codes=["starting_fan_factor"])
def check_roster(view: View, team: Team) -> Iterator[Objection]:
    options, edition = view.options(TabletopOptions), edition_of(view.rules)
    low, high, has = options.min_fan_factor, options.max_starting_fan_factor, fans_of(view, team)
    if not low <= has <= high:
        message = f"A new team has {edition.some_fans} of {low} to {high}, and {team} has {has}."
        free = f" It counts those beyond the free {low}." if edition.free_fans else ""
        fix = f"Set {edition.fans} under `buy`.{free}{caveat(options.fan_factor_source)}"
        yield Objection("starting_fan_factor", message, fix=fix)
