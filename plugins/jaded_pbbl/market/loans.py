"""Loans that are running, and each way in which one ends."""

from collections.abc import Iterator

from commish import Context, Match, Objection, Player, Team, View, hookimpl
from jaded_pbbl.bank import exact, raise_funds
from jaded_pbbl.market.lots import Loan, market_of, on_loan
from jaded_pbbl.market.staff import move_staff
from jaded_pbbl.records import LET_GO, talent

LENT, LOAN_ENDED = "lent", "loan ended"
_NOT_FOR_A_BORROWER = (*LET_GO, "sold", LENT)


def take_back(ctx: Context, player: Player, lender: Team) -> None:
    """A lent player who has left the borrower joins his own club again."""
    talent(player).owner = ""
    for loan in market_of(ctx).loans:
        loan.players = [id for id in loan.players if id != player.id]
    ctx.sign(lender, player, LOAN_ENDED)
    ctx.say(f"{player} goes back to {lender}.")


def send_home(ctx: Context, borrower: Team, player: Player) -> Team:
    """End one player's loan. Returns his own club."""
    lender, talent(player).owner = ctx.league.team(talent(player).owner), ""
    ctx.release(borrower, player, LOAN_ENDED)
    take_back(ctx, player, lender)
    return lender


def leave(ctx: Context, team: Team, player: Player, why: str) -> Team:
    """He quits of his own accord. On loan, it is his own club that he quits. Returns the club."""
    if talent(player).owner and not ctx.rules.predate("0.3.0"):
        team = send_home(ctx, team, player)
    ctx.release(team, player, why)
    return team


def recall(ctx: Context, lender: Team) -> list[Player]:
    """Bring home its lent players, but for any in the middle of some other match."""
    back: list[Player] = []
    if ctx.rules.predate("0.3.0"):
        return back
    for loan in [loan for loan in market_of(ctx).loans if loan.lender == lender.id]:
        borrower = ctx.league.team(loan.borrower)
        if ctx.league.match_of(borrower) in (None, ctx.league.match_of(lender)):
            for player in on_loan(ctx, loan):
                send_home(ctx, borrower, player)
                back.append(player)
    return back


def returns_home(player: Player, why: str) -> bool:
    """Whether he is a lent player who has left for some reason that is no concern of his club's."""
    final = (*_NOT_FOR_A_BORROWER, "dead", "retired", "walked out")
    return bool(talent(player).owner) and why not in final


def _return_staff(ctx: Context, loan: Loan, borrower: Team, lender: Team) -> None:
    """One whom the borrower has dismissed was not the borrower's to dismiss, and goes home too."""
    for key in loan.staff:
        ctx.say(f"Back to {lender}: {key.replace('_', ' ')}")
    if not ctx.rules.predate("0.3.0"):
        move_staff(ctx, borrower, lender, loan.staff, loan.specialists)
        return
    for key in loan.staff:  # then, he stayed dismissed, and the lender could fill his place
        if borrower.has(key):
            borrower.gain(key, -1)
            limit = ctx.items(lender)[key].limit
            lender.gain(key, 1 if limit is None or lender.has(key) < limit else 0)


def end_loan(ctx: Context, loan: Loan) -> None:
    """Whatever is left of it goes home. Money that cannot be found is owed after the next match."""
    lender, borrower = ctx.league.team(loan.lender), ctx.league.team(loan.borrower)
    for player in on_loan(ctx, loan):
        talent(player).owner = lender.id  # an old entry may take one whom the borrower had signed
        send_home(ctx, borrower, player)
    _return_staff(ctx, loan, borrower, lender)
    why = f"loan repaid by {borrower} to {lender}"
    if lender.retired is None:
        raise_funds(ctx, borrower, loan.cash)
        repaid = min(loan.cash, borrower.treasury)
        ctx.pay(repaid, why, by=borrower, to=lender)
    else:
        repaid = exact(ctx, loan.cash, why, by=borrower, to=lender)
    if loan.cash:
        ctx.say(f"{borrower} repay {ctx.money(repaid)} of {ctx.money(loan.cash)} to {lender}.")
    loan.players, loan.staff, loan.specialists, loan.cash = [], [], [], loan.cash - repaid
    market_of(ctx).loans = [one for one in market_of(ctx).loans if one is not loan or one.cash]


def loans_under_one_coach(view: View) -> list[Loan]:
    """Those whose two teams have since come under one coach."""
    team, loans = view.league.team, market_of(view).loans
    return [
        one
        for one in loans
        if not one.excused and team(one.lender).shares_coach(team(one.borrower))
    ]


@hookimpl
def lent_out(view: View, team: Team) -> list[Player]:
    loans = (loan for loan in market_of(view).loans if loan.lender == team.id)
    return [player for loan in loans for player in on_loan(view, loan)]


@hookimpl(codes=["listed", "on_loan"])
def check_release(view: View, player: Player, why: str) -> Iterator[Objection]:
    if why == LENT and any(one.player == player.id for one in market_of(view).listings):
        yield Objection("listed", f"{player} is waiting for bids, and a loan will not do for him.")
    if talent(player).owner and why in _NOT_FOR_A_BORROWER:
        owner = view.league.names[talent(player).owner]
        yield Objection("on_loan", f"{player} is on loan from {owner}.")


@hookimpl
def arrange_match(ctx: Context, match: Match) -> None:
    if ctx.rules.predate("0.3.0"):
        return
    for loan in loans_under_one_coach(ctx):
        if (borrower := ctx.league.team(loan.borrower)) in match.teams:
            ctx.say(f"{borrower.coach} now coaches both teams, so the loan to {borrower} ends.")
            end_loan(ctx, loan)


@hookimpl(codes=["on_loan"])
def check_retirement(view: View, team: Team) -> Iterator[Objection]:
    for loan in market_of(view).loans:
        borrower = view.league.team(loan.borrower)
        if loan.lender == team.id and (match := view.league.match_of(borrower)):
            message = f"What {team} lent has to come home first, and {borrower} is playing."
            yield Objection("on_loan", message, fix=f"Finish match {match.id}.")


@hookimpl
def retired(ctx: Context, team: Team) -> None:
    market = market_of(ctx)
    for loan in [loan for loan in market.loans if team.id in (loan.lender, loan.borrower)]:
        if loan.lender == team.id and ctx.rules.predate("0.3.0"):
            for player in on_loan(ctx, loan):
                talent(player).owner = ""
        else:
            end_loan(ctx, loan)
    market.loans = [loan for loan in market.loans if team.id not in (loan.lender, loan.borrower)]
