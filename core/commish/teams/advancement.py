"""Experience and improvements, as far as every rule set shares them."""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import nullcontext
from copy import copy
from typing import Any

from attrs import define

from commish.engine.actions import Action
from commish.engine.context import Context, execution_of
from commish.engine.past import Past
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.errors import CORE, refusal
from commish.formats.fields import TeamRef
from commish.hooks import advancement
from commish.model.catalogue import Advance
from commish.model.journal import Draw
from commish.model.lines import Lines
from commish.model.matches import Match
from commish.model.teams import Player, Team

MOST_ADVANCES = 100
_FURTHEST = 10_000


def award_experience(ctx: Context, match: Match, team: Team, player: Player) -> Lines:
    """Give a player what the `experience` hook says that he earned."""
    lines = ctx.call(advancement.experience, match, team, player)
    if earned := lines.total:
        player.experience = max(0, player.experience + earned)
        match.side(team).credit(player, "experience", earned)
    return lines


def advance_due(view: View, team: Team, player: Player) -> bool:
    return bool(view.call(advancement.advance_due, team, player))


def next_threshold(view: View, team: Team, player: Player) -> int | None:
    """The experience at which he is next due an improvement: his own if he is due one now, and
    None if he never will be. Where experience is spent, it is the point at which he has to spend."""
    trial = copy(player)

    def due_at(experience: int) -> bool:
        trial.experience = experience
        return advance_due(view, team, trial)

    totals = range(player.experience, player.experience + _FURTHEST)
    place = bisect_left(totals, True, key=due_at)
    return totals[place] if place < len(totals) else None


def grant_advance(ctx: Context, team: Team, player: Player) -> None:
    """Give a player an improvement on top of those that he earns. His team takes it in a follow-up,
    as the base sees fit. One who cannot improve, such as a star player, gains nothing."""
    player.granted += 1
    owe_advances(ctx, team)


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
    return [a for a in among if not view.objections_to_advance(team, player, a)]


def record_advance(ctx: Context, team: Team, player: Player, advance: Advance) -> None:
    """Note an improvement whose effect has been applied, and tell the other plugins."""
    player.advances.append(advance.name)
    ctx.call(advancement.advanced, team, player, advance)


def take_advances(ctx: Context, team: Team) -> list[int]:
    """Take every improvement that is due, here and now. Returns a shirt number for each."""
    run, improved = execution_of(ctx), []
    past = run.chance.past
    for player in list(team.players):
        while player in team.players and advance_due(ctx, team, player):
            key = run.chance.key(CORE, "improvement", player.id)
            if past and _is_new(past, key, player):
                past.allowances.put_off = sorted({*past.allowances.put_off, player.id})
                ctx.follow_up(team, Improve(team.id))
                break
            improved.append(player.number)
            run.chance.draws.append(Draw(key, "id", "improvement", player.id, ""))
            with past.improves(player.id) if past else nullcontext():
                taken = ctx.call(advancement.advance, team, player)
            if not taken or improved.count(player.number) > MOST_ADVANCES:
                message = f"{player} is due an improvement that no plugin's `advance` settles."
                raise refusal("plugin_error", message)
    return improved


def _is_new(past: Past, key: str, player: Player) -> bool:
    """Whether an entry that must stand as it was has come upon an improvement that he never took."""
    if not past.settled:
        return False
    if player.id in past.allowances.put_off:
        return key not in past.draws
    return not (past.checking or past.in_turn(key))


@define
class Improve(Action):
    """Take the improvements that a team's players are due. A match does this by itself."""

    command = "team improve"
    for_coach_of = "team"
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
