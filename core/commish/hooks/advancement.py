"""Advancement: experience, and what it buys."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.context import Context
    from commish.engine.view import View
    from commish.errors import Objection
    from commish.model.catalogue import Advance
    from commish.model.lines import Line, Lines
    from commish.model.matches import Match
    from commish.model.teams import Player, Team


@hookspec(combine="summed")
def experience(ctx: Context, lines: Lines, match: Match, team: Team, player: Player) -> Some[Line]:
    """What a player earns from a match, in the base's 'experience' step."""


@hookspec(combine="last wins")
def advance_due(view: View, team: Team, player: Player) -> bool | None:
    """Whether a player has an improvement to take. Asked until he has none.

    A base counts `player.granted` as well as what he has earned.
    """


@hookspec(combine="last wins")
def advance(ctx: Context, team: Team, player: Player) -> bool | None:
    """Take one improvement that is due, in his team's follow-up, and return True.

    Each base keeps its own count of what is due and paid for, so a rule that does this in its place
    suits one base only. To narrow the choice on any base, use `check_advance`.
    """


@hookspec(combine="objections")
def check_advance(view: View, team: Team, player: Player, advance: Advance) -> Some[Objection]:
    """For each thing that he could take: one with an objection is not offered, or is refused.

    It cannot roll. For a choice that is drawn at random, draw beforehand and keep it in his state.
    """


@hookspec(combine="told")
def advanced(ctx: Context, team: Team, player: Player, advance: Advance) -> None:
    """After a player has taken an improvement."""
