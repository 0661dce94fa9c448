"""Set-up: what a plugin brings to a league. Each is called once, when first needed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.actions import Action, Adjustment, Query
    from commish.engine.rules import Rules
    from commish.engine.steps import DropStep, Step
    from commish.engine.view import View
    from commish.errors import Objection
    from commish.loading.keys import Keys
    from commish.loading.tables import Table
    from commish.model.catalogue import Characteristic, Terms
    from commish.model.coaches import Coach
    from commish.model.teams import Player, Team


@hookspec(combine="last wins")
def terms(rules: Rules) -> Terms | None:
    """The game's words for money, score, experience, value and rating."""


@hookspec(combine="collected")
def characteristics(rules: Rules) -> Some[Characteristic]:
    """A player's figures in the order of a roster, if they are not all plain numbers."""


@hookspec(combine="collected")
def tables(rules: Rules) -> Some[Table[Any]]:
    """The plugin's tables. A later table replaces an earlier one of its name. To add or change a
    few rows of another's, see `table_edits` of `Plugin`."""


@hookspec(combine="collected")
def steps(rules: Rules) -> Some[Step | DropStep]:
    """Steps to add to a sequence, replace in it or drop from it."""


@hookspec(combine="collected")
def commands(rules: Rules) -> Some[type[Action] | type[Query]]:
    """The plugin's actions, follow-ups and queries. Two of a league's own plugins may not share a
    name. One that comes with Commish gives way, and `rules check` says what it is then called."""


@hookspec(combine="collected")
def keys(rules: Rules) -> Some[Keys]:
    """Keys that the plugin adds to a file, or options that it adds to a command."""


@hookspec(combine="collected")
def adjustments(rules: Rules) -> Some[Adjustment]:
    """What else `adjust` can set. A later one replaces an earlier one of its key."""


@hookspec(combine="collected")
def check_rules(rules: Rules) -> Some[Objection]:
    """Why the league's rules cannot work. Called by `init` and `rules check`."""


@hookspec(combine="last wins")
def waive(
    view: View, objection: Objection, team: Team | None, player: Player | None
) -> bool | None:
    """True to set aside an objection raised by any check. Called for each one.

    `team` is the team that was being checked, or None if the check was of a match or season.
    `player` is the one in `check_signing`, `check_release` or `check_advance`, and otherwise None.
    """


@hookspec(combine="last wins")
def may_run(view: View, coach: Coach, command: str, teams: list[Team]) -> bool | None:
    """True to let a coach run a command, or False to stop him, whatever the command says.

    `teams` are those that it names; when a menu is being made, they are his own.
    """
