"""The match, apart from the steps of its sequences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.context import Context
    from commish.engine.view import View
    from commish.errors import Objection
    from commish.formats.reports import Report, TeamReport
    from commish.model.matches import Match
    from commish.model.teams import Player, Team


@hookspec(combine="told")
def arrange_match(ctx: Context, match: Match) -> None:
    """When a match is asked for, before it is checked: the time to change its stage or sides.

    Its `status` is already 'forfeited' if it is a forfeit; set it so, and `match start` closes it
    unplayed, with the `outcome` that you give each side.
    """


@hookspec(combine="objections")
def check_fixture(view: View, match: Match) -> Some[Objection]:
    """Before a match starts, is reported without a start, or is forfeited.

    By agreement, 'cannot_field' is the code for a team with too few players to take part.
    """


@hookspec(combine="last wins")
def casualty(ctx: Context, match: Match, team: Team, player: Player) -> bool | None:
    """Deal with `match casualty`, and return True."""


@hookspec(combine="collected")
def cards(view: View, team: Team | None) -> Some[str]:
    """The cards that `match card` can be given, by this team if one is known."""


@hookspec(combine="last wins")
def card_played(ctx: Context, match: Match, team: Team, card: str) -> bool | None:
    """Deal with `match card` if the card is the plugin's, and return True."""


@hookspec(combine="told")
def ask_report(ctx: Context, match: Match, team: Team, report: TeamReport) -> None:
    """In `match finish` without a file: ask for a team's figures and fill in `report`."""


@hookspec(combine="told")
def report_received(ctx: Context, match: Match, report: Report) -> None:
    """Before a report's lines are checked: apply whatever in it changes who played."""


@hookspec(combine="objections")
def check_report(view: View, match: Match, report: Report) -> Some[Objection]:
    """Before the post-match sequence. A line's `id` is empty if it names nobody."""


@hookspec(combine="last wins")
def settle_draw(ctx: Context, match: Match, level: list[Team]) -> Team | None:
    """Who wins when the best scores are level and the report does not say."""


@hookspec(combine="told")
def match_finished(ctx: Context, match: Match) -> None:
    """After the result of a played or forfeited match is in the table."""


@hookspec(combine="told")
def result_imported(ctx: Context, match: Match) -> None:
    """In `results import`, before each result enters the table. No sequence runs for it."""


@hookspec(combine="told")
def match_cancelled(ctx: Context, match: Match) -> None:
    """After a started match is called off, before its one-match hires leave."""
