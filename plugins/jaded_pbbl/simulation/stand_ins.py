"""What coaches and a commissioner who cannot be asked would do in the market."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Action, Fire, Hire, Match, Player, Purchase, Team, View, hookimpl, may_buy
from jaded_pbbl import inducements, offers, stars
from jaded_pbbl.charts import Inducement
from jaded_pbbl.market import agents, auctions, rookies, trades
from jaded_pbbl.market.bidding import leaders_of, objections_to_bid
from jaded_pbbl.market.listings import objections_to_offer
from jaded_pbbl.market.lots import Lot, Market, market_of, match_fee
from jaded_pbbl.options import Options
from jaded_pbbl.quirks.quirk import DISILLUSIONED
from jaded_pbbl.records import ONE_MATCH, Club, own_players, talent
from jaded_pbbl.simulation.match_model import QUIRK_IN_SKILLS, quirks_in_skills
from tabletop_common import sack_cripple, shop

PATIENCE = 14  # days that the commissioner waits for a bid
RAISE = 5_000
KEPT_FOR_A_STAR, MOST_KEPT = 20_000, 60_000  # a dispute's D6 x 10,000 comes to 60,000 at most
SQUAD = 13
_TROUBLE = ("Mercenary", "Top Dog", "Troublemaker")


def _freebooter(view: View, match: Match, team: Team, left: int) -> str | None:
    """The dearest within reach. The league's own come first: they cost half of what they are worth."""
    options, market = view.options(Options), market_of(view)
    room = tabletop.roster_limits(view, team)[1] - len(match.side(team).lineup)
    if room < 1 or not offers.may_hire_freebooter(view, match, team):
        return None
    # Whoever the other side has would start a bidding war; and he is hired by name alone.
    names = [star.name for star in market.freebooters]
    names += [player.name for one in match.teams for player in one.players if player.temporary]
    own = [star for star in market.for_hire() if names.count(star.name) == 1]
    fees = {star: match_fee(view, team, star) for star in own}
    for star in sorted(fees, key=lambda star: -fees[star]):
        if fees[star] <= left and not view.objections_to_signing(team, star, ONE_MATCH):
            return star.name
    if not options.published_stars or room == 1:  # he may bring a sidekick
        return None
    within = [
        one
        for one in view.rules.team_list(tabletop.STAR_LIST).positions
        if one.cost <= left
        and team.team_list in getattr(one, "plays_for", ())
        and "sidekick" not in one.tags
        and one.name not in names
    ]
    for one in sorted(within, key=lambda one: -one.cost):
        if not view.objections_to_signing(team, one.rookie(), ONE_MATCH):
            return one.name
    return None


def _induce(view: View, match: Match, team: Team) -> Action | None:
    if (left := offers.purse_of(match, team).left) <= 0 or match.period > 1:
        return None
    if name := _freebooter(view, match, team, left):
        return inducements.Induce(team.id, name)
    costs = {
        offer.name: offer.what.cost
        for offer in offers.extras(view, match, team)
        if offer.price <= left and isinstance(offer.what, Inducement) and not offer.what.only
    }
    return inducements.Induce(team.id, max(costs, key=costs.__getitem__)) if costs else None


def merit(view: View, star: Player) -> float:
    """How much better than a new player of his position a Star is, in skills."""
    held = {quirk.name: quirk.level for quirk in talent(star).quirks}
    trouble = QUIRK_IN_SKILLS * sum(held.get(name, 0) for name in _TROUBLE)
    sulk = 1 if DISILLUSIONED in held else 0
    return len(star.advances) + quirks_in_skills(view, star) - trouble - sulk


def _part_with(view: View, team: Team, own_stars: list[Player], spare: int) -> Action | None:
    """A Star who is worse than a new player goes, once there is the money for one."""
    for star in own_stars:
        record = talent(star)
        if record.owner or spare < star.cost // 2 or (worth := merit(view, star)) > 0:
            continue
        # A dispute may end in his walking out, so it is only for one who would not be missed.
        if any(quirk.name == DISILLUSIONED for quirk in record.quirks):
            if not (record.disputed or record.stalled):
                return stars.ForceDispute(team.id, star.id)
        elif worth <= -1 and not view.objections_to_release(team, star, "fired"):
            return Fire(team.id, star.id)
    return None


def ceiling(view: View, team: Team, lot: Lot, own: list[Player]) -> int:
    """The most that he would pay for a lot: nothing, if he has no use for it."""
    if lot.star:
        return lot.minimum * 5 // 4 if merit(view, lot.star) > 0 else 0
    lineman, filled = tabletop.lineman(view, team), [player.position for player in own]
    costs = [
        position.cost
        for position in rookies.positions_of(view, lot)
        if filled.count(position.name) < position.limit
    ]
    if not costs or (len(own) >= SQUAD and max(costs) <= lineman.cost and lot.potential <= 0):
        return 0
    return max(costs) + rookies.BID_PER_POINT * lot.potential


