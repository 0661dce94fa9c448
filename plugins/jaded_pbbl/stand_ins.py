"""What coaches and a commissioner who cannot be asked would do in the market."""

from random import Random

import tabletop_common as tabletop
from commish import (
    Action,
    Fire,
    Hire,
    Match,
    Player,
    Purchase,
    Report,
    Team,
    View,
    hookimpl,
    may_buy,
)
from jaded_pbbl import inducements, stars
from jaded_pbbl.market import agents, auctions, rookies, trades
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.quirks.base import DISILLUSIONED, holding
from jaded_pbbl.records import Club, own_players, stars_of, talent

PATIENCE = 14  # days that the commissioner waits for a bid


def _induce(view: View, match: Match, team: Team) -> Action | None:
    left = match.side(team).state(inducements.Purse).left
    offers = inducements.affordable(view, match, team, left) if left else []
    best = max(
        offers,
        key=lambda offer: (isinstance(offer.what, Player), offer.freebooter, offer.price),
        default=None,
    )
    return inducements.Induce(team.id, best.name) if best else None


def _bid(view: View, team: Team) -> Action | None:
    market = market_of(view)
    lots = market.free_agents + ([] if market.draft else market.rookies)
    spare = team.treasury - sum(lot.bids.get(team.id, 0) for lot in lots)
    for lot in sorted(lots, key=lambda lot: (not lot.star, -lot.potential)):
        price = max(lot.minimum, max(lot.bids.values(), default=0) + 5_000)
        wanted = lot.star or lot.potential > 0 or len(own_players(team)) < 12
        if not wanted or team.id in lot.bids or price > spare or auctions.bar_to(view, team, lot):
            continue
        if rookies.would_join(view, team, lot, needs_room=True):
            return auctions.Bid(lot.id, team.id, price)
    return None


def _deal(view: View, team: Team, rng: Random) -> Action | None:
    for listing in market_of(view).listings:
        seller = view.league.team(listing.team)
        price = view.player_value(seller, seller.player(listing.player)).total
        if seller is not team and not list(trades.objections_to_offer(view, listing, team, price)):
            return trades.MakeOffer(seller.id, listing.player, team.id)
    for star in stars_of(team):
        burden = holding(star, DISILLUSIONED) or len(talent(star).quirks) > 2
        if burden and not talent(star).owner and rng.random() < 0.3:
            stuck = talent(star).disputed or talent(star).stalled
            return (
                Fire(team.id, star.id)
                if stuck or rng.random() < 0.5
                else stars.ForceDispute(team.id, star.id)
            )
    return None


@hookimpl
def coach_move(view: View, team: Team, rng: Random) -> Action | None:
    if match := view.league.match_of(team):
        return _induce(view, match, team)
    if move := _bid(view, team) or _deal(view, team, rng):
        return move
    if any(team.id in lot.bids for lot in market_of(view).rookies + market_of(view).free_agents):
        return None
    lineman = tabletop.lineman(view, team)
    if len(own_players(team)) < 10 and may_buy(view, Purchase(team, lineman)):
        return Hire(team.id, lineman.name)
    if team.treasury > 150_000:
        return tabletop.shop(view, team, tabletop.APOTHECARY, 1) or tabletop.shop(
            view, team, tabletop.REROLLS, 4
        )
    return None


@hookimpl
def commissioner_move(view: View) -> Action | None:
    market, today = market_of(view), view.now.date()
    for lot in market.free_agents:
        if lot.bids and (today - lot.since).days:
            return agents.CloseAgent(str(lot.id))
        if (today - lot.since).days >= PATIENCE:
            return agents.SwitchAgent(str(lot.id))
    for listing in market.listings:
        if (today - listing.since).days >= PATIENCE:
            return trades.ExpireListing(listing.team, listing.player)
    if market.opened:
        return auctions.CloseAuction() if market.opened < today else None
    due = market.carried or any(
        team.state(Club).matches_since_auction for team in view.league.teams()
    )
    return auctions.OpenAuction() if due else None


@hookimpl
def imagine_report(view: View, match: Match, report: Report, rng: Random) -> None:
    for team, part in zip(match.teams, report.teams, strict=True):
        lineup = view.league.lineup(match, team)
        for player in rng.sample(lineup, min(2, len(lineup))):
            part.line(player.number).extra["held_ball"] = True
