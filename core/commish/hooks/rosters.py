"""Rosters: who and what a team may have, and what it is worth."""

from __future__ import annotations

from typing import TYPE_CHECKING

from commish.hooks.markers import Some, hookspec

if TYPE_CHECKING:
    from commish.engine.context import Context
    from commish.engine.rules import Rules
    from commish.engine.view import View
    from commish.errors import Objection
    from commish.model.catalogue import Item, Position, Purchase, TeamList, Trade
    from commish.model.lines import Line, Lines
    from commish.model.teams import Player, Team


@hookspec(combine="collected")
def team_lists(rules: Rules) -> Some[TeamList]:
    """The lists, when first needed. A later list replaces one of its name."""


@hookspec(combine="collected")
def skills(rules: Rules) -> Some[str]:
    """The name of every skill, when `adjust` sets one."""


@hookspec(combine="collected")
def hirable(view: View, team: Team) -> Some[Position]:
    """Positions outside its own list that a team can name without `--from`."""


@hookspec(combine="collected")
def items(view: View, team: Team) -> Some[Item]:
    """What a team can own besides players. A later item replaces one of its key."""


@hookspec(combine="objections")
def check_purchase(view: View, purchase: Purchase) -> Some[Objection]:
    """Before a team pays for a player or an item."""


@hookspec(combine="collected")
def reserved_numbers(view: View, team: Team) -> Some[int]:
    """Shirt numbers that nobody who joins is given. One who asks for one gets the lowest free,
    but a new team's file is refused, and an existing team's is taken as written."""


@hookspec(combine="objections")
def check_signing(view: View, team: Team, player: Player, why: str) -> Some[Objection]:
    """Before any player joins, paid for or not. He is not yet in `team.players`.

    The core's values of `why` are 'founding', 'hired' and 'one match'. By agreement, rule sets use
    'sold' for one who comes straight from another team, and 'loan ended' for one who comes home.
    """


@hookspec(combine="objections")
def check_release(view: View, team: Team, player: Player, why: str) -> Some[Objection]:
    """Before any player leaves.

    The core's values of `why` are 'fired' and 'end of hire'. By agreement, rule sets use 'dead',
    'released' for one who is let go, and 'sold' for one who signs for another team at once.
    """


@hookspec(combine="objections")
def check_trade(view: View, trade: Trade) -> Some[Objection]:
    """Before any plugin moves players or money between two teams by agreement."""


@hookspec(combine="objections")
def check_roster(view: View, team: Team) -> Some[Objection]:
    """When a new team's roster is complete."""


@hookspec(combine="objections")
def check_retirement(view: View, team: Team) -> Some[Objection]:
    """Before a team retires."""


@hookspec(combine="told")
def signed(ctx: Context, team: Team, player: Player, why: str) -> None:
    """After a player has joined."""


@hookspec(combine="told")
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    """After a player has left. One who dies may yet be given that match's experience."""


@hookspec(combine="told")
def trade_agreed(ctx: Context, trade: Trade) -> None:
    """Before anything changes hands, if the command that makes the trade says so."""


@hookspec(combine="told")
def traded(ctx: Context, trade: Trade) -> None:
    """After a trade has gone through."""


@hookspec(combine="told")
def bought(ctx: Context, purchase: Purchase) -> None:
    """After a team has paid for an item."""


@hookspec(combine="told")
def retired(ctx: Context, team: Team) -> None:
    """After a team has retired."""


@hookspec(combine="last wins")
def absence(view: View, team: Team, player: Player) -> str | None:
    """Why a player cannot play the next match, apart from `player.misses`."""


@hookspec(combine="collected")
def lent_out(view: View, team: Team) -> Some[Player]:
    """A team's players who are on another roster for now, and will come home."""


@hookspec(combine="summed")
def fieldable(view: View, lines: Lines, team: Team) -> Some[Line]:
    """How many players a team could field in its next match. The first line is 'fit'."""


@hookspec(combine="last wins")
def fewest_to_start(view: View, team: Team) -> int | None:
    """How many players a team must be able to field, or it cannot start a match."""


@hookspec(combine="summed")
def player_value(view: View, lines: Lines, team: Team, player: Player) -> Some[Line]:
    """What a player is worth, whenever it is needed."""


@hookspec(combine="summed")
def team_value(view: View, lines: Lines, team: Team) -> Some[Line]:
    """What a team is worth in money, whenever it is needed."""


@hookspec(combine="summed")
def team_rating(view: View, lines: Lines, team: Team) -> Some[Line]:
    """A team's strength in points, about 100 when new, whenever it is needed."""


@hookspec(combine="told")
def coach_renamed(ctx: Context, old: str, new: str) -> None:
    """After `coach rename` or `coach merge`, for a plugin that keeps coaches' names."""
