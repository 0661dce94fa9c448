"""Rosters: who and what a team may have, and what it is worth."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.context import Context
    from commish.engine.rules import Rules
    from commish.engine.view import View
    from commish.model.catalogue import Item, Position, Purchase, TeamList, Trade
    from commish.model.errors import Objection
    from commish.model.lines import Line, Lines
    from commish.model.teams import Player, Team


@hookspec
def team_lists(rules: Rules) -> Some[TeamList]:
    """The lists, when first needed. Collected; a later list replaces one of its name."""


@hookspec
def skills(rules: Rules) -> Some[str]:
    """The name of every skill, when `adjust` sets one. Collected."""


@hookspec
def hirable(view: View, team: Team) -> Some[Position]:
    """Positions outside its own list that a team can name without `--from`. Collected."""


@hookspec
def items(view: View, team: Team) -> Some[Item]:
    """What a team can own besides players. Collected; a later item replaces one of its key."""


@hookspec
def check_purchase(view: View, purchase: Purchase) -> Some[Objection]:
    """Before a team pays for a player or an item. Objections."""


@hookspec
def check_signing(view: View, team: Team, player: Player, why: str) -> Some[Objection]:
    """Before any player joins, paid for or not. He is not yet in `team.players`. Objections.

    The core's values of `why` are 'founding', 'hired' and 'one match'. By agreement, rule sets use
    'sold' for one who comes straight from another team, and 'loan ended' for one who comes home.
    """


@hookspec
def check_release(view: View, team: Team, player: Player, why: str) -> Some[Objection]:
    """Before any player leaves. Objections.

    The core's values of `why` are 'fired' and 'end of hire'. By agreement, rule sets use 'dead',
    'released' for one who is let go, and 'sold' for one who signs for another team at once.
    """


@hookspec
def check_trade(view: View, trade: Trade) -> Some[Objection]:
    """Before any plugin moves players or money between two teams by agreement. Objections."""


@hookspec
def check_roster(view: View, team: Team) -> Some[Objection]:
    """When a new team's roster is complete. Objections."""


@hookspec
def check_retirement(view: View, team: Team) -> Some[Objection]:
    """Before a team retires. Objections."""


@hookspec
def signed(ctx: Context, team: Team, player: Player, why: str) -> None:
    """After a player has joined. Told."""


@hookspec
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    """After a player has left. Told."""


@hookspec
def traded(ctx: Context, trade: Trade) -> None:
    """After a trade has gone through. Told."""


@hookspec
def bought(ctx: Context, purchase: Purchase) -> None:
    """After a team has paid for an item. Told."""


@hookspec
def retired(ctx: Context, team: Team) -> None:
    """After a team has retired. Told."""


@hookspec
def absence(view: View, team: Team, player: Player) -> str | None:
    """Why a player cannot play the next match, apart from `player.misses`. Last wins."""


@hookspec
def player_value(view: View, lines: Lines, team: Team, player: Player) -> Some[Line]:
    """What a player is worth, whenever it is needed. Summed."""


@hookspec
def team_value(view: View, lines: Lines, team: Team) -> Some[Line]:
    """What a team is worth in money, whenever it is needed. Summed."""


@hookspec
def team_rating(view: View, lines: Lines, team: Team) -> Some[Line]:
    """A team's strength in points, about 100 when new, whenever it is needed. Summed."""
