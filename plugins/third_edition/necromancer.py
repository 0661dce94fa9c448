"""The Necromancer, who raises a slain opponent as a Zombie."""

from attrs import Factory, define, frozen

from commish import (
    Action,
    Context,
    Keys,
    Match,
    Player,
    Position,
    Purchase,
    Team,
    TeamRef,
    View,
    hire,
    hookimpl,
    may_buy,
)
from tabletop_common import NECROMANCER, Casualty
from third_edition.post_match import tell_rating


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
        name: str | None = self.slain[0]
        if self.ask:
            name = ctx.ask("zombie", "Whom does the Necromancer raise?", [*self.slain, None], team)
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
def injured(match: Match, casualty: Casualty) -> None:
    opponent = match.opponent(casualty.team)
    slain = any(injury.dead for injury in casualty.injuries)
    if slain and match.has(opponent, NECROMANCER) and human_sized(casualty.player):
        match.side(opponent).state(Graveyard).names.append(casualty.player.name)


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    for team in match.teams:
        slain, report = match.side(team).state(Graveyard).names, match.report_of(team)
        raised = report.keys(NecromancerKeys).raise_zombie
        if slain and raised is not False:
            ctx.follow_up(team, RaiseZombie(team.id, list(slain), ask=raised is None))
        elif raised:
            message = f"{team} had no Necromancer, or no human-sized victim."
            ctx.refuse(
                "nobody_to_raise", message, "Take `raise_zombie` out.", report.where, waivable=False
            )
