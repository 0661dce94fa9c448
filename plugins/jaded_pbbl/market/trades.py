"""Trades and loans, and bids for a Star who has asked to leave."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import Factory, define

import tabletop_common as tabletop
from commish import (
    Action,
    Between,
    Context,
    Flag,
    Money,
    Objection,
    Page,
    Player,
    PlayerRef,
    Query,
    Team,
    TeamRef,
    Trade,
    View,
    between_matches,
    count,
    hookimpl,
    listed,
    parse_amount,
)
from jaded_pbbl.market.lots import Listing, Loan, market_of
from jaded_pbbl.quirks.base import disillusion
from jaded_pbbl.records import talent

STAFF = (tabletop.ASSISTANT_COACHES, tabletop.CHEERLEADERS, tabletop.APOTHECARY)


@define
class _Parcel:
    """What one team hands over."""

    players: list[Player] = Factory(list)
    staff: list[str] = Factory(list)
    cash: int = 0


def _parcel(ctx: Context, team: Team, words: list[str]) -> _Parcel:
    """Reads the words, and leaves player ids in their place for the journal."""
    parcel = _Parcel()
    for place, word in enumerate(words):
        bare = word.strip().removeprefix("#")
        if (bare.isdigit() and len(bare) < 3) or any(word == player.id for player in team.players):
            player = team.player(bare)
            parcel.players += [player] * (player not in parcel.players)
            words[place] = player.id
        elif bare[:1].isdigit():
            try:
                parcel.cash += parse_amount(bare)
            except ValueError as error:
                ctx.refuse("bad_value", f"{error}. Give each thing its own --give or --get.")
        else:
            item = ctx.item(team, word)
            if item.key not in STAFF:
                ctx.refuse("not_transferable", f"{item.name} can never change hands.")
            parcel.staff.append(item.key)
            loans = (loan for loan in market_of(ctx).loans if loan.borrower == team.id)
            owned = team.has(item.key) - sum(loan.staff.count(item.key) for loan in loans)
            if parcel.staff.count(item.key) > owned:
                ctx.refuse(
                    "not_owned", f"{item.name}: {team} has {max(0, owned) or 'none'} of its own."
                )
    return parcel


def exchange(
    ctx: Context,
    teams: tuple[Team, Team],
    parcels: tuple[_Parcel, _Parcel],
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
            things += [ctx.money(parcel.cash)] * bool(parcel.cash)
            if things:
                term = f", for {count(matches, 'match', 'matches')}" if matches else ""
                ctx.say(f"{giver} to {taker}: {listed(things)}{term}")
            ctx.pay(
                parcel.cash,
                f"{'loan' if matches else 'trade'} between {giver} and {taker}",
                by=giver,
                to=taker,
            )
            for key in parcel.staff:
                giver.gain(key, -1)
                taker.gain(key)
            for player in parcel.players:
                ctx.release(giver, player, why)
            if matches and things:
                ids = [player.id for player in parcel.players]
                market_of(ctx).loans.append(
                    Loan(giver.id, taker.id, matches, ids, parcel.staff, parcel.cash)
                )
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


@define
class MakeTrade(Action):
    """Trade or lend players, cash and staff. Running it is the commissioner's approval."""

    command = "trade make"
    example = '"Ashford Anvils" "Brine Rats" --give 7 --give cheerleader --get 90k'

    team: TeamRef
    other: TeamRef
    give: Annotated[list[str], Flag("--give")] = Factory(list)
    """What the first team hands over: a shirt number, an amount or a staff member. May be repeated."""
    get: Annotated[list[str], Flag("--get")] = Factory(list)
    """What it gets, likewise."""
    matches: Annotated[int, Between(1, 99)] | None = None
    """Make it a loan: everything goes back once its borrower has played so many matches."""

    def run(self, ctx: Context) -> None:
        teams = ctx.league.team(self.team), ctx.league.team(self.other)
        for team in teams:
            between_matches(ctx, team)
        if not (self.give or self.get):
            ctx.refuse("bad_request", "Say what changes hands, with --give and --get.")
        exchange(
            ctx,
            teams,
            (_parcel(ctx, teams[0], self.give), _parcel(ctx, teams[1], self.get)),
            self.matches,
        )
        ctx.suggest("trade list")


