"""The `trade` commands."""

import re
from collections import Counter
from typing import Annotated, Any

from attrs import Factory, define

import tabletop_common as tabletop
from commish import (
    Action,
    Between,
    Context,
    Flag,
    Money,
    OneOf,
    Page,
    PlayerRef,
    Query,
    Reserved,
    Team,
    TeamRef,
    View,
    between_matches,
    count,
    fold,
    hookimpl,
    listed,
    parse_amount,
)
from jaded_pbbl.market.deals import Parcel, exchange
from jaded_pbbl.market.listings import listing_of, objections_to_offer, thwart
from jaded_pbbl.market.lots import market_of, on_loan
from jaded_pbbl.market.staff import STAFF, specialists_of
from jaded_pbbl.market.traded_picks import pick_to_trade, title_of
from jaded_pbbl.options import Options
from jaded_pbbl.records import own_players, talent

_PICK = re.compile(r"(?:draft[ _-]?)?pick[ :]*([0-9]{1,3})?", re.IGNORECASE)


def _tradeable(view: View, team: Team | None) -> list[str]:
    if team is None:
        return []
    shirts = [str(player.number) for player in own_players(team)]
    picks = ["pick", "pick 2"] if view.options(Options).draft_every else []
    staff = [key for key in STAFF if team.has(key)]
    return [*shirts, "10k", "50k", "100k", *staff, *specialists_of(team), *picks]


def _add_staff(ctx: Context, team: Team, parcel: Parcel, word: str) -> None:
    """A specialist coach goes if he is named, or once the ordinary ones have run out."""
    loans = [loan for loan in market_of(ctx).loans if loan.borrower == team.id]
    spoken_for = parcel.specialists + [name for loan in loans for name in loan.specialists]
    specialists = list((Counter(specialists_of(team)) - Counter(spoken_for)).elements())
    named = [one for one in specialists if fold(word) in (fold(one), fold(one.rpartition(" (")[0]))]
    item = ctx.item(team, tabletop.ASSISTANT_COACHES if named else word)
    if item.key not in STAFF:
        ctx.refuse("not_transferable", f"{item.name} can never change hands.", waivable=False)
    owned = team.has(item.key) - sum(loan.staff.count(item.key) for loan in loans)
    parcel.staff.append(item.key)
    if (left := owned - parcel.staff.count(item.key)) < 0:
        message = f"{item.name}: {team} has {max(0, owned) or 'none'} of its own."
        ctx.refuse("not_owned", message, waivable=False)
    no_other = item.key == tabletop.ASSISTANT_COACHES and left < len(specialists)
    if (named or no_other) and not ctx.rules.predate("0.3.0"):
        parcel.specialists.append((named or specialists)[-1])


def _parcel(ctx: Context, team: Team, words: list[str]) -> Parcel:
    """Reads the words, and leaves player ids in their place for the journal."""
    parcel = Parcel()
    for place, word in enumerate(words):
        bare = word.strip().removeprefix("#")
        if (bare.isdigit() and len(bare) < 3) or any(word == player.id for player in team.players):
            player = team.player(bare)
            if player not in parcel.players:
                parcel.players.append(player)
            words[place] = player.id
        elif bare[:1].isdigit():
            try:
                parcel.cash += parse_amount(bare)
            except ValueError as error:
                ctx.refuse("bad_value", f"{error}.", "Give each thing its own --give or --get.")
        elif pick := _PICK.fullmatch(bare):
            round = int(pick[1]) if pick[1] else None
            parcel.picks.append(pick_to_trade(ctx, team, round, parcel.picks))
        else:
            _add_staff(ctx, team, parcel, word)
    return parcel


@define
class MakeTrade(Action):
    """Trade or lend players, cash, staff and picks."""

    command = "trade make"
    example = '"Ashford Anvils" "Brine Rats" --give 7 --give cheerleader --get 90k'
    for_coach_of = "team"

    team: TeamRef
    other: TeamRef
    give: Annotated[list[str], Flag("--give"), OneOf(_tradeable, team="team")] = Factory(list)
    """What the first team hands over: a shirt number, an amount, a staff member, a specialist coach's
    name, "pick" for its earliest in the next draft, or "pick 2" for that round's. May be repeated."""
    get: Annotated[list[str], Flag("--get"), OneOf(_tradeable)] = Factory(list)
    """What it gets, likewise."""
    matches: Annotated[int, Between(1, 99)] | None = None
    """Make it a loan: everything goes back once its borrower has played so many matches."""

    def run(self, ctx: Context) -> None:
        teams = ctx.league.team(self.team), ctx.league.team(self.other)
        for team in teams:
            between_matches(ctx, team)
        if not (self.give or self.get):
            ctx.refuse("bad_request", "Say what changes hands, with --give and --get.")
        parcels = _parcel(ctx, teams[0], self.give), _parcel(ctx, teams[1], self.get)
        if self.matches and any(parcel.picks for parcel in parcels):
            ctx.refuse(
                "bad_request", "A draft pick cannot be lent.", "Trade it in a deal of its own."
            )
        exchange(ctx, teams, parcels, self.matches)
        ctx.suggest("trade list")


