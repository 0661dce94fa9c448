"""What the league's chat is told of the lots."""

from collections.abc import Iterator

from commish import News, View, hookimpl
from jaded_pbbl.market.bidding import standing_bid
from jaded_pbbl.market.lots import market_of


@hookimpl
def news(view: View) -> Iterator[News]:
    market = market_of(view)
    for lot in (*market.rookies, *market.free_agents):
        if market.draft and lot in market.rookies:
            text = f"In the draft: {lot.name}"
        else:
            text = f"{lot.name}, from {view.money(lot.minimum)}: {standing_bid(view, lot)}"
        yield News(f"lot/{lot.id}", "auctions", text, state=repr((lot.name, lot.bids)))
