"""Invariants: what must hold whatever route the league took."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.view import View
    from commish.errors import Objection
    from commish.model.teams import Team


@hookspec(combine="objections")
def invariants(view: View) -> Some[Objection]:
    """What should always be true of the league, and is not. No action is refused for it.

    `rules check` and `commish.testing` ask. Use the code of the check that should have prevented
    it, so that whatever waives the one excuses the other.
    """


@hookspec(combine="objections")
def team_invariants(view: View, team: Team) -> Some[Objection]:
    """As `invariants`, for each active team."""
