"""Stars, Quirks, the auction and the Freebooters, on the league's web site."""

from collections.abc import Iterator

from commish import Cell, Grid, LazyPanel, Player, View, count, hookimpl, listed
from jaded_pbbl.market.agents import ListAgents
from jaded_pbbl.market.bidding import leaders_of
from jaded_pbbl.market.lots import Lot, market_of
from jaded_pbbl.market.picks import pickers
from jaded_pbbl.market.trades import ListTrades
from jaded_pbbl.quirks.quirk import quirk_cells
from jaded_pbbl.stars import ListStars


@hookimpl
def site_columns(view: View, player: Player) -> dict[str, str]:
    return {"Quirks": Cell.several(quirk_cells(view, player))}


@hookimpl
def site_pages(view: View) -> Iterator[LazyPanel]:
    yield LazyPanel("Stars", lambda: list(map(_star_first, ListStars().show(view).blocks)))
    yield LazyPanel("Auction", lambda: _auction(view))
    yield LazyPanel(
        "Freebooters", lambda: [*ListAgents().show(view).blocks, *ListTrades().show(view).blocks]
    )


def _star_first(block: str | Grid) -> str | Grid:
    """A phone heads each row with its first name, and the terminal's list is by team."""
    if isinstance(block, str):
        return block
    columns, *rows = ([r[2], r[0], *r[3:]] for r in (block.columns, *block.rows))
    return Grid(list(map(str, columns)), rows)


def _auction(view: View) -> list[str | Grid]:
    market, names = market_of(view), view.league.names
    if not market.opened:
        return [f"No auction is open. {count(len(market.carried), 'Rookie')} waiting for one."]
    columns = ["Lot", "Rookie", "Potential", "Least bid", "Best bid", "Led by", "Not for"]
    rows = [_lot(view, lot) for lot in market.rookies]
    if market.draft:  # in which nobody bids
        columns, rows = [*columns[:3], columns[-1]], [[*row[:3], row[-1]] for row in rows]
    title = f"{'College Draft' if market.draft else 'Rookie auction'} {market.auctions}"
    since = f"{market.opened.day} {market.opened:%b %Y}"
    blocks: list[str | Grid] = [Grid(columns, rows, f"{title}, open since {since}")]
    if market.draft:
        picks = [[n, Cell.team(view.league.team(id))] for n, id in enumerate(pickers(market), 1)]
        blocks.append(Grid(["Pick", "Team"], picks, "Picks"))
    if market.refusals:
        blocks.append(f"First refusal: {listed(names[claim.team] for claim in market.refusals)}.")
    if market.banned:
        blocks.append(f"Banned: {listed(names[id] for id in market.banned)}.")
    return blocks


def _lot(view: View, lot: Lot) -> list[object]:
    leaders = (Cell.team(view.league.team(id)) for id in leaders_of(lot))
    return [
        lot.id,
        lot.kind,
        Cell.figure(f"{lot.potential:+} SP"),
        view.money(lot.minimum),
        view.money(max(lot.bids.values())) if lot.bids else "",
        Cell.several(leaders, ", ") if lot.bids else "No bids",
        lot.barred_coach,
    ]
