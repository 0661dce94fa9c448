"""The terms of any sale: a player's least price, the league's fee, and no swaps."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Line, Lines, Objection, Player, Ruling, Trade, View, hookimpl
from house_rules_2001.options import Options


def lasting_injuries(view: View, player: Player) -> int:
    return tabletop.niggles(view, player) + tabletop.points_lost(view, player)


def least_price(view: View, player: Player) -> Lines:
    options, points = view.options(Options), player.experience
    lines = Lines([Line("list price", tabletop.profile_of(view, player).cost)])
    lines.add(Line(f"for {points} {view.rules.terms.experience}", points * options.price_per_point))
    lines.add(Line("rounding", -lines.total % options.price_step))
    lines.add(Line("injuries", -lasting_injuries(view, player) * options.injury_discount))
    lines.add(Line("to cover the fee", max(0, options.transaction_fee - lines.total)))
    return Lines([line for line in lines if line.amount])


def objections_to_price(view: View, players: list[Player], price: int) -> Iterator[Objection]:
    prices = [least_price(view, player) for player in players]
    if price < sum(lines.total for lines in prices):
        each = (
            f"For {p.name}: {view.working(lines).removeprefix('+')}."
            for p, lines in zip(players, prices, strict=True)
        )
        message = f"{view.money(price)} is under the least price. {' '.join(each)}"
        yield Objection("price_too_low", message)


@hookimpl(codes=["no_swaps", "price_too_low"])
def check_trade(view: View, trade: Trade) -> Iterator[Objection]:
    if not view.options(Options).sales:
        return
    if all(trade.players):
        message = "Players may be sold, but not swapped."
        yield Objection("no_swaps", message, fix="Make it two sales.")
    elif not trade.loan:
        for players, got, paid in zip(trade.players, trade.cash[::-1], trade.cash, strict=True):
            if players:
                yield from objections_to_price(view, players, got - paid)


@hookimpl
def traded(ctx: Context, trade: Trade) -> None:
    options = ctx.options(Options)
    for seller, players in zip(trade.teams, trade.players, strict=True):
        if players and options.sales and not trade.loan:
            fee = min(len(players) * options.transaction_fee, seller.treasury)
            ctx.pay(fee, "transaction fee", by=seller)
            ctx.say(f"{seller} pay the league {ctx.money(fee)}.")


@hookimpl
def reference(view: View) -> Ruling | None:
    options, money = view.options(Options), view.money
    text = (
        f"The least price is list cost and {money(options.price_per_point)} a point, rounded up, less "
        f"{money(options.injury_discount)} for each lasting injury. "
        f"The seller pays {money(options.transaction_fee)}. No swaps."
    )
    return Ruling("Selling players", text) if options.sales else None