def _lists_to_scout(view: View, team: Team, lots: list[Lot], own: list[Player]) -> set[str]:
    """Every rule that admits foreign Rookies makes a team pay for them, so one is enough."""
    taken = [lot.team_list for lot in lots if team.id in lot.bids] + [p.team_list for p in own]
    if any(name != team.team_list for name in taken):
        return {team.team_list}
    if view.options(Options).multi_race:
        return {lot.team_list for lot in lots}
    return {position.team_list for position in view.positions(team)}  # an overlay may add some


def _bid(view: View, team: Team, lots: list[Lot], own: list[Player], spare: int) -> Action | None:
    scouted, chances = _lists_to_scout(view, team, lots, own), []
    for lot in lots:
        if (lot.star or lot.team_list in scouted) and team.id not in lot.bids:
            price = max(lot.minimum, max(lot.bids.values(), default=0) + RAISE)
            if price <= spare and price <= (most := ceiling(view, team, lot, own)):
                chances.append((lot, price, most))
    chances.sort(key=lambda chance: (chance[0].team_list != team.team_list, -chance[2]))
    for lot, price, _ in chances:
        fits = rookies.would_join(view, team, lot, needs_room=True)
        if fits and not objections_to_bid(view, team, lot, price):
            return auctions.Bid(lot.id, team.id, price)
    return None


def _buy_listed(view: View, team: Team, market: Market, spare: int) -> Action | None:
    for listing in market.listings:
        seller = view.league.team(listing.team)
        star = seller.player(listing.player)
        if seller is team or listing.buyer not in ("", team.id) or star.cost > spare:
            continue
        price = view.player_value(seller, star).total
        wanted = price <= spare and merit(view, star) > 0 and not view.league.match_of(seller)
        if wanted and not any(objections_to_offer(view, listing, team, price)):
            return trades.MakeOffer(seller.id, listing.player, team.id)
    return None


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    if match := view.league.match_of(team):
        return _induce(view, match, team)
    if team.treasury < rookies.LEAST_BID:
        return None
    market, own = market_of(view), own_players(team)
    own_stars = [player for player in own if talent(player).star]
    lots = market.free_agents + ([] if market.draft else market.rookies)
    leading = [bid for lot in lots if (bid := lot.bids.get(team.id)) and team.id in leaders_of(lot)]
    kept = min(MOST_KEPT, KEPT_FOR_A_STAR * len(own_stars))
    spare = team.treasury - sum(leading) - kept
    if spare < rookies.LEAST_BID:
        return None
    squad = len(own) + len(leading)
    fewest, most = tabletop.roster_limits(view, team)
    move = _part_with(view, team, own_stars, spare)
    move = move or shop(view, team, tabletop.APOTHECARY, 1, spare)
    if not move and squad < most:
        move = _buy_listed(view, team, market, spare) or _bid(view, team, lots, own, spare)
    if not move and squad > fewest:
        move = sack_cripple(view, team, [p for p in own if p not in own_stars], spare)
    if move:
        return move
    # Journeymen cost nothing, so a Lineman off the list comes after all that the auction offers.
    lineman = tabletop.lineman(view, team)
    wanted = squad < fewest or (squad < SQUAD and team.has(tabletop.REROLLS) >= 4)
    if wanted and lineman.cost <= spare and may_buy(view, Purchase(team, lineman)):
        return Hire(team.id, lineman.name)
    rerolls = 5 if squad >= SQUAD else 4
    return shop(view, team, tabletop.REROLLS, rerolls, spare - lineman.cost)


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
    rolls = any(
        team.state(Club).matches_since_auction or auctions.first_rolls_due(view, team)
        for team in view.league.teams()
    )
    return auctions.OpenAuction() if market.carried or rolls else None


@hookimpl
def assumptions() -> Iterator[str]:
    yield (
        f"A coach keeps {KEPT_FOR_A_STAR:,} in hand for each Star, up to {MOST_KEPT:,}, and pays "
        "every demand that he can. He gives up a Star only if his Quirks outweigh his advances."
    )
    yield (
        "There is an auction every round. With the rest of his money a coach buys an apothecary, "
        "bids once for each player that he can use, up to a little over list price, and then buys "
        "Linemen and re-rolls, and sacks crippled Pros. He spends inducement money on Freebooters "
        "first, adds none of his own, and never uses the bank."
    )
    yield (
        "No coach proposes a trade or a loan, or withdraws a bid. The commissioner strikes out no "
        "Quirk and fines no bidder. The Stars' form does not follow the score during a match."
    )
