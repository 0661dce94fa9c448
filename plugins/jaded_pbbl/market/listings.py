"""Stars who have asked to leave, and what makes a bid for one reasonable."""

from collections.abc import Iterator

from commish import Context, Objection, Player, Team, Trade, View, hookimpl
from jaded_pbbl.market.lots import Listing, market_of, take_off_list
from jaded_pbbl.quirks.gaining import disillusion
from jaded_pbbl.records import LET_GO, talent


def list_for_sale(ctx: Context, team: Team, star: Player, buyer: Team | None = None) -> None:
    take_off_list(ctx, star)
    listing = Listing(team.id, star.id, ctx.now.date(), buyer.id if buyer else "")
    market_of(ctx).listings.append(listing)
    price = ctx.money(ctx.player_value(team, star).total)
    ctx.say(f"{star} is for sale{f' to {buyer}' if buyer else ''}. A reasonable bid is {price}.")
    ctx.suggest("trade list")


def listing_of(ctx: Context, team: Team, number: int | str) -> Listing:
    star = team.player(number)
    for listing in market_of(ctx).listings:
        if listing.player == star.id:
            return listing
    fix = "Teams can still agree a `trade make`."
    ctx.refuse("not_listed", f"{star} has not asked to leave.", fix, waivable=False)


def objections_to_offer(
    view: View, listing: Listing, buyer: Team, price: int
) -> Iterator[Objection]:
    team = view.league.team(listing.team)
    star = team.player(listing.player)
    if listing.buyer not in ("", buyer.id):
        yield Objection("wrong_buyer", f"{star} wants to join {view.league.names[listing.buyer]}.")
    if price > buyer.treasury:
        message = f"{buyer} has {view.money(buyer.treasury)} and needs {view.money(price)}."
        yield Objection("cannot_afford", message)
    yield from view.objections_to_trade(Trade((team, buyer), ([star], []), (0, price)))
    yield from view.objections_to_signing(buyer, star, "sold")


def thwart(ctx: Context, team: Team, star: Player, itchy: bool) -> None:
    """He is kept against his will."""
    talent(star).itchy = itchy
    disillusion(ctx, team, star)
    talent(star).itchy &= talent(star).stalled
    if star.left and not ctx.rules.predate("0.3.0"):
        talent(star).moved_by_event = True


@hookimpl
def released(ctx: Context, player: Player, why: str) -> None:
    # One who is sold stays on the list until he signs: it matters whether he got his wish.
    if talent(player).star and why != "sold":
        asked_to_go = take_off_list(ctx, player) is not None
        if asked_to_go and why in (*LET_GO, "walked out") and not ctx.rules.predate("0.3.0"):
            talent(player).moved_by_event = True


@hookimpl
def retired(ctx: Context, team: Team) -> None:
    market = market_of(ctx)
    market.listings = [one for one in market.listings if team.id not in (one.team, one.buyer)]
