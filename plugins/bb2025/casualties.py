"""A casualty: Regeneration, the D16, the apothecary and the lasting injury."""

from collections.abc import Iterator

from attrs import Factory, define

import tabletop_common as tabletop
from bb2025.getting_even import get_even
from bb2025.pre_match import is_friendly
from bb2025.raising import raise_dead
from bb2025.retirement import note_lasting_injury
from bb2025.wares import induced
from commish import Context, Match, Rules, Table, hookimpl
from tabletop_common import Casualty, Injury, hooks

CASUALTY = Table("casualty", Injury, "how badly a casualty is hurt")
LASTING_INJURY = Table("lasting_injury", Injury, "which characteristic a lasting injury costs")
ROLL = "roll"


@define
class Mortuary:
    used: list[str] = Factory(list)
    """The inducements that have re-rolled a Regeneration roll."""


def _named(casualty: Casualty) -> bool:
    return casualty.told.injury.strip().lower() not in ("", ROLL)


def _second_chance(ctx: Context, casualty: Casualty) -> bool:
    """Whether a Mortuary Assistant or a Plague Doctor is used. If so, he is spent."""
    match, team, player = casualty.match, casualty.team, casualty.player
    side = match.side(team)
    for row, number in induced(ctx, match, team):
        doctor, used = row.gives == tabletop.APOTHECARY, side.state(Mortuary).used
        if not row.regeneration or used.count(row.name) >= number:
            continue
        if doctor and tabletop.apothecaries_left(match, team) < 1:
            continue
        prompt = f"Use the {row.name} to roll again for {player}?"
        if ctx.confirm("roll regeneration again", prompt, team, player, default=True):
            used.append(row.name)
            side.state(tabletop.Infirmary).apothecaries_used += int(doctor)
            return True
    return False


def _regenerates(ctx: Context, casualty: Casualty) -> bool:
    player = casualty.player
    needed = tabletop.regeneration_needs(ctx, casualty.match, casualty.team, player)
    roll = ctx.roll("D6", "regenerate", player)
    verdict = "whole again" if roll >= needed else "fails"
    ctx.say(f"Regeneration of {player}, on {needed}+: {roll.told}, {verdict}")
    return roll >= needed


def regenerate(ctx: Context, casualty: Casualty) -> None:
    """Regeneration comes first, and if it works there is no casualty roll."""
    told, player = casualty.told.regenerate, casualty.player
    if not tabletop.regenerates(player) or told in (False, "no"):
        return
    if told in (True, "yes"):
        ctx.say(f"{player} regenerates, as reported")
        casualty.regenerated = True
    elif told == ROLL or not _named(casualty):  # a named result means that he has failed already
        casualty.regenerated = _regenerates(ctx, casualty) or (
            _second_chance(ctx, casualty) and _regenerates(ctx, casualty)
        )
        casualty.failed_to_regenerate = not casualty.regenerated


def _roll_casualty(ctx: Context, casualty: Casualty, title: str) -> Injury:
    player = casualty.player
    modifier = tabletop.niggles(ctx, player) + ("Decay" in player.skills)
    return ctx.table(CASUALTY, player, modifier, f"{title}, {player} of {casualty.team}")


def find_injury(ctx: Context, casualty: Casualty) -> None:
    """The casualty is rolled, unless it was named. In a friendly he is only Badly Hurt."""
    if casualty.regenerated:
        return
    if is_friendly(casualty.match):
        casualty.spare(ctx, "it is a friendly")
    elif _named(casualty):
        casualty.injuries = [tabletop.injury_called(ctx, casualty.told.injury)]
        ctx.say(f"Casualty, {casualty.player} of {casualty.team}: {casualty.injuries[0].name}")
    else:
        rolled = ctx.call(hooks.roll_injury, casualty)
        casualty.injuries, casualty.settled = rolled or [], False


def _gravity(injury: Injury) -> tuple[bool, ...]:
    return injury.dead, injury.unfinished or bool(injury.lowers), injury.niggling, injury.misses > 0


def use_apothecary(ctx: Context, casualty: Casualty) -> None:
    """An apothecary gives a second roll, and the coach keeps either. Badly Hurt then plays on."""
    if not tabletop.call_apothecary(ctx, casualty):
        return
    player, injury, told = casualty.player, casualty.injuries[0], casualty.told.apothecary
    if told == "failed":
        ctx.say(f"Apothecary, as reported: {injury.name} stands")
        return
    if told != "cured" and any(_gravity(injury)):
        second = _roll_casualty(ctx, casualty, "Apothecary's roll")
        both = sorted({one.name: one for one in (injury, second)}.values(), key=_gravity)
        injury = ctx.ask("result kept", f"Which does {player} suffer?", both, casualty.team, player)
    if told == "cured" or not any(_gravity(injury)):
        ctx.say(f"The apothecary sends {player} back to the reserves.")
        casualty.injuries = []
    else:
        casualty.injuries = [injury]


def roll_lasting_injury(ctx: Context, casualty: Casualty) -> None:
    """A Lasting Injury is rolled for once the apothecary has done what he can."""
    player, title = casualty.player, f"Lasting Injury, {casualty.player} of {casualty.team}"
    casualty.injuries = [
        ctx.table(LASTING_INJURY, player, title=title) if injury.unfinished else injury
        for injury in casualty.injuries
    ]


def _drop_unfelt(ctx: Context, casualty: Casualty) -> None:
    """A loss that would pass the limit leaves only the missed game."""
    for injury in casualty.injuries:
        if injury.name in tabletop.unfelt_injuries(casualty.player):
            tabletop.heal(ctx, casualty.player, injury.name)
        elif injury.lowers:
            note_lasting_injury(casualty)


@hookimpl
def injuries(rules: Rules) -> Iterator[Injury]:
    yield from rules.rows(CASUALTY)
    yield from rules.rows(LASTING_INJURY)


@hookimpl
def roll_injury(ctx: Context, casualty: Casualty) -> list[Injury]:
    return [_roll_casualty(ctx, casualty, "Casualty")]


@hookimpl
def injured(ctx: Context, match: Match, casualty: Casualty) -> None:
    raise_dead(ctx, casualty)
    get_even(ctx, casualty)
    player = casualty.player
    if tabletop.STAR not in player.tags:
        _drop_unfelt(ctx, casualty)
    elif any(injury.misses or injury.lasting for injury in casualty.injuries):
        for name in list(player.injuries):
            tabletop.heal(ctx, player, name)
        casualty.injuries, player.misses, player.out_for = [], 0, ""
        ctx.say(f"But {player.name} is a star, and his injuries end with the match.")
