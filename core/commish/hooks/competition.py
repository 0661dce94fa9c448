"""Competition: the table, the play-offs and the turn of the season."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.actions import TieBreak
    from commish.engine.context import Context
    from commish.engine.rules import Rules
    from commish.engine.view import View
    from commish.model.errors import Objection
    from commish.model.lines import Line, Lines
    from commish.model.matches import Match, Result, Showing
    from commish.model.seasons import Season, Standing
    from commish.model.teams import Team


@hookspec
def league_points(view: View, lines: Lines, result: Result, side: Showing) -> Some[Line]:
    """A team's points for one regular-season result, whenever the table is made. Summed.

    The first line is the league's own `[standings]` figure, coded by the outcome.
    """


@hookspec
def revise_standing(view: View, standing: Standing) -> None:
    """Change a row of the table after it is added up and before it is ranked. Told."""


@hookspec
def tie_breaks(rules: Rules) -> Some[TieBreak]:
    """Ways to rank teams that `[standings]` can name. Collected."""


@hookspec
def trophies(view: View) -> Some[str]:
    """What `season playoffs` can be played for; the first is the default. Collected."""


@hookspec
def check_schedule(view: View, legs: int) -> Some[Objection]:
    """Before a round robin is drawn. Objections."""


@hookspec
def check_pairing(view: View, team: Team, opponent: Team) -> Some[Objection]:
    """For each pair in a round robin: one with an objection is left out. Objections."""


@hookspec
def check_playoffs(view: View, seeds: list[Team]) -> Some[Objection]:
    """Before the play-offs are drawn. Objections."""


@hookspec
def crowned(ctx: Context, season: Season, champion: Team, final: Match) -> None:
    """After the final. Told."""


@hookspec
def season_started(ctx: Context, season: Season) -> None:
    """In `season next`, once the new season is open. The first season has no such moment. Told."""


@hookspec
def season_ended(ctx: Context, season: Season) -> None:
    """In `season next`, before the new season opens: expire things, and say so. Told."""