@define
class MakeOffer(Action):
    """Make a reasonable bid for a Star who has Itchy Feet or was Tapped Up."""

    command = "trade offer"
    example = '"Brine Rats" 4 --buyer "Ashford Anvils"'
    for_coach_of = "buyer"
    consent = "none"

    team: TeamRef
    """His club."""
    number: PlayerRef
    buyer: Annotated[TeamRef, Flag("--buyer")]
    """The club that bids."""
    price: Annotated[Money | None, Reserved()] = None
    """What the commissioner finds reasonable, if that is not his value."""

    def run(self, ctx: Context) -> None:
        team, buyer = ctx.league.team(self.team), ctx.league.team(self.buyer)
        star, listing = team.player(self.number), listing_of(ctx, team, self.number)
        price = ctx.player_value(team, star).total if self.price is None else self.price
        with ctx.gathering():
            between_matches(ctx, team)
            between_matches(ctx, buyer)
            ctx.require(objections_to_offer(ctx, listing, buyer, price))
        market_of(ctx).listings.remove(listing)
        prompt = f"{buyer} offer {ctx.money(price)} for {star}. Sell him?"
        if ctx.confirm("sell", prompt, team, star, default=True):
            talent(star).moved_by_event = True
            exchange(ctx, (team, buyer), (Parcel([star]), Parcel(cash=price)))
        else:
            ctx.say(f"{team} turn down {ctx.money(price)} for {star}.")
            thwart(ctx, team, star, itchy=not listing.buyer)


@define
class ExpireListing(Action):
    """End the wait for bids for a Star. He gets over it."""

    command = "trade expire"
    example = '"Brine Rats" 4'

    team: TeamRef
    number: PlayerRef

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        market_of(ctx).listings.remove(listing_of(ctx, team, self.number))
        ctx.say(f"No bid has come, and {team.player(self.number)} settles down again.")


@define
class ListTrades(Query):
    """List the Stars who wait for bids, the loans that are running, and traded draft picks."""

    command = "trade list"
    shown_to = "anyone"

    def show(self, view: View) -> Page:
        market, names = market_of(view), view.league.names
        data: dict[str, list[dict[str, Any]]] = {"for_sale": [], "loans": [], "picks": []}
        page = Page(data)
        for listing in market.listings:
            team = view.league.team(listing.team)
            star, buyer = team.player(listing.player), names.get(listing.buyer)
            price = view.player_value(team, star).total
            data["for_sale"].append(
                {"team": team.name, "number": star.number, "price": price, "buyer": buyer}
            )
            terms = f"{view.money(price)}, to {buyer or 'anyone'}, since {listing.since}"
            page.blocks.append(f"{star} of {team}: {terms}")
        for loan in market.loans:
            lender, borrower, left = names[loan.lender], names[loan.borrower], loan.matches
            things = [player.name for player in on_loan(view, loan)] + loan.staff
            if loan.cash:
                things.append(view.money(loan.cash))
            data["loans"].append(
                {"lender": lender, "borrower": borrower, "matches": left, "things": things}
            )
            term = f"{count(left, 'match', 'matches')} to go" if left else "overdue"
            if things:
                page.blocks.append(f"{lender} have lent {borrower} {listed(things)}: {term}")
        for pick in market.picks:
            holder = names[pick.holder]
            data["picks"].append(
                {"team": names[pick.turn_of], "round": pick.round, "holder": holder}
            )
            page.blocks.append(f"{holder} hold {title_of(view, pick)}")
        page.blocks = page.blocks or ["Nobody is for sale, and nothing is on loan."]
        return page


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [MakeTrade, MakeOffer, ExpireListing, ListTrades]
