"""Masters of Undeath and Plague Ridden: a dead opponent rises as a lineman."""

from attrs import Factory, define

import tabletop_common as tabletop
from bb2025.getting_even import blame_for
from bb2025.journeymen import INFECTED, RAISED, choose_lineman, lend
from bb2025.lists import has_rule, linemen
from commish import Context, Match, Player, Position, Team, View
from tabletop_common import Casualty


@define
class Graves:
    risen: dict[str, str] = Factory(dict)
    """The id of the corpse that each rule has claimed. Each claims one a match."""


def _for_the_masters(view: View, casualty: Casualty, team: Team) -> bool:
    player = casualty.player
    small = player.stats["st"] <= 4 and "Stunty" not in player.skills
    return small and has_rule(view, team, "Masters of Undeath")


def _for_the_plague(view: View, casualty: Casualty, team: Team) -> bool:
    player, blame = casualty.player, blame_for(view, casualty)
    if tabletop.BIG_GUY in player.tags or {"Decay", "Regeneration", "Stunty"} & set(player.skills):
        return False
    blocked = blame.cause == "block" and bool(blame.culprit)
    return blocked and "Plague Ridden" in view.league.player(team, blame.culprit).skills


def raise_dead(ctx: Context, casualty: Casualty) -> None:
    """Masters of Undeath and Plague Ridden may each make a lineman of one dead opponent."""
    match, corpse = casualty.match, casualty.player
    team = match.opponent(casualty.team)
    if not any(injury.dead for injury in casualty.injuries):
        return
    risen = match.side(team).state(Graves).risen
    for rule, tag, claims in (
        ("Masters of Undeath", RAISED, _for_the_masters),
        ("Plague Ridden", INFECTED, _for_the_plague),
    ):
        if rule not in risen and corpse.id not in risen.values() and claims(ctx, casualty, team):
            risen[rule] = corpse.id
            if match.report is None:
                player = lend(ctx, match, team, choose_lineman(ctx, team, "risen lineman"), [tag])
                match.side(team).field(player)
                ctx.say(f"{rule}: {corpse.name} rises as {player} of {team}.")
            else:
                # His kind waits until he is signed, so that the choice does not hold up the result.
                player = lend(ctx, match, team, linemen(ctx, team)[0], [tag])
                ctx.say(f"{rule}: {corpse.name} rises as #{player.number}, a lineman of {team}.")


def kind_is_open(match: Match, team: Team, player: Player) -> bool:
    """Whether he rose too late to play, so that nobody has chosen his position yet."""
    risen = RAISED in player.tags or INFECTED in player.tags
    return risen and player.id not in match.side(team).lineup


def rise_as(player: Player, position: Position) -> None:
    player.position, player.name = position.name, f"{position.name} {player.number}"
    player.cost = position.cost
    player.stats, player.skills = dict(position.stats), list(position.skills)


def raise_at_once(ctx: Context, casualty: Casualty) -> None:
    """While the match is being played, one who is raised goes straight to the reserves."""
    if casualty.match.report is None:
        raise_dead(ctx, casualty)
