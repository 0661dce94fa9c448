"""Set-up: what a plugin brings to a league. Each is called once, when first needed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from commish.hooks import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.actions import Action, Adjustment, Keys, Query
    from commish.engine.rules import Rules
    from commish.engine.steps import DropStep, Step
    from commish.engine.tables import Table
    from commish.engine.view import View
    from commish.model.catalogue import Terms
    from commish.model.errors import Objection
    from commish.model.teams import Team


@hookspec
def terms(rules: Rules) -> Terms | None:
    """The game's words for money, score, experience, value and rating. Last wins."""


@hookspec
def tables(rules: Rules) -> Some[Table[Any]]:
    """The plugin's tables. Collected; a later table replaces an earlier one of its name."""


@hookspec
def steps(rules: Rules) -> Some[Step | DropStep]:
    """Steps to add to a sequence, replace in it or drop from it. Collected."""


@hookspec
def commands(rules: Rules) -> Some[type[Action] | type[Query]]:
    """The plugin's actions, follow-ups and queries. Collected; no two may share a name."""


@hookspec
def keys(rules: Rules) -> Some[Keys]:
    """Keys that the plugin adds to a file, or options that it adds to a command. Collected."""


@hookspec
def adjustments(rules: Rules) -> Some[Adjustment]:
    """What else `adjust` can set. Collected; a later one replaces an earlier one of its key."""


@hookspec
def check_rules(rules: Rules) -> Some[Objection]:
    """Why the league's rules cannot work. Called by `init` and `rules check`. Collected."""


@hookspec
def waive(view: View, objection: Objection, team: Team | None) -> bool | None:
    """True to set aside an objection raised by any check. Called for each one. Last wins.

    `team` is the team that was being checked, or None if the check was of a match or season.
    """
