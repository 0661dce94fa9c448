"""Display: what plugins add to rosters, match sheets and leader boards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.display.news import News
    from commish.display.pages import ToDo
    from commish.engine.rules import Rules
    from commish.engine.view import View
    from commish.model.catalogue import Ruling
    from commish.model.matches import Match
    from commish.model.measures import Figures
    from commish.model.seasons import Fixture
    from commish.model.teams import Player, Team


@hookspec(combine="collected")
def team_notes(view: View, team: Team) -> Some[str]:
    """Lines under a roster."""


@hookspec(combine="collected")
def player_notes(view: View, team: Team, player: Player) -> Some[str]:
    """A few words beside a player on a roster."""


@hookspec(combine="collected")
def team_data(view: View, team: Team) -> Some[dict[str, Any]]:
    """More keys for the JSON of `team show`. None can take the place of one of Commish's."""


@hookspec(combine="collected")
def player_data(view: View, team: Team, player: Player) -> Some[dict[str, Any]]:
    """As `team_data`, for each player."""


@hookspec(combine="collected")
def fixture_notes(view: View, fixture: Fixture) -> Some[str]:
    """A few words beside a fixture that is still to be played."""


@hookspec(combine="collected")
def match_notes(view: View, match: Match) -> Some[str]:
    """Lines at the head of the match sheet."""


@hookspec(combine="collected")
def side_notes(view: View, match: Match, team: Team) -> Some[str]:
    """Lines under one team on the match sheet."""


@hookspec(combine="collected")
def leader_boards(view: View) -> Some[dict[str, str]]:
    """The player tallies that `stats` ranks, each with its heading."""


@hookspec(combine="collected")
def reference(view: View) -> Some[Ruling]:
    """Everything that `rules lookup` should find."""


@hookspec(combine="collected")
def rules_notes(view: View) -> Some[str]:
    """Lines for `rules check`, such as which sections are off."""


@hookspec(combine="collected")
def figures(view: View) -> Some[Figures]:
    """What people would notice of something. A correction asks before and after, and tells what moved."""


@hookspec(combine="collected")
def to_do(view: View, team: Team) -> Some[ToDo]:
    """What a team's coach should see to, for his home page. Waiting questions are there already."""


@hookspec(combine="collected")
def news(view: View) -> Some[News]:
    """All that is now worth telling the league's chat. What it has heard already is left out for you."""


@hookspec(combine="collected")
def command_groups(rules: Rules) -> Some[dict[str, str]]:
    """For `--help`: a sentence about the commands that begin with a word, by that word."""
