"""Handing over players, staff and cash, for good or on loan."""

from collections.abc import Iterator

from attrs import Factory, define

from commish import Context, Objection, Player, Team, Trade, View, count, hookimpl, listed
from jaded_pbbl.market.lots import Loan, market_of, on_loan
from jaded_pbbl.records import talent


@define
class Parcel:
    """What one team hands over."""

    players: list[Player] = Factory(list)
    staff: list[str] = Factory(list)
    cash: int = 0


def exchange(
    ctx: Context,
    teams: tuple[Team, Team],
    parcels: tuple[Parcel, Parcel],
    matches: int | None = None,
) -> None:
    one, other = parcels
    trade = Trade(teams, (one.players, other.players), (one.cash, other.cash), matches is not None)
    flows = list(zip(teams, teams[::-1], parcels, strict=True))
    why = "lent" if matches else "sold"
    with ctx.gathering():
        ctx.require(ctx.objections_to_trade(trade))
        values = {team: ctx.team_value(team).total for team in teams}
        for giver, taker, parcel in flows:
            things = [*map(str, parcel.players), *(key.replace("_", " ") for key in parcel.staff)]
            if parcel.cash:
                things.append(ctx.money(parcel.cash))
            if things:
                term = f", for {count(matches, 'match', 'matches')}" if matches else ""
                ctx.say(f"{giver} to {taker}: {listed(things)}{term}")
            deal = f"{'loan' if matches else 'trade'} between {giver} and {taker}"
            ctx.pay(parcel.cash, deal, by=giver, to=taker)
            for key in parcel.staff:
                giver.gain(key, -1)
                taker.gain(key)
            for player in parcel.players:
                ctx.release(giver, player, why)
            if matches and things:
                ids = [player.id for player in parcel.players]
                loan = Loan(giver.id, taker.id, matches, ids, parcel.staff, parcel.cash)
                market_of(ctx).loans.append(loan)
        for giver, taker, parcel in flows:
            for key in parcel.staff:
                limit = ctx.items(taker)[key].limit
                if limit is not None and taker.has(key) + _lent(ctx, taker, key) > limit:
                    ctx.require([Objection("item_limit", f"{taker} may have {limit} {key}.")])
            for player in parcel.players:
                talent(player).owner = giver.id if matches else ""
                talent(player).value_gap = None if matches else values[taker] - values[giver]
                ctx.sign(taker, player, why)
                if player in taker.players:
                    ctx.say(f"{player.name} is #{player.number} for {taker}.")
    ctx.traded(trade)


def _lent(view: View, team: Team, key: str) -> int:
    return sum(loan.staff.count(key) for loan in market_of(view).loans if loan.lender == team.id)


def end_loan(ctx: Context, loan: Loan) -> None:
    """Whatever is left of it goes home. Money that cannot be found is owed after the next match."""
    lender, borrower = ctx.league.team(loan.lender), ctx.league.team(loan.borrower)
    for player in on_loan(ctx, loan):
        talent(player).owner = ""
        ctx.release(borrower, player, "loan ended")
        ctx.sign(lender, player, "loan ended")
        ctx.say(f"{player} goes back to {lender}.")
    for key in loan.staff:
        if borrower.has(key):
            borrower.gain(key, -1)
            limit = ctx.items(lender)[key].limit
            lender.gain(key, 1 if limit is None or lender.has(key) < limit else 0)
            ctx.say(f"Back to {lender}: {key.replace('_', ' ')}")
    repaid = min(loan.cash, borrower.treasury)
    ctx.pay(repaid, f"loan repaid by {borrower} to {lender}", by=borrower, to=lender)
    if loan.cash:
        ctx.say(f"{borrower} repay {ctx.money(repaid)} of {ctx.money(loan.cash)} to {lender}.")
    loan.players, loan.staff, loan.cash = [], [], loan.cash - repaid
    market_of(ctx).loans = [one for one in market_of(ctx).loans if one is not loan or one.cash]


@hookimpl(codes=["same_coach"])
def check_trade(trade: Trade) -> Iterator[Objection]:
    one, other = trade.teams
    if one.coach == other.coach:
        message = f"{one.coach} may not deal between teams of their own."
        yield Objection("same_coach", message, waivable=one is not other)


@hookimpl(codes=["listed", "on_loan"])
def check_release(view: View, player: Player, why: str) -> Iterator[Objection]:
    if why == "lent" and any(one.player == player.id for one in market_of(view).listings):
        yield Objection("listed", f"{player} is waiting for bids, and a loan will not do for him.")
    if talent(player).owner and why in ("fired", "released", "sold", "lent"):
        owner = view.league.names[talent(player).owner]
        yield Objection("on_loan", f"{player} is on loan from {owner}.")


@hookimpl
def retired(ctx: Context, team: Team) -> None:
    market = market_of(ctx)
    for loan in [loan for loan in market.loans if loan.borrower == team.id]:
        end_loan(ctx, loan)
    for loan in [loan for loan in market.loans if loan.lender == team.id]:
        for player in on_loan(ctx, loan):
            talent(player).owner = ""
    market.loans = [loan for loan in market.loans if team.id not in (loan.lender, loan.borrower)]
    market.listings = [one for one in market.listings if team.id not in (one.team, one.buyer)]
