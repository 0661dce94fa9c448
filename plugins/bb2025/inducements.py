"""Buying inducements: from an option, from a report, or by question and answer."""

import re
from collections.abc import Iterator
from typing import Annotated

from attrs import Factory, frozen

import tabletop_common as tabletop
from bb2025.hirelings import mercenary, mercenary_skills, taking_places
from bb2025.journeymen import MERCENARY, RIOTOUS, Shirt, add_journeymen, check_named
from bb2025.options import Options
from bb2025.petty_cash import Budget, compare_values, give_petty_cash
from bb2025.wares import Ware, every_ware, induced, inducement_of, open_wares, parts_of, price_of
from commish import (
    Between,
    Context,
    Flag,
    Item,
    Keys,
    Match,
    Objection,
    OneOf,
    Position,
    Purchase,
    Rolled,
    Team,
    View,
    buy,
    find_in,
    fold,
    hire,
    hookimpl,
    listed,
    may_buy,
)

WareName = Annotated[str, OneOf(lambda view, team: open_wares(view, team) if team else [])]


def _as_options(view: View, team: Team | None) -> list[str]:
    teams = [team] if team else view.league.teams()
    return [f"{one.name}={name}" for one in teams for name in open_wares(view, one)]


@frozen(kw_only=True)
class Order:
    name: WareName
    count: Annotated[int, Between(1, 99)] = 1
    number: Shirt | None = None
    skill: str | None = None

    def __str__(self) -> str:
        skill = f" with {self.skill}" if self.skill else ""
        return self.name + skill + (f" x{self.count}" if self.count > 1 else "")


@frozen(kw_only=True)
class ReportKeys:
    inducements: tuple[WareName | Order, ...] = ()
    """For a match that was never started here: what it bought, like ["Bribes x2", "Mercenary Orc
    Blitzer with Guard", { name = "Varag Ghoul-Chewer", number = 17 }]. A player without a number
    takes the lowest free one."""
    riotous_rookies: Annotated[int | None, Between(1, 99), Rolled()] = None
    """With those: how many Riotous Rookies came."""


@frozen(kw_only=True)
class StartKeys:
    induce: Annotated[list[str], Flag("--induce"), OneOf(_as_options)] = Factory(list)
    """Buy an inducement without being asked, as "TEAM=NAME", "TEAM=NAME x2", "TEAM=Mercenary
    POSITION with SKILL" or "TEAM=none". May be repeated."""


def _order(entry: str | Order) -> Order:
    if isinstance(entry, Order):
        return entry
    found = re.fullmatch(
        r"(.*?)(?: with (.+?))?(?: *x *([1-9][0-9]?))?", entry.strip(), re.I | re.S
    )
    assert found  # every part but the first is optional
    return Order(name=found[1], skill=found[2], count=int(found[3] or 1))


def _named_at_start(ctx: Context, match: Match) -> dict[Team, list[Order]]:
    named: dict[Team, list[Order]] = {}
    for typed in ctx.keys(StartKeys).induce:
        name, _, what = typed.rpartition("=")
        if not name or ctx.league.team(name) not in match.teams:
            ctx.refuse("bad_value", f'--induce "{typed}" must be TEAM=NAME, for {match}.')
        orders = named.setdefault(ctx.league.team(name), [])
        orders += [] if fold(what) == "none" else [_order(what)]
    return named


def _trained(ctx: Context, ware: Ware, skill: str | None, where: str) -> Ware:
    if skill is None:
        return ware
    if not (isinstance(ware, Position) and MERCENARY in ware.tags):
        ctx.refuse("bad_value", "Only a mercenary is given a skill.", "Take it out.", where)
    return mercenary(ware, find_in(skill, mercenary_skills(ctx, ware), "primary skill", where).name)


def _induce(ctx: Context, match: Match, team: Team, ware: Ware, order: Order) -> None:
    side, where = match.side(team), match.report_of(team).where
    budget, cost = side.state(Budget), order.count * price_of(ctx, match, team, ware)
    if budget.most is not None and budget.spent + cost > budget.most:
        limit = f"may spend {ctx.money(budget.most)} in all" if budget.most else "may buy nothing"
        message = f"{team} {limit}, and {order.name} brings it to {ctx.money(budget.spent + cost)}."
        ctx.require([Objection("over_petty_cash", message, fix="Buy less.")], where)
    if isinstance(ware, Item):
        purchase = Purchase(team, ware, order.count, match=match)
        buy(ctx, purchase, where=where, allowance=budget.petty_cash_left)
        budget.spent += cost
        if (row := inducement_of(ctx, ware)) and row.gives:
            side.hired[row.gives] = side.hired.get(row.gives, 0) + order.count
        return
    number, name = order.number, f"Mercenary {ware.name}" if MERCENARY in ware.tags else None
    for one in parts_of(ctx, ware) * order.count:
        purchase = Purchase(team, one, match=match)
        hire(ctx, purchase, name=name, number=number, where=where, allowance=budget.petty_cash_left)
        budget.spent, number = budget.spent + ctx.price(purchase).total, None