def end_loan(ctx: Context, loan: Loan) -> None:
    """Whatever is left of it goes home. Money that cannot be found is owed after the next match."""
    lender, borrower = ctx.league.team(loan.lender), ctx.league.team(loan.borrower)
    for player in [player for player in borrower.players if player.id in loan.players]:
        talent(player).owner = ""
        ctx.release(borrower, player, "loan ended")
        ctx.sign(lender, player, "loan ended")
        ctx.say(f"{player} goes back to {lender}.")
    for key in loan.staff:
        if borrower.has(key):
            borrower.gain(key, -1)
            limit = ctx.items(lender)[key].limit
            lender.gain(key, int(limit is None or lender.has(key) < limit))
            ctx.say(f"Back to {lender}: {key.replace('_', ' ')}")
    repaid = min(loan.cash, borrower.treasury)
    ctx.pay(repaid, f"loan repaid by {borrower} to {lender}", by=borrower, to=lender)
    if loan.cash:
        ctx.say(f"{borrower} repay {ctx.money(repaid)} of {ctx.money(loan.cash)} to {lender}.")
    loan.players, loan.staff, loan.cash = [], [], loan.cash - repaid
    market_of(ctx).loans = [one for one in market_of(ctx).loans if one is not loan or one.cash]


def run_down_loans(ctx: Context, team: Team) -> None:
    for loan in [loan for loan in market_of(ctx).loans if loan.borrower == team.id]:
        loan.matches = max(0, loan.matches - 1)
        if not loan.matches:
            end_loan(ctx, loan)


def list_for_sale(ctx: Context, team: Team, star: Player, buyer: Team | None = None) -> None:
    market = market_of(ctx)
    market.listings = [one for one in market.listings if one.player != star.id]
    market.listings.append(Listing(team.id, star.id, ctx.now.date(), buyer.id if buyer else ""))
    price = ctx.money(ctx.player_value(team, star).total)
    ctx.say(f"{star} is for sale{f' to {buyer}' if buyer else ''}. A reasonable bid is {price}.")
    ctx.suggest("trade list")


def _listing(ctx: Context, team: Team, number: int | str) -> Listing:
    star = team.player(number)
    for listing in market_of(ctx).listings:
        if listing.player == star.id:
            return listing
    ctx.refuse(
        "not_listed", f"{star} has not asked to leave. Teams can still agree a `trade make`."
    )


@define
class MakeOffer(Action):
    """Make a reasonable bid for a Star who has Itchy Feet or was Tapped Up."""

    command = "trade offer"
    example = '"Brine Rats" 4 --buyer "Ashford Anvils"'

    team: TeamRef
    """His club."""
    number: PlayerRef
    buyer: Annotated[TeamRef, Flag("--buyer")]
    """The club that bids."""
    price: Money | None = None
    """What the commissioner finds reasonable, if that is not his value."""

    def run(self, ctx: Context) -> None:
        team, buyer = ctx.league.team(self.team), ctx.league.team(self.buyer)
        star, listing = team.player(self.number), _listing(ctx, team, self.number)
        price = ctx.player_value(team, star).total if self.price is None else self.price
        with ctx.gathering():
            between_matches(ctx, team)
            between_matches(ctx, buyer)
            ctx.require(objections_to_offer(ctx, listing, buyer, price))
        market_of(ctx).listings.remove(listing)
        if ctx.confirm(
            "sell", f"{buyer} offer {ctx.money(price)} for {star}. Sell him?", team, star, True
        ):
            talent(star).moved_by_event = True
            exchange(ctx, (team, buyer), (_Parcel([star]), _Parcel(cash=price)))
        else:
            ctx.say(f"{team} turn down {ctx.money(price)} for {star}.")
            thwart(ctx, team, star, itchy=not listing.buyer)


