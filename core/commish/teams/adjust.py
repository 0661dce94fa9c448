"""`adjust`: the commissioner's hand, on the record."""

from typing import Annotated, Any

from attrs import define

from commish.engine.actions import Action, Adjustment
from commish.engine.context import Context, execution_of
from commish.errors import Refused, refusal
from commish.formats.fields import Argument, Flag, PlayerRef, TeamRef
from commish.formats.words import fold, nearest, tidy_reason
from commish.model.teams import Player, Team
from commish.teams.adjustments import adjustments_for
from commish.teams.advancement import mention_advance


@define
class Adjust(Action):
    """Set a figure by hand. No rule is checked, and the journal keeps the reason.

    A team has treasury, debt, points, name, coach and each of its assets. A player has name, number,
    experience, skills, advances, misses and each of his characteristics. Rule sets add more: a
    wrong key lists them all. 5 sets a number, and +5 or -5 changes it; A,B sets a list, and +A,-B
    changes it.
    """

    command = "adjust"
    example = '"Ashford Anvils" treasury=+20k points=-1 --why "painted team; late report"'

    team: TeamRef
    changes: Annotated[list[str], Argument("KEY=VALUE")]
    why: Annotated[str, Flag("--why")]
    """The reason, for the journal."""
    player: PlayerRef | None = None
    """The shirt number of the player to adjust."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        player = None if self.player is None else team.player(self.player)
        self.why = tidy_reason(self.why)
        if not self.why or not self.changes:
            raise refusal("bad_request", "Give at least one KEY=VALUE, and a reason with --why.")
        known = adjustments_for(ctx, team, player)
        ctx.heading(
            f"The commissioner adjusts {f'{player} of ' if player else ''}{team}: {self.why}"
        )
        with ctx.gathering():
            for change in self.changes:
                try:
                    self._apply(ctx, team, player, known, change)
                except Refused as refused:
                    ctx.require(refused.reasons, change)
        team.players.sort(key=lambda one: one.number)
        if player:
            mention_advance(ctx, team, player)
        ctx.suggest("team show", team=team.name)
        return {"team": team.name, "treasury": team.treasury}

    @staticmethod
    def _apply(
        ctx: Context,
        team: Team,
        player: Player | None,
        known: dict[str, tuple[str, Adjustment]],
        change: str,
    ) -> None:
        key, equals, value = (part.strip() for part in change.partition("="))
        if not equals:
            raise refusal("bad_value", "Write it as KEY=VALUE.")
        if key.endswith(("+", "-")):
            key, value = key[:-1], key[-1] + value
        found = next((both for name, both in known.items() if fold(name) == fold(key)), None)
        if found is None:
            other = "Leave out --player for a team's." if player else "Add --player for a player's."
            near = f'Did you mean "{meant}"? ' if (meant := nearest(key, known)) else ""
            raise refusal("unknown_key", f"{near}The keys here are {', '.join(known)}. {other}")
        plugin, adjustment = found
        told = execution_of(ctx).acting(plugin, adjustment.apply, ctx, team, player, value)
        ctx.say(f"{adjustment.key}: {told or value}")
