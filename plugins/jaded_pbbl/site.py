"""Stars, Quirks, the auction and the Freebooters, on the league's web site."""

from collections.abc import Iterator

from commish import Cell, Panel, Player, View, hookimpl
from jaded_pbbl.market.agents import ListAgents
from jaded_pbbl.market.auctions import ShowAuction
from jaded_pbbl.market.trades import ListTrades
from jaded_pbbl.quirks.quirk import quirk_titles
from jaded_pbbl.stars import ListStars


@hookimpl
def site_columns(view: View, player: Player) -> dict[str, str]:
    return {"Quirks": Cell.several(quirk_titles(view, player))}


@hookimpl
def site_pages(view: View) -> Iterator[Panel]:
    yield Panel("Stars", ListStars().show(view).blocks)
    yield Panel("Auction", ShowAuction().show(view).blocks)
    yield Panel("Freebooters", [*ListAgents().show(view).blocks, *ListTrades().show(view).blocks])
