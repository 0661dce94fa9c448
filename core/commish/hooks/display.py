"""Display: what plugins add to rosters, match sheets and leader boards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.view import View
    from commish.model.catalogue import Ruling
    from commish.model.matches import Match
    from commish.model.teams import Player, Team


@hookspec
def team_notes(view: View, team: Team) -> Some[str]:
    """Lines under a roster. Collected."""


@hookspec
def player_notes(view: View, team: Team, player: Player) -> Some[str]:
    """A few words beside a player on a roster. Collected."""


@hookspec
def match_notes(view: View, match: Match) -> Some[str]:
    """Lines at the head of the match sheet. Collected."""


@hookspec
def side_notes(view: View, match: Match, team: Team) -> Some[str]:
    """Lines under one team on the match sheet. Collected."""


@hookspec
def leader_boards(view: View) -> Some[dict[str, str]]:
    """The player tallies that `stats` ranks, each with its heading. Collected."""


@hookspec
def reference(view: View) -> Some[Ruling]:
    """Everything that `rules lookup` should find. Collected."""


@hookspec
def rules_notes(view: View) -> Some[str]:
    """Lines for `rules check`, such as which sections are off. Collected."""
