"""The injury tables and the apothecary."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Rules, Ruling, Table, View, hookimpl
from tabletop_common import Casualty, Injury
from third_edition.options import Options

CASUALTY = Table("casualty", Injury, "how badly a casualty is hurt")
SERIOUS_INJURY = Table("serious_injury", Injury, "what a serious injury is")


def use_apothecary(ctx: Context, casualty: Casualty) -> None:
    """Once a match, the apothecary may try to cure a casualty."""
    if not tabletop.call_apothecary(ctx, casualty):
        return
    if casualty.told.apothecary in ("cured", "failed"):
        cured, how = casualty.told.apothecary == "cured", "Apothecary, as reported"
    else:
        needed = ctx.options(Options).apothecary_on
        roll = ctx.roll("D6", "apothecary", casualty.player)
        cured, how = roll >= needed, f"Apothecary, on {needed}+ [unverified]: {roll.told}"
    ctx.say(f"{how}, {casualty.player} is {'cured' if cured else 'past his help'}")
    casualty.injuries = [] if cured else casualty.injuries


@hookimpl
def injuries(rules: Rules) -> Iterator[Injury]:
    yield from rules.rows(CASUALTY)
    yield from rules.rows(SERIOUS_INJURY)


@hookimpl
def roll_injury(ctx: Context, casualty: Casualty) -> list[Injury]:
    player, who = casualty.player, f"{casualty.player} of {casualty.team}"
    if casualty.injuries:
        injury = casualty.injuries[0]
    else:
        injury = ctx.table(CASUALTY, player, title=f"Casualty, {who}")
    if injury.unfinished:
        injury = ctx.table(SERIOUS_INJURY, player, title=f"Serious injury, {who}")
    return [injury]


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    needs = view.options(Options).apothecary_on
    yield Ruling("Apothecary", f"Once a match, he cures any casualty on {needs}+.", "unverified")
    yield Ruling(
        "Niggling injuries", "Each is a D6 before every match, and any 1 keeps him out of it."
    )
    yield Ruling("Overtime", "A level game goes to sudden death.", "unverified")