def objections_to_offer(
    view: View, listing: Listing, buyer: Team, price: int
) -> Iterator[Objection]:
    team = view.league.team(listing.team)
    star = team.player(listing.player)
    if listing.buyer not in ("", buyer.id):
        yield Objection("wrong_buyer", f"{star} wants to join {view.league.names[listing.buyer]}.")
    if price > buyer.treasury:
        yield Objection(
            "cannot_afford",
            f"{buyer} has {view.money(buyer.treasury)} and needs {view.money(price)}.",
        )
    yield from view.objections_to_trade(Trade((team, buyer), ([star], []), (0, price)))
    yield from view.objections_to_signing(buyer, star, "sold")


def thwart(ctx: Context, team: Team, star: Player, itchy: bool) -> None:
    """He is kept against his will."""
    talent(star).itchy = itchy
    disillusion(ctx, team, star)
    talent(star).itchy &= talent(star).stalled


@define
class ExpireListing(Action):
    """End the wait for bids for a Star. He gets over it."""

    command = "trade expire"
    example = '"Brine Rats" 4'

    team: TeamRef
    number: PlayerRef

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        market_of(ctx).listings.remove(_listing(ctx, team, self.number))
        ctx.say(f"No bid has come, and {team.player(self.number)} settles down again.")


@define
class ListTrades(Query):
    """List the Stars who wait for bids, and the loans that are running."""

    command = "trade list"

    def show(self, view: View) -> Page:
        market, names = market_of(view), view.league.names
        data: dict[str, list[dict[str, Any]]] = {"for_sale": [], "loans": []}
        page = Page(data)
        for listing in market.listings:
            team = view.league.team(listing.team)
            star, buyer = team.player(listing.player), names.get(listing.buyer)
            price = view.player_value(team, star).total
            data["for_sale"].append(
                {"team": team.name, "number": star.number, "price": price, "buyer": buyer}
            )
            page.blocks.append(
                f"{star} of {team}: {view.money(price)}, to {buyer or 'anyone'}, since {listing.since}"
            )
        for loan in market.loans:
            players = [
                p.name for p in view.league.team(loan.borrower).players if p.id in loan.players
            ]
            things = [*players, *loan.staff, *[view.money(loan.cash)] * bool(loan.cash)]
            data["loans"].append(
                {
                    "lender": names[loan.lender],
                    "borrower": names[loan.borrower],
                    "matches": loan.matches,
                    "things": things,
                }
            )
            page.blocks.append(
                f"{names[loan.lender]} have lent {names[loan.borrower]} {listed(things)}: "
                + (
                    f"{count(loan.matches, 'match', 'matches')} to go"
                    if loan.matches
                    else "overdue"
                )
            )
        page.blocks = page.blocks or ["Nobody is for sale, and nothing is on loan."]
        return page


@hookimpl
def check_trade(trade: Trade) -> Iterator[Objection]:
    one, other = trade.teams
    if one.coach == other.coach:
        yield Objection("same_coach", f"{one.coach} may not deal between teams of their own.")


@hookimpl
def check_release(view: View, player: Player, why: str) -> Iterator[Objection]:
    if why == "lent" and any(one.player == player.id for one in market_of(view).listings):
        yield Objection("listed", f"{player} is waiting for bids, and a loan will not do for him.")
    if talent(player).owner and why in ("fired", "released", "sold", "lent"):
        yield Objection(
            "on_loan", f"{player} is on loan from {view.league.names[talent(player).owner]}."
        )


@hookimpl
def released(ctx: Context, player: Player) -> None:
    if talent(player).star:
        market_of(ctx).listings = [
            one for one in market_of(ctx).listings if one.player != player.id
        ]


@hookimpl
def retired(ctx: Context, team: Team) -> None:
    market = market_of(ctx)
    for loan in [loan for loan in market.loans if loan.borrower == team.id]:
        end_loan(ctx, loan)
    for loan in [loan for loan in market.loans if loan.lender == team.id]:
        for player in ctx.league.team(loan.borrower).players:
            talent(player).owner = "" if player.id in loan.players else talent(player).owner
    market.loans = [loan for loan in market.loans if team.id not in (loan.lender, loan.borrower)]
    market.listings = [one for one in market.listings if team.id not in (one.team, one.buyer)]
