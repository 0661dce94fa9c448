"""The terms of any sale: a player's least price, the league's fee, and no swaps."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import (
    Context,
    Line,
    Lines,
    Objection,
    Player,
    Ruling,
    Team,
    Trade,
    View,
    count,
    hookimpl,
)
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


@hookimpl(codes=["no_swaps", "price_too_low", "loan_too_long", "no_rebates"])
def check_trade(view: View, trade: Trade) -> Iterator[Objection]:
    if not view.options(Options).sales:
        return
    if all(trade.players):
        message = "Players may be sold, but not swapped."
        yield Objection("no_swaps", message, fix="Make it two sales.")
        return
    for own, other in ((0, 1), (1, 0)):
        giver, taker, players = trade.teams[own], trade.teams[other], trade.players[own]
        gets = trade.cash[other] - trade.cash[own]
        if players and trade.loan:
            yield from _objections_to_loan(view, giver, taker, trade.matches)
        elif players:
            yield from objections_to_price(view, players, gets)
        elif gets < 0 and not any(trade.players) and (sold := _sold_to(view, giver, taker)):
            message = f"{taker} bought {sold[0].name} from {giver}, so this would lower his price."
            yield Objection("no_rebates", message, fix="Money goes back to them only for a player.")


def _objections_to_loan(
    view: View, lender: Team, borrower: Team, matches: int | None
) -> Iterator[Objection]:
    if (most := view.options(Options).longest_loan) < (matches or 1):
        limit = f"for {count(most, 'match', 'matches')} at most" if most else "not at all"
        yield Objection("loan_too_long", f"A player may be lent {limit}.", fix="Make it a sale.")
    here = {player.id for player in lender.players}
    if borrowed := [player for player in view.lent_out(borrower) if player.id in here]:
        message = f"{lender} have {borrowed[0].name} on loan from {borrower}, so this is a swap."
        yield Objection("no_swaps", message, fix="Wait until he is home, or make it a sale.")


def _sold_to(view: View, seller: Team, buyer: Team) -> list[Player]:
    paid_for = {p.id for p in view.league.former_players(seller) if p.left in ("sold", "released")}
    return [player for player in buyer.players if player.id in paid_for]


@hookimpl
def traded(ctx: Context, trade: Trade) -> None:
    options = ctx.options(Options)
    for seller, players in zip(trade.teams, trade.players, strict=True):
        if players and options.sales and not trade.loan:
            fee = len(players) * options.transaction_fee
            ctx.pay(fee, "transaction fee", by=seller, or_owe=True)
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
