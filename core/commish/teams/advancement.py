"""Experience and improvements, as far as every rule set shares them."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from attrs import define

from commish.engine.actions import Action
from commish.engine.context import Context, execution_of
from commish.engine.past import Past, player_after, players_in
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.errors import refusal
from commish.formats.fields import TeamRef
from commish.hooks import advancement
from commish.model.catalogue import Advance
from commish.model.lines import Lines
from commish.model.matches import Match
from commish.model.teams import Player, Team

MOST_ADVANCES = 100


def award_experience(ctx: Context, match: Match, team: Team, player: Player) -> Lines:
    """Give a player what the `experience` hook says that he earned."""
    lines = ctx.call(advancement.experience, match, team, player)
    if earned := lines.total:
        player.experience = max(0, player.experience + earned)
        match.side(team).credit(player, "experience", earned)
    return lines


def advance_due(view: View, team: Team, player: Player) -> bool:
    return bool(view.call(advancement.advance_due, team, player))


def owe_advances(ctx: Context, team: Team) -> None:
    """Have a team take whatever improvements are due, as a follow-up."""
    if any(advance_due(ctx, team, player) for player in team.players):
        ctx.follow_up(team, Improve(team.id))


def allowed_advances(
    view: View, team: Team, player: Player, among: Sequence[Advance]
) -> list[Advance]:
    """Those to which no plugin objects."""
    if not composition_of(view.rules).registry.hook(advancement.check_advance).implementations:
        return list(among)
    return [a for a in among if not view.call(advancement.check_advance, team, player, a)]


def record_advance(ctx: Context, team: Team, player: Player, advance: Advance) -> None:
    """Note an improvement whose effect has been applied, and tell the other plugins."""
    player.advances.append(advance.name)
    ctx.call(advancement.advanced, team, player, advance)


def take_advances(ctx: Context, team: Team) -> list[int]:
    """Take every improvement that is due, here and now. Returns a shirt number for each."""
    improved, past = [], execution_of(ctx).chance.past
    for player in list(team.players):
        while player in team.players and advance_due(ctx, team, player):
            if past and _is_new(past, team, player):
                past.allowances.put_off = sorted({*past.allowances.put_off, player.id})
                ctx.follow_up(team, Improve(team.id))
                break
            improved.append(player.number)
            with past.improves(player.id) if past else nullcontext():
                taken = ctx.call(advancement.advance, team, player)
            if not taken or improved.count(player.number) > MOST_ADVANCES:
                message = f"{player} is due an improvement that no plugin's `advance` settles."
                raise refusal("plugin_error", message)
    return improved


def _is_new(past: Past, team: Team, player: Player) -> bool:
    """Whether an entry that must stand as it was has come upon an improvement that he never took."""
    now = players_in(past.latest(f"team/{team.id}")).get(player.id)
    records = (
        player_after(past, team.id, player.id),
        now or past.latest(f"former/{team.id}/{player.id}"),
    )
    then, ever = (len(one["advances"]) if one else 0 for one in records)
    if len(player.advances) < then or not past.settled:
        return False
    return player.id in past.allowances.put_off or not (
        past.checking or len(player.advances) < ever
    )


@define
class Improve(Action):
    """Take the improvements that a team's players are due. A match does this by itself."""

    command = "team improve"
    idempotent = True
    example = '"Ashford Anvils"'

    team: TeamRef

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        ctx.heading(f"Improvements: {team}")
        improved = take_advances(ctx, team)
        if not improved:
            ctx.say("Nobody is due one.")
        return {"improved": sorted(set(improved))}


def mention_advance(ctx: Context, team: Team, player: Player) -> None:
    if advance_due(ctx, team, player):
        ctx.say(f"{player} is due an improvement: now if you ask, or after the next match.")
        ctx.suggest("team improve", team=team.name)
