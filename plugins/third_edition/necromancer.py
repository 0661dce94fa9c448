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
    Step,
    Team,
    TeamRef,
    View,
    hire,
    hookimpl,
    may_buy,
)
from tabletop_common import NECROMANCER, Casualty, may_pass_between
from third_edition.cards.staff import Struck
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
        if _raise(ctx, team, self.slain, self.ask):
            tell_rating(ctx, team)


def _raise(ctx: Context, team: Team, slain: list[str], ask: bool) -> bool:
    zombie = _zombie(ctx, team)
    if zombie is None:
        ctx.say(f"{team} have no room for another Zombie.")
        return False
    options, prompt = [*slain, None], "Whom does the Necromancer raise?"
    name = ctx.ask("zombie", prompt, options, team) if ask else options[0]
    ctx.say(f"The Necromancer of {team} {f'raises {name}' if name else 'lets the dead lie'}.")
    if name:
        hire(ctx, Purchase(team, zombie), price=0, name=name)
    return bool(name)


def raise_as_reported(ctx: Context, match: Match) -> None:
    """A Zombie that the report tells of takes his place before anybody is bought."""
    for team in match.teams:
        slain = match.side(team).state(Graveyard).names
        if slain and _rises_at_once(ctx, match, team):
            _raise(ctx, team, slain, ask=False)


def _rises_at_once(view: View, match: Match, team: Team) -> bool:
    raised = match.report_of(team).keys(NecromancerKeys).raise_zombie
    return bool(raised) and not view.rules.predate("0.3.0")


@hookimpl
def steps() -> Step:
    return Step("post_match", "zombie", raise_as_reported, before="late_cards", gives_way=True)


@hookimpl
def keys() -> Keys:
    return Keys("report.team", NecromancerKeys)


@hookimpl
def commands() -> type[Action]:
    return RaiseZombie


@hookimpl
def injured(ctx: Context, match: Match, casualty: Casualty) -> None:
    if not (any(injury.dead for injury in casualty.injuries) and human_sized(casualty.player)):
        return
    opponent = match.opponent(casualty.team)
    side = match.side(opponent)
    attended = match.has(opponent, NECROMANCER) or NECROMANCER in side.state(Struck).staff
    if attended and may_pass_between(ctx, casualty.team, opponent):
        side.state(Graveyard).names.append(casualty.player.name)


@hookimpl
def match_finished(ctx: Context, match: Match) -> None:
    for team in match.teams:
        slain, report = match.side(team).state(Graveyard).names, match.report_of(team)
        raised = report.keys(NecromancerKeys).raise_zombie
        if slain and raised is not False and not _rises_at_once(ctx, match, team):
            ctx.follow_up(team, RaiseZombie(team.id, list(slain), ask=raised is None))
        elif raised and not slain:
            message = f"{team} had no Necromancer, or no human-sized victim whom it may raise."
            ctx.refuse(
                "nobody_to_raise", message, "Take `raise_zombie` out.", report.where, waivable=False
            )
