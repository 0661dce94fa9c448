"""Income: money coming in and going out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.context import Context
    from commish.engine.view import View
    from commish.model.catalogue import Purchase
    from commish.model.journal import Payment
    from commish.model.lines import Line, Lines
    from commish.model.matches import Match
    from commish.model.teams import Team


@hookspec(combine="summed")
def starting_cash(view: View, lines: Lines, team: Team) -> Some[Line]:
    """What a new team has to spend, before it has any players."""


@hookspec(combine="summed")
def price(view: View, lines: Lines, purchase: Purchase) -> Some[Line]:
    """What one of something costs this team now. The first line is 'list_price'."""


@hookspec(combine="summed")
def winnings(ctx: Context, lines: Lines, match: Match, team: Team) -> Some[Line]:
    """What a team earns from a match, in the base's 'winnings' step. In the miniature game a
    concession may still take it away: to share out what is really won, see `divert_winnings`."""


@hookspec(combine="told")
def paid(ctx: Context, team: Team, payment: Payment) -> None:
    """After money has entered or left a treasury."""
