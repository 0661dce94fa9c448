"""The injury tables, the apothecary, and raising the dead."""

from collections.abc import Iterator

from attrs import Factory, define, frozen

import tabletop_common as tabletop
from commish import (
    Action,
    Context,
    Keys,
    Match,
    Player,
    Position,
    Purchase,
    Rules,
    Ruling,
    Table,
    Team,
    TeamRef,
    View,
    hire,
    hookimpl,
    may_buy,
)
from tabletop_common import NECROMANCER, Casualty, Injury
from third_edition.options import Options
from third_edition.post_match import tell_rating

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


@frozen(kw_only=True)
class NecromancerKeys:
    raise_zombie: bool | None = None
    """Whether an Undead team raised an opponent whom it killed."""


@define
class Graveyard:
    """Whom one side's Necromancer could raise."""

    names: list[str] = Factory(list)


def human_sized(player: Player) -> bool:
    return "large" not in player.tags and "Stunty" not in player.skills


def _zombie(view: View, team: Team) -> Position | None:
    """The position, if the team has room for one."""
    zombie = next((p for p in view.positions(team) if p.name == "Zombie"), None)
    return zombie if zombie and may_buy(view, Purchase(team, zombie), price=0) else None


@define
class RaiseZombie(Action):
    """Raise a slain opponent as a Zombie."""

    command = "raise zombie"
    hidden = True

    team: TeamRef
    slain: list[str]
    ask: bool

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        zombie = _zombie(ctx, team)
        if zombie is None:
            ctx.say(f"{team} have no room for another Zombie.")
            return
        options: list[str | None] = [*self.slain, None]
        name = (
            ctx.ask("zombie", "Whom does the Necromancer raise?", options, team)
            if self.ask
            else self.slain[0]
        )
        ctx.say(f"The Necromancer of {team} {f'raises {name}' if name else 'lets the dead lie'}.")
        if name:
            hire(ctx, Purchase(team, zombie), price=0, name=name)
            tell_rating(ctx, team)


@hookimpl
def keys() -> Keys:
    return Keys("report.team", NecromancerKeys)


@hookimpl
def commands() -> type[Action]:
    return RaiseZombie


@hookimpl
def injuries(rules: Rules) -> Iterator[Injury]:
    yield from rules.rows(CASUALTY)
    yield from rules.rows(SERIOUS_INJURY)


@hookimpl
def roll_injury(ctx: Context, casualty: Casualty) -> list[Injury]:
    player, who = casualty.player, f"{casualty.player} of {casualty.team}"
    injury = (
        casualty.injuries[0]
        if casualty.injuries
        else ctx.table(CASUALTY, player, title=f"Casualty, {who}")
    )
    if injury.unfinished:
        injury = ctx.table(SERIOUS_INJURY, player, title=f"Serious injury, {who}")
    return [injury]


@hookimpl
def injured(match: Match, casualty: Casualty) -> None:
    opponent = match.opponent(casualty.team)
    slain = any(injury.dead for injury in casualty.injuries)
    if slain and match.has(opponent, NECROMANCER) and human_sized(casualty.player):
        match.side(opponent).state(Graveyard).names.append(casualty.player.name)


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    for team in match.teams:
        slain = match.side(team).state(Graveyard).names
        raised = match.report_of(team).keys(NecromancerKeys).raise_zombie
        if slain and raised is not False:
            ctx.follow_up(team, RaiseZombie(team.id, list(slain), ask=raised is None))
        elif raised:
            message = (
                f"{team} had no Necromancer, or no human-sized victim. Take `raise_zombie` out."
            )
            ctx.refuse("nobody_to_raise", f"{match.report_of(team).where}: {message}")


@hookimpl
def reference(view: View) -> Iterator[Ruling]:
    needs = view.options(Options).apothecary_on
    yield Ruling("Apothecary", f"Once a match, he cures any casualty on {needs}+.", "unverified")
    yield Ruling(
        "Niggling injuries", "Each is a D6 before every match, and any 1 keeps him out of it."
    )
    yield Ruling("Overtime", "A level game goes to sudden death.", "unverified")
