"""Hiring, firing and buying."""

from typing import Annotated, Any

from attrs import Factory, define

from commish.engine.actions import Action
from commish.engine.context import Context
from commish.engine.view import View
from commish.errors import Objection, refusal
from commish.formats.fields import Between, Flag, PlayerRef, ShirtNumber, TeamRef
from commish.formats.team_files import ALL_LISTS, ITEMS, POSITIONS
from commish.formats.words import tidy_name
from commish.hooks import rosters
from commish.model.catalogue import Item, Position, Purchase
from commish.model.lines import caveat
from commish.model.teams import Player, Team

Several = Annotated[int, Between(1, 999)]


def between_matches(ctx: Context, team: Team) -> None:
    """Refuse if a team has retired or is in the middle of a match."""
    if team.retired is not None:
        ctx.refuse("team_retired", f"{team} has retired.")
    if match := ctx.league.match_of(team):
        fix = f"Run `commish match finish` or `commish match cancel {match.id}` first."
        raise refusal("team_busy", f"{team} is playing match {match.id}.", fix)


def _why(purchase: Purchase) -> str:
    return "founding" if purchase.founding else "one match" if purchase.match else "hired"


def may_buy(view: View, purchase: Purchase, price: int | None = None) -> bool:
    """Whether `hire` or `buy` would go through."""
    each = view.price(purchase).total if price is None else price
    if each * purchase.count > purchase.team.treasury:
        return False
    if view.call(rosters.check_purchase, purchase):
        return False
    return not isinstance(purchase.what, Position) or not view.call(
        rosters.check_signing, purchase.team, purchase.what.rookie(), _why(purchase)
    )


def hire(
    ctx: Context,
    purchase: Purchase,
    *,
    price: int | None = None,
    name: str | None = None,
    number: int | None = None,
    where: str = "",
    allowance: int = 0,
) -> Player:
    """Check, pay for and sign one player, at his price unless another is given.

    An `allowance` is money that is not the team's own. The treasury pays what it leaves.
    """
    team, position, match = purchase.team, purchase.what, purchase.match
    assert isinstance(position, Position)
    player = ctx.recruit(position, None if name is None else tidy_name(name, "player", where), team)
    player.temporary = match is not None
    cost = ctx.price(purchase).total if price is None else price
    with ctx.gathering():
        if holder := next((other for other in team.players if other.number == number), None):
            message = f"{holder.name} has the number {number} already."
            ctx.require(
                [Objection("number_taken", message, waivable=False, fix="Choose another.")], where
            )
        player.number = number or 0
        ctx.require(ctx.call(rosters.check_purchase, purchase), where)
        why = position.name + (" for one match" if match else "")
        ctx.pay(max(0, cost - allowance), why, by=team, where=where)
        if not purchase.founding:
            who = player.name or position.name
            terms = f"{ctx.money(cost)}{' for this match' if match else ''}"
            shirt = ctx.shirt_for(team, player)
            ctx.say(f"{team} hire {who} as #{shirt}: {terms}{caveat(position.source)}")
        ctx.sign(team, player, _why(purchase), where)
    if match and player in team.players:
        match.side(team).field(player)
    return player


def buy(
    ctx: Context,
    purchase: Purchase,
    *,
    price: int | None = None,
    where: str = "",
    allowance: int = 0,
) -> None:
    """Check, pay for and add an item, at its price unless another is given for each. See `hire`."""
    team, item, match = purchase.team, purchase.what, purchase.match
    assert isinstance(item, Item)
    lines = ctx.price(purchase)
    cost = purchase.count * (lines.total if price is None else price)
    what = item.name + (f" x{purchase.count}" if purchase.count > 1 else "")
    what += " for one match" if match else ""
    with ctx.gathering():
        ctx.require(ctx.call(rosters.check_purchase, purchase), where)
        ctx.pay(max(0, cost - allowance), what, by=team, where=where)
    held = match.side(team).hired if match else team.assets
    held[item.key] = held.get(item.key, 0) + purchase.count
    if not purchase.founding:
        plain = price is not None or len(lines.lines) == 1
        working = caveat(item.source) if plain else f" (each {ctx.working(lines)})"
        ctx.say(f"{team} buy {what}: {ctx.money(cost)}{working}")
    ctx.call(rosters.bought, purchase)


def _close(ctx: Context, team: Team) -> None:
    if not ctx.watched:
        return
    rating = f"{ctx.rules.terms.rating} {ctx.team_rating(team).total}"
    ctx.say(f"Treasury {ctx.money(team.treasury)}, {rating}")
    ctx.suggest("team show", team=team.name)


@define
class Hire(Action):
    """Hire a player. `commish team prices` shows who is on offer."""

    command = "team hire"
    example = '"Ashford Anvils" Runner --name "Quick Ulli"'
    for_coach_of = "team"

    team: TeamRef
    position: Annotated[str, POSITIONS]
    """A position, or the name of a star."""
    from_list: Annotated[str | None, Flag("--from"), ALL_LISTS] = None
    """The team list that the position is on, if not the team's own."""
    name: str | None = None
    """The player's name."""
    number: ShirtNumber | None = None
    """His shirt number. The default is the lowest free one."""
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        position = ctx.position(team, self.position, self.from_list)
        player = hire(ctx, Purchase(team, position), name=self.name, number=self.number)
        _close(ctx, team)
        return {"id": player.id, "number": player.number, "treasury": team.treasury}


@define
class Fire(Action):
    """Take a player off the roster."""

    command = "team fire"
    example = '"Ashford Anvils" 7'
    for_coach_of = "team"

    team: TeamRef
    number: PlayerRef
    """His shirt number."""
    extra: dict[str, Any] = Factory(dict)

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        player = team.player(self.number)
        ctx.say(f"{team} fire {player}.")
        ctx.release(team, player, "fired")
        _close(ctx, team)
        return {"number": player.number, "treasury": team.treasury}


@define
class Buy(Action):
    """Buy staff or anything else that is not a player. `commish team prices` lists them."""

    command = "team buy"
    example = '"Ashford Anvils" apothecary'
    for_coach_of = "team"

    team: TeamRef
    item: Annotated[str, ITEMS]
    count: Several = 1
    """How many."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        buy(ctx, Purchase(team, ctx.item(team, self.item), self.count))
        _close(ctx, team)
        return {"assets": team.assets, "treasury": team.treasury}


@define
class Dismiss(Action):
    """Give up staff or another item, for no refund."""

    command = "team dismiss"
    example = '"Ashford Anvils" cheerleader'
    for_coach_of = "team"

    team: TeamRef
    item: Annotated[str, ITEMS]
    count: Several = 1
    """How many."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        between_matches(ctx, team)
        item = ctx.item(team, self.item)
        if not item.dismissable:
            ctx.refuse("cannot_dismiss", f"{item.name} is not something that a team can give up.")
        if team.has(item.key) < self.count:
            ctx.refuse("not_owned", f"{item.name}: {team} has {team.has(item.key) or 'none'}.")
        team.gain(item.key, -self.count)
        ctx.say(f"{team} give up {item.name} x{self.count}, which leaves {team.has(item.key)}.")
        _close(ctx, team)
        return {"assets": team.assets}
