"""A team's own business after a match, in the printed order. It holds only that team."""

from collections.abc import Callable
from typing import Annotated, Any

from attrs import Factory, define, fields_dict, frozen

from bb2025 import journeymen
from bb2025.advancement import offer, ways
from bb2025.journeymen import Shirt
from bb2025.options import Options
from bb2025.pre_match import is_friendly
from bb2025.progress import unspent
from bb2025.retirement import newly_maimed, retire
from bb2025.rosters import Window
from bb2025.values import current_value_of
from commish import (
    Action,
    Context,
    Count,
    Item,
    Keys,
    Match,
    OneOf,
    Player,
    Position,
    Purchase,
    Team,
    TeamRef,
    View,
    buy,
    hire,
    hookimpl,
    may_buy,
    owe_advances,
    take_advances,
)

PositionName = Annotated[
    str, OneOf(lambda view, team: [one.name for one in view.positions(team)] if team else [])
]
ItemName = Annotated[str, OneOf(lambda view, team: view.items(team) if team else [])]


@frozen(kw_only=True)
class Signing:
    position: PositionName
    number: Shirt | None = None
    name: str | None = None


@frozen(kw_only=True)
class Orders:
    hire: tuple[PositionName | Signing, ...] = ()
    """Players hired after the match, like ["Orc Blitzer", { position = "Troll", name = "Grub",
    number = 9 }]. With this or any of the next five keys, the coach is asked none of them."""
    fire: tuple[Shirt, ...] = ()
    """The shirt numbers of those who are then fired."""
    retire: tuple[Shirt, ...] = ()
    """And of those who retire for the season, with a Lasting Injury."""
    buy: dict[ItemName, Count] = Factory(dict)
    """Staff and re-rolls, like { rerolls = 1 }."""
    dismiss: dict[ItemName, Count] = Factory(dict)
    """Staff who are let go."""
    sign: tuple[Shirt, ...] | None = None
    """The shirt numbers of the journeymen, and the risen dead, who are signed."""


@define
class Business:
    """The subject of the 'after_match' sequence."""

    team: Team
    match: Match
    orders: Orders = Factory(Orders)
    reported: bool = False
    """The report gave the orders, and this is a part of `match finish`."""
    where: str = ""

    def asks(self, ctx: Context, label: str) -> bool:
        return (
            ctx.options(Options).ask_after_match and not self.reported and ctx.worth_asking(label)
        )

    def choose(
        self,
        ctx: Context,
        label: str,
        prompt: str,
        options: list[Any],
        detail: Callable[[Any], str],
    ) -> Any:
        """One of these, or by default none."""
        return ctx.ask(label, prompt, [None, *options], self.team, detail=detail)


def advance_players(ctx: Context, business: Business) -> None:
    """Those who have to spend SPPs do, and any others may."""
    team = business.team
    if business.reported:
        return  # so that nobody's choice holds up the result
    take_advances(ctx, team)
    everyone = [*team.players, *journeymen.signable(ctx, business.match, team)]
    while business.asks(ctx, "who advances"):
        able = [player for player in everyone if ways(ctx, team, player)]
        prompt = f"Who of {team} spends SPPs now? Or none, to save them."
        player = business.choose(ctx, "who advances", prompt, able, lambda p: f"{unspent(p)} SPPs")
        if player is None:
            return
        if not offer(ctx, team, player, may_save=True):
            everyone.remove(player)


def _hire(ctx: Context, business: Business, position: Position, asked: Signing) -> None:
    # The journeymen have left the roster, and may yet want their shirts back.
    worn = [*business.team.players, *journeymen.signable(ctx, business.match, business.team)]
    free = min(set(range(1, len(worn) + 2)) - {player.number for player in worn})
    purchase = Purchase(business.team, position)
    hire(ctx, purchase, name=asked.name, number=asked.number or free, where=business.where)


def _price(view: View, team: Team, what: Position | Item) -> str:
    return view.money(view.price(Purchase(team, what)).total)


def hire_players(ctx: Context, business: Business) -> None:
    """The team hires players."""
    team = business.team
    for entry in business.orders.hire:
        asked = Signing(position=entry) if isinstance(entry, str) else entry
        name, _, from_list = asked.position.partition(" from ")
        with ctx.noting():
            _hire(ctx, business, ctx.position(team, name, from_list or None, business.where), asked)
    while business.asks(ctx, "hire"):
        able = [one for one in ctx.positions(team) if may_buy(ctx, Purchase(team, one))]
        prompt = f"Whom do {team} hire, with {ctx.money(team.treasury)}?"
        position = business.choose(ctx, "hire", prompt, able, lambda one: _price(ctx, team, one))
        if position is None:
            return
        _hire(ctx, business, position, Signing(position=position.name))


def _fire(ctx: Context, team: Team, player: Player, where: str = "") -> None:
    if objections := ctx.objections_to_release(team, player, "fired"):
        ctx.require([objection.at(where) for objection in objections])
    ctx.say(f"{team} fire {player}.")
    ctx.release(team, player, "fired")


