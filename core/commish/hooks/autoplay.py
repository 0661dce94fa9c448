"""Stand-ins for people, used by `team new --auto` and `demo`. They never touch a real result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks import hookspec

if TYPE_CHECKING:
    from random import Random

    from commish.engine.actions import Action
    from commish.engine.view import View
    from commish.model.files import Report, TeamFile
    from commish.model.matches import Match
    from commish.model.teams import Team


@hookspec
def suggest_roster(view: View, team: Team, roster: TeamFile) -> None:
    """Fill in or amend a sensible way for a new team to spend its treasury. Told."""


@hookspec
def imagine_report(view: View, match: Match, report: Report, rng: Random) -> None:
    """Fill in or amend a plausible report of a started match. Told."""


@hookspec
def coach_move(view: View, team: Team, rng: Random) -> Action | None:
    """What a sensible coach does next, before a match and once it is started.

    Asked until nobody answers. Last wins.
    """


@hookspec
def commissioner_move(view: View, rng: Random) -> Action | None:
    """What a commissioner does next between rounds.

    A match that he starts is then played. Asked until nobody answers. Last wins.
    """