def _ask(ctx: Context, match: Match, team: Team) -> bool:
    """Offer what the team can still afford. False once it wants no more."""
    left = match.side(team).state(Budget).to_spend(team)
    places = tabletop.roster_limits(ctx, team)[1] - len(taking_places(match, team))
    wares, prices = open_wares(ctx, team) if left > 0 else {}, {}
    for name, ware in wares.items():
        parts = parts_of(ctx, ware)
        fits = isinstance(ware, Item) or len(parts) <= places
        if not fits or (price := price_of(ctx, match, team, ware)) > left:
            continue
        if all(may_buy(ctx, Purchase(team, one, match=match), price=0) for one in parts):
            prices[name] = price
    prompt = f"An inducement for {team}, with {ctx.money(left)} to spend?"
    if prices and ctx.watched and not match.side(team).state(Budget).spent:
        ctx.aside("; ".join(f"{name} {ctx.money(price)}" for name, price in prices.items()))
    offers: list[Ware | None] = [None]
    offers += [Item(key=n, name=n, cost=p, aliases=wares[n].aliases) for n, p in prices.items()]
    chosen = ctx.ask("inducement", prompt, offers, team, detail=lambda one: ctx.money(one.cost))
    if chosen is None:
        return False
    ware = wares[chosen.name]
    if isinstance(ware, Position) and MERCENARY in ware.tags:
        ware = _offer_skill(ctx, match, team, ware, left)
    _induce(ctx, match, team, ware, Order(name=chosen.name))
    return True


def _offer_skill(ctx: Context, match: Match, team: Team, hired: Position, left: int) -> Position:
    trained = {name: mercenary(hired, name) for name in mercenary_skills(ctx, hired)}
    names = [name for name, one in trained.items() if price_of(ctx, match, team, one) <= left]
    prompt = f"A skill for him, at {ctx.money(ctx.options(Options).mercenary_skill_fee)}?"
    skill = ctx.ask("mercenary skill", prompt, [None, *names], team)
    return trained[skill] if skill else hired


def _agrees(ctx: Context, team: Team, named: list[Order]) -> bool:
    """What one coach names for the other's team was no part of agreeing to play."""
    if ctx.actor is None or ctx.actor.runs(team):
        return True
    prompt = (
        f"{ctx.actor.name} says that {team} induce {listed(named) or 'nothing'}. Is that right?"
    )
    return ctx.confirm("named inducements", prompt, team)


def _shop(ctx: Context, match: Match, team: Team, named: list[Order] | None) -> None:
    part = match.report_of(team)
    if named is not None and not _agrees(ctx, team, named):
        named = None
    orders = [*(named or ()), *map(_order, part.keys(ReportKeys).inducements)]
    for order in orders:
        with ctx.noting():
            ware = find_in(order.name, every_ware(ctx, team), "inducement", part.where)
            _induce(ctx, match, team, _trained(ctx, ware, order.skill, part.where), order)
    from_file = match.report is not None and bool(match.report.where)
    asking = ctx.options(Options).offer_inducements and named is None and not from_file
    while asking and ctx.worth_asking("inducement") and _ask(ctx, match, team):
        pass
    budget = match.side(team).state(Budget)
    if budget.petty_cash:
        own = (
            f", and {ctx.money(budget.from_treasury)} of their own" if budget.from_treasury else ""
        )
        used = ctx.money(budget.petty_cash - budget.petty_cash_left)
        ctx.say(f"{team} spend {used} of their petty cash{own}.")


def _call_rookies(ctx: Context, match: Match, team: Team) -> None:
    part = match.report_of(team)
    reported = part.keys(ReportKeys).riotous_rookies
    bought = [row for row, n in induced(ctx, match, team) for _ in range(n) if row.rookie_dice]
    if reported and not any(
        reported - row.rookies in ctx.totals(row.rookie_dice) for row in bought
    ):
        message = f"{team} cannot have had {reported} Riotous Rookies."
        ctx.refuse("bad_value", message, "Correct it, or `inducements`.", part.where)
    for row in bought:
        if not (number := reported):
            roll = ctx.roll(row.rookie_dice, "riotous rookies", team)
            number = roll + row.rookies
            ctx.say(f"{row.name}: {roll.told} +{row.rookies} = {number}")
        add_journeymen(ctx, match, team, number, RIOTOUS)
    check_named(ctx, match, team)


def buy_inducements(ctx: Context, match: Match) -> None:
    """The favourite buys from its treasury; then the underdog, with petty cash."""
    named = _named_at_start(ctx, match)
    favourite, underdog = compare_values(ctx, match)
    _shop(ctx, match, favourite, named.get(favourite))
    give_petty_cash(ctx, match, underdog)
    _shop(ctx, match, underdog, named.get(underdog))
    for team in match.teams:
        with ctx.noting():
            _call_rookies(ctx, match, team)


@hookimpl
def keys() -> list[Keys]:
    return [Keys("report.team", ReportKeys), Keys("match start", StartKeys)]


@hookimpl(codes=["too_late"])
def check_report(match: Match) -> Iterator[Objection]:
    for part in map(match.report_of, match.teams):
        if part.keys(ReportKeys) != ReportKeys() and not match.elsewhere:
            message = "this match's inducements were bought at `match start`."
            yield Objection("too_late", message, place=part.where, fix="Take them out.")