def fire_players(ctx: Context, business: Business) -> None:
    """It fires players, and may retire one for the season who has just had a Lasting Injury."""
    team, match, where = business.team, business.match, business.where
    for number in business.orders.fire:
        _fire(ctx, team, team.player(number, where), where)
    while business.asks(ctx, "fire"):
        able = [one for one in team.players if not ctx.objections_to_release(team, one, "fired")]
        player = business.choose(ctx, "fire", f"Whom do {team} fire?", able, lambda p: p.position)
        if player is None:
            break
        _fire(ctx, team, player)
    for number in business.orders.retire:
        retire(ctx, team, team.player(number, where), match, where)
    for player in newly_maimed(match, team) if business.asks(ctx, "retire") else ():
        prompt = f"Does {player} retire for the season? He keeps his place, and may then heal."
        if ctx.confirm("retire", prompt, team, player):
            retire(ctx, team, player, match)


def _dismiss(ctx: Context, team: Team, item: Item, number: int, where: str = "") -> None:
    if not item.dismissable:
        message = f"{item.name} is not something that a team can give up."
        ctx.refuse("cannot_dismiss", message, "Take it out.", where)
    if team.has(item.key) < number:
        message = f"{item.name}: {team} has {team.has(item.key) or 'none'}."
        ctx.refuse("not_owned", message, "Correct it.", where)
    team.gain(item.key, -number)
    ctx.say(f"{team} give up {item.name} x{number}, which leaves {team.has(item.key)}.")


def change_staff(ctx: Context, business: Business) -> None:
    """It hires and fires staff, and buys re-rolls."""
    team, where = business.team, business.where
    for name, number in business.orders.dismiss.items():
        if number:
            _dismiss(ctx, team, ctx.item(team, name, where), number, where)
    for name, number in business.orders.buy.items():
        if number:
            buy(ctx, Purchase(team, ctx.item(team, name, where), number), where=where)
    while business.asks(ctx, "staff"):
        items = ctx.items(team).values()
        wares = {one.name: one for one in items if may_buy(ctx, Purchase(team, one))}
        staff = {
            f"dismiss {one.name}": one for one in items if one.dismissable and team.has(one.key)
        }
        details = {name: _price(ctx, team, item) for name, item in wares.items()}
        details |= dict.fromkeys(staff, "no refund")
        prompt = f"Any staff or re-rolls for {team}, with {ctx.money(team.treasury)}?"
        chosen = business.choose(ctx, "staff", prompt, list(details), details.__getitem__)
        if chosen is None:
            return
        if chosen in wares:
            buy(ctx, Purchase(team, wares[chosen]))
        else:
            _dismiss(ctx, team, staff[chosen], 1)


def sign_journeymen(ctx: Context, business: Business) -> None:
    """It may sign its journeymen, and any dead whom it raised."""
    team, named = business.team, business.orders.sign
    extras = {one.number: one for one in journeymen.signable(ctx, business.match, team)}
    for number in named or ():
        if number not in extras:
            message = f"`sign` names #{number}, who is no journeyman that {team} could sign."
            ctx.refuse("cannot_sign", message, "Correct it.", business.where)
        else:
            journeymen.sign(ctx, team, extras.pop(number), business.where)
    for player in extras.values() if named is None else ():
        if journeymen.may_sign(ctx, team, player):
            wanted = not (fee := journeymen.fee_for(ctx, team, player))
            if business.asks(ctx, "sign"):
                prompt = f"Sign {player}, who has {unspent(player)} SPPs, for {ctx.money(fee)}?"
                wanted = ctx.confirm("sign", prompt, team, player, wanted)
            if wanted:
                journeymen.sign(ctx, team, player)


def work_out_value(ctx: Context, business: Business) -> None:
    """Its new Team Value and Current Team Value are worked out."""
    team = business.team
    if ctx.watched:
        value, current = ctx.team_value(team).total, current_value_of(ctx, team).total
        figures = f"Team Value {ctx.money(value)}, Current Team Value {ctx.money(current)}"
        ctx.say(f"{team}: treasury {ctx.money(team.treasury)}, {figures}")


def _attend_to(ctx: Context, business: Business) -> None:
    window = business.team.state(Window)
    ctx.heading(f"After the match: {business.team}")
    window.open = True
    ctx.run("after_match", business)
    window.open = False
    owe_advances(ctx, business.team)


@define
class AfterMatch(Action):
    """A team's advancements, hiring and firing, and its roll for expensive mistakes."""

    command = "team after-match"
    hidden = True
    cancellable = False

    team: TeamRef

    def run(self, ctx: Context) -> None:
        assert ctx.match is not None  # a follow-up is filed under the match of its cause
        _attend_to(ctx, Business(ctx.league.team(self.team), ctx.match))


def hand_out_business(ctx: Context, match: Match) -> None:
    """Each team goes through 'after_match': now if the report has its orders, or else by itself."""
    for team in match.teams:
        part = match.report_of(team)
        orders = part.keys(Orders)
        reported = any(key in part.extra for key in fields_dict(Orders))
        if is_friendly(match) and reported:
            message = "a friendly has no hiring and firing after it."
            ctx.refuse("friendly_business", message, "Take those keys out.", part.where)
        if reported:
            with ctx.gathering():
                _attend_to(ctx, Business(team, match, orders, True, part.where))
        elif not is_friendly(match):
            ctx.follow_up(team, AfterMatch(team.id))


@hookimpl
def commands() -> type[Action]:
    return AfterMatch


@hookimpl
def keys() -> Keys:
    return Keys("report.team", Orders)
