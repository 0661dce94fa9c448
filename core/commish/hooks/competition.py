"""Competition: the table, the play-offs and the turn of the season."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.actions import TieBreak
    from commish.engine.context import Context
    from commish.engine.rules import Rules
    from commish.engine.view import View
    from commish.errors import Objection
    from commish.model.lines import Line, Lines
    from commish.model.matches import Match, Result, Showing
    from commish.model.seasons import Season, Standing
    from commish.model.teams import Team


@hookspec(combine="summed")
def league_points(view: View, lines: Lines, result: Result, side: Showing) -> Some[Line]:
    """A team's points for one regular-season result, whenever the table is made.

    The first line is the league's own `[standings]` figure, coded by the outcome.
    """


@hookspec(combine="told")
def revise_standing(view: View, standing: Standing) -> None:
    """Change a row of the table after it is added up and before it is ranked."""


@hookspec(combine="collected")
def tie_breaks(rules: Rules) -> Some[TieBreak]:
    """Ways to rank teams that `[standings]` can name."""


@hookspec(combine="collected")
def trophies(view: View) -> Some[str]:
    """What `season playoffs` can be played for; the first is the default."""


@hookspec(combine="objections")
def check_schedule(view: View, legs: int) -> Some[Objection]:
    """Before a round robin is drawn."""


@hookspec(combine="objections")
def check_pairing(view: View, team: Team, opponent: Team) -> Some[Objection]:
    """For each pair in a round robin: one with an objection is left out."""


@hookspec(combine="objections")
def check_playoffs(view: View, seeds: list[Team]) -> Some[Objection]:
    """Before the play-offs are drawn."""


@hookspec(combine="objections")
def check_closing(view: View) -> Some[Objection]:
    """Before the table is closed, by `season playoffs` or by `season next`."""


@hookspec(combine="told")
def crowned(ctx: Context, season: Season, champion: Team, final: Match) -> None:
    """After the final."""


@hookspec(combine="told")
def season_started(ctx: Context, season: Season) -> None:
    """In `season next`, once the new season is open. The first season has no such moment."""


@hookspec(combine="told")
def season_ended(ctx: Context, season: Season) -> None:
    """In `season next`, before the new season opens: expire things, and say so."""
