"""Stand-ins for people, for `team new --auto`, `demo` and `simulate`. They touch no real result."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from collections.abc import Callable
    from random import Random

    from commish.engine.actions import Action
    from commish.engine.rules import Rules
    from commish.engine.view import View
    from commish.formats.reports import Report
    from commish.formats.team_files import TeamFile
    from commish.model.matches import Match
    from commish.model.measures import Measure
    from commish.model.teams import Team


@hookspec(combine="told", simulation=True)
def suggest_roster(view: View, team: Team, roster: TeamFile) -> None:
    """Fill in or amend a sensible way for a new team to spend its treasury."""


@hookspec(combine="told", simulation=True)
def imagine_report(view: View, match: Match, report: Report, rng: Random) -> None:
    """Fill in or amend a plausible report of a started match."""


@hookspec(combine="last wins", simulation=True)
def coach_move(view: View, team: Team, rng: Random) -> Action | None:
    """What a sensible coach does next, before a match and once it is started.

    Asked until nobody answers.
    """


@hookspec(combine="collected", simulation=True)
def coach_answers(rules: Rules) -> Some[dict[str, Callable[..., Any]]]:
    """How stand-ins answer choices and yes-or-no questions, by label, if not with the default.

    Each function takes `(view, team, about, options)` as the rule gave them, with the default
    first, and returns one of the options. For one label, the last wins.
    """


@hookspec(combine="last wins", simulation=True)
def commissioner_move(view: View, rng: Random) -> Action | None:
    """What a commissioner does next between rounds.

    A match that he starts is then played. Asked until nobody answers.
    """


@hookspec(combine="last wins", simulation=True)
def full_roster(view: View, team: Team) -> int | None:
    """How many fit players a team needs if it is not to be short."""


@hookspec(combine="collected", simulation=True)
def measures(view: View) -> Some[Measure]:
    """Figures for `simulate` to report, asked at the end of each simulated season."""


@hookspec(combine="collected", simulation=True)
def assumptions(rules: Rules) -> Some[str]:
    """What a plugin's stand-ins take for granted, a sentence each, for `simulate` to state."""
