"""Rookie auctions, with Catchment Areas and the College Draft; and bidding for any lot."""

from typing import Any

from attrs import define

from commish import (
    Action,
    Context,
    Grid,
    Money,
    Page,
    Query,
    Team,
    TeamRef,
    View,
    hookimpl,
    listed,
    quoted,
)
from jaded_pbbl import charts
from jaded_pbbl.market.lots import FirstClaim, Lot, Market, market_of
from jaded_pbbl.market.moves import ROOM
from jaded_pbbl.market.rookies import positions_of, roll_rookie, sign_lot, would_join
from jaded_pbbl.options import Options
from jaded_pbbl.records import Club

MOST_ROLLS_FOR_MATCHES = 2


def bar_to(view: View, team: Team, lot: Lot) -> str | None:
    """Why a team may not have a lot. Having no room is no bar: it can make some if it wins."""
    if team.retired is not None:
        return f"{team} has retired."
    if lot.barred_coach == team.coach:
        return f"{team.coach} turned this Rookie down, and may not bid for him."
    if lot.barred_team == team.id:
        return f"He has just left {team}."
    if lot.star is None and team.id in market_of(view).banned:
        return f"{team} is banned from this auction."
    if not would_join(view, team, lot):
        one = lot.star or positions_of(view, lot)[0].rookie()
        return next(
            o.message
            for o in view.objections_to_signing(team, one, "auction")
            if o.code not in ROOM
        )
    return None


def _lot(ctx: Context, id: int) -> Lot:
    market = market_of(ctx)
    for lot in market.rookies + market.free_agents:
        if lot.id == id:
            return lot
    ctx.refuse(
        "unknown_lot",
        f"Lot {id} is not open. See `commish auction show` and `commish agents list`.",
    )


def _intake(ctx: Context, team: Team, lists: list[str]) -> list[Lot]:
    club, lots = team.state(Club), []
    for _ in range(min(club.matches_since_auction, MOST_ROLLS_FOR_MATCHES) + club.retired_a_player):
        row = ctx.table(charts.ROOKIES, team, title=f"Rookies for {team}")
        drawn = [ctx.pick("rookie list", lists, team) for _ in range(row.random)]
        lots += [
            roll_rookie(ctx, team, team_list) for team_list in [team.team_list] * row.own + drawn
        ]
    club.matches_since_auction, club.retired_a_player = 0, False
    return lots


@define
class OpenAuction(Action):
    """Roll up the Rookies and open the bidding. It stays open until you close it."""

    command = "auction open"

    def run(self, ctx: Context) -> dict[str, Any]:
        market, options, teams = market_of(ctx), ctx.options(Options), ctx.league.teams()
        if market.opened:
            ctx.refuse("auction_open", "An auction is open already. Run `commish auction close`.")
        market.auctions += 1
        drafting = bool(options.draft_every) and market.auctions % options.draft_every == 0
        ctx.heading(f"{'College Draft' if drafting else 'Rookie auction'} {market.auctions}")
        lists = sorted({team.team_list for team in teams})
        market.rookies = market.carried + [
            lot for team in teams for lot in _intake(ctx, team, lists)
        ]
        market.carried, market.opened = [], ctx.now.date()
        market.banned = [team.id for team in teams if team.state(Club).banned]
        for lot in market.rookies:
            lot.id = ctx.next_number("lot")
            ctx.say(lot.name + ("" if drafting else f", from {ctx.money(lot.minimum)}"))
        if not market.rookies:
            ctx.say("There are no Rookies: they come with matches played.")
        promised = {team: team.state(Club).pre_contracts for team in teams}
        for team in teams:
            team.state(Club).pre_contracts, team.state(Club).banned = 0, False
        lots = len(market.rookies)
        if drafting:
            order = sorted(teams, key=lambda team: (-promised[team], ctx.team_rating(team).total))
            market.draft = [team.id for team in order]
            _next_pick(ctx, market)
        else:
            claims = [
                FirstClaim(team.id, number, False) for team, number in promised.items() if number
            ]
            claims += [FirstClaim(team.id, lots, True) for team in teams if options.catchment_areas]
            market.refusals = claims
            _offer_refusals(ctx, market)
            ctx.suggest("auction show")
        return {"id": market.auctions, "lots": lots, "draft": drafting}


def _on_offer(view: View, team: Team, own: bool) -> list[Lot]:
    lots = (lot for lot in market_of(view).rookies if not own or lot.home == team.id)
    return [lot for lot in lots if lot.minimum <= team.treasury and not bar_to(view, team, lot)]


def _offer_refusals(ctx: Context, market: Market) -> None:
    """The Pre-contracts one at a time; then every Catchment Area at once, as they share no Rookie."""
    market.refusals = [
        one for one in market.refusals if _on_offer(ctx, ctx.league.team(one.team), one.own)
    ]
    for claim in [one for one in market.refusals if not one.own][:1] or market.refusals:
        ctx.follow_up(ctx.league.team(claim.team), FirstRefusal(claim.team))


@define
class FirstRefusal(Action):
    """Sign Rookies at the minimum bid, by a Pre-contract Agreement or a Catchment Area."""

    command = "auction first refusal"
    hidden = True
    cancellable = False

    team: TeamRef

    def run(self, ctx: Context) -> None:
        team, market = ctx.league.team(self.team), market_of(ctx)
        claim = next((claim for claim in market.refusals if claim.team == team.id), None)
        if claim is None:
            ctx.say(f"The first refusal of {team} has lapsed.")
            return
        ctx.say(
            f"{team} have first refusal of {'their own Rookies' if claim.own else 'any Rookie'}."
        )
        for _ in range(claim.most):
            lots = _on_offer(ctx, team, claim.own)
            prices = "; ".join(f"lot {lot.id} {ctx.money(lot.minimum)}" for lot in lots)
            lot = ctx.ask("first refusal", f"Sign one now? ({prices})", [None, *lots], team)
            if lot is None:
                break
            if sign_lot(ctx, team, lot, lot.minimum):
                market.rookies.remove(lot)
        market.refusals.remove(claim)
        if not claim.own:
            _offer_refusals(ctx, market)


def _next_pick(ctx: Context, market: Market) -> None:
    if market.draft and market.rookies:
        team = ctx.league.team(market.draft[0])
        ctx.follow_up(team, DraftPick(team.id, market.auctions))
    else:
        market.opened, market.rookies, market.draft = None, [], []
        ctx.say("The draft is over.")


@define
class DraftPick(Action):
    """Take one Rookie in a College Draft. A team that passes is out of it."""

    command = "auction pick"
    cancellable = False
    hidden = True

    team: TeamRef
    auction: int

    def run(self, ctx: Context) -> None:
        team, market = ctx.league.team(self.team), market_of(ctx)
        if market.auctions != self.auction or market.draft[:1] != [team.id]:
            ctx.say(f"The pick of {team} has lapsed.")
            return
        lots = sorted(
            (lot for lot in market.rookies if not bar_to(ctx, team, lot)),
            key=lambda lot: -lot.minimum,
        )
        fits = [lot for lot in lots if would_join(ctx, team, lot, needs_room=True)]
        lot = ctx.ask(
            "draft pick",
            "Which Rookie do you pick?",
            [*fits, None, *(x for x in lots if x not in fits)],
            team,
        )
        market.draft.pop(0)
        if lot and sign_lot(ctx, team, lot, 0):
            market.rookies.remove(lot)
            market.draft.append(team.id)
        else:
            ctx.say(f"{team} pass.")
        _next_pick(ctx, market)


def _leaders(lot: Lot) -> list[str]:
    return [id for id, amount in lot.bids.items() if amount == max(lot.bids.values())]


def standing_bid(view: View, lot: Lot) -> str:
    names = listed(view.league.names[id] for id in _leaders(lot))
    return f"{view.money(max(lot.bids.values()))} by {names}" if lot.bids else "no bids"


@define
class ShowAuction(Query):
    """Show the open auction, ready to paste into the league's chat."""

    command = "auction show"

    def show(self, view: View) -> Page:
        market = market_of(view)
        data = [
            {
                "id": lot.id,
                "list": lot.team_list,
                "position": lot.position,
                "potential": lot.potential,
                "minimum": lot.minimum,
            }
            | {"bids": {view.league.names[id]: amount for id, amount in lot.bids.items()}}
            for lot in market.rookies
        ]
        if not market.opened:
            return Page(
                data,
                [f"No auction is open. Rookies waiting for one: {len(market.carried)}."],
                ["auction open"],
            )
        kind, names = "College Draft" if market.draft else "Rookie auction", view.league.names
        lines: list[str | Grid] = [
            f"{view.league.name}: {kind} {market.auctions}, open since {market.opened}"
        ]
        for lot in market.rookies:
            terms = f", from {view.money(lot.minimum)}: {standing_bid(view, lot)}" * (
                not market.draft
            )
            ban = f" (not for {lot.barred_coach})" * bool(lot.barred_coach)
            lines.append(f"- {lot.name}{terms}{ban}")
        if market.draft:
            lines.append(f"Picks, in order: {', '.join(names[id] for id in market.draft)}")
        if market.refusals:
            lines.append(f"First refusal: {listed(names[claim.team] for claim in market.refusals)}")
        if market.banned:
            lines.append(f"Banned: {listed(view.league.names[id] for id in market.banned)}")
        return Page(data, lines)


@define
class Bid(Action):
    """Bid for a lot. A team need not have the money, or the room, until the bidding closes."""

    command = "auction bid"
    example = '3 "Brine Rats" 45k'

    lot: int
    team: TeamRef
    amount: Money

    def run(self, ctx: Context) -> dict[str, Any]:
        team, lot = ctx.league.team(self.team), _lot(ctx, self.lot)
        if lot.star is None and market_of(ctx).draft:
            ctx.refuse(
                "draft", "This is a College Draft: there is no bidding. See `commish pending`."
            )
        with ctx.gathering():
            with ctx.noting():
                if why := bar_to(ctx, team, lot):
                    ctx.refuse("may_not_bid", why)
            if self.amount < lot.minimum:
                ctx.refuse(
                    "bid_too_low", f"The least bid for lot {lot.id} is {ctx.money(lot.minimum)}."
                )
            if self.amount < lot.bids.get(team.id, 0):
                ctx.refuse(
                    "bid_too_low", f"{team} have bid more already. Use `auction withdraw` first."
                )
        lot.bids[team.id] = self.amount
        ctx.say(f"{team} bid {ctx.money(self.amount)}. {lot.name}: {standing_bid(ctx, lot)}")
        if self.amount > team.treasury:
            ctx.say(
                f"They have only {ctx.money(team.treasury)}, and must find the rest by the close."
            )
        ctx.suggest("agents list" if lot.star else "auction show")
        return {"lot": lot.id, "leaders": [ctx.league.names[id] for id in _leaders(lot)]}


@define
class Withdraw(Action):
    """Take a team's bid back."""

    command = "auction withdraw"
    example = '3 "Brine Rats"'

    lot: int
    team: TeamRef

    def run(self, ctx: Context) -> None:
        team, lot = ctx.league.team(self.team), _lot(ctx, self.lot)
        if lot.bids.pop(team.id, None) is None:
            ctx.refuse("no_bid", f"{team} have no bid for lot {lot.id}.")
        ctx.say(f"{team} withdraw. {lot.name}: {standing_bid(ctx, lot)}")


def award(ctx: Context, lot: Lot) -> None:
    """Offer a lot to the best bid left: on a tie the higher-rated team, and then chance."""
    market = market_of(ctx)
    lot.bids = {
        id: amount for id, amount in lot.bids.items() if ctx.league.team(id).retired is None
    }
    market.won = [other for other in market.won if other is not lot]
    if not lot.bids:
        ctx.say(f"{lot.name} {'stays a Free Agent' if lot.star else 'is lost to the league'}.")
        market.free_agents += [lot] * bool(lot.star)
        return
    best = leaders = [ctx.league.team(id) for id in _leaders(lot)]
    if len(leaders) > 1:
        ratings = {team: ctx.team_rating(team).total for team in leaders}
        best = [team for team, rating in ratings.items() if rating == max(ratings.values())]
    team = ctx.pick("tied bids", best) if len(best) > 1 else best[0]
    lot.winner = team.id
    market.won.append(lot)
    tie = "" if len(leaders) == 1 else ", on the higher rating" if len(best) == 1 else ", by chance"
    ctx.say(f"{lot.name} goes to {team} for {ctx.money(lot.bids[team.id])}{tie}.")
    ctx.follow_up(team, SignWins(team.id))


def sign_wins(ctx: Context, team: Team) -> None:
    while lots := [lot for lot in market_of(ctx).won if lot.winner == team.id]:
        lots.sort(key=lambda lot: -lot.bids[team.id])
        affordable = [lot for lot in lots if lot.bids[team.id] <= team.treasury]
        short = sum(lot.bids[team.id] for lot in lots) > team.treasury
        prompt = f"{team} cannot pay for all that they won. Whom do they sign first?"
        lot = (
            (ctx.ask("sign first", prompt, affordable, team) if short else affordable[0])
            if affordable
            else lots[0]
        )
        if affordable and sign_lot(ctx, team, lot, lot.bids[team.id]):
            market_of(ctx).won.remove(lot)
            continue
        ctx.say(f"{team} {'have no place for' if affordable else 'cannot pay for'} lot {lot.id}.")
        if not affordable:
            ctx.suggest(f"auction penalise {quoted(team.name)} --fine 10k --ban")
        del lot.bids[team.id]
        award(ctx, lot)


@define
class SignWins(Action):
    """Sign the players that a team has won."""

    command = "auction sign"
    hidden = True
    cancellable = False

    team: TeamRef

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        if ctx.league.match_of(team):
            ctx.say(f"{team} are in a match, and will sign after it.")
        else:
            ctx.summary = f"{team} sign what they won"
            sign_wins(ctx, team)


@define
class CloseAuction(Action):
    """End the bidding. Each Rookie goes to the best bid, and the unwanted leave the league."""

    command = "auction close"

    lapse: bool = False
    """Close it even though first refusals or draft picks are still to be taken."""

    def run(self, ctx: Context) -> dict[str, Any]:
        market = market_of(ctx)
        if not market.opened:
            ctx.refuse("no_auction", "No auction is open. Run `commish auction open`.")
        waiting = market.draft[:1] or [claim.team for claim in market.refusals]
        if waiting and not self.lapse:
            names = listed(ctx.league.names[id] for id in dict.fromkeys(waiting))
            ctx.refuse(
                "picks_waiting",
                f"{names} must choose first: see `commish pending`, or pass --lapse.",
            )
        market.refusals = []
        ctx.heading(f"Rookie auction {market.auctions} closes")
        lots, market.rookies, market.opened, market.draft = market.rookies, [], None, []
        for lot in lots:
            award(ctx, lot)
        ctx.suggest("team list")
        return {"won": {str(lot.id): ctx.league.names[lot.winner] for lot in lots if lot.winner}}


@define
class Penalise(Action):
    """Fine a team, or ban it from the next auction, for a bid that it could not honour."""

    command = "auction penalise"
    example = '"Brine Rats" --fine 10k --ban'

    team: TeamRef
    fine: Money = 0
    """As much of it as the treasury holds."""
    ban: bool = False
    """Ban it from the next Rookie auction."""

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        if not (self.fine or self.ban):
            ctx.refuse("bad_request", "Give --fine, --ban or both.")
        fine = min(self.fine, team.treasury)
        ctx.pay(fine, "auction fine", by=team)
        team.state(Club).banned |= self.ban
        short = ", which is all that they have" * (fine < self.fine)
        ban = f", and banned from auction {market_of(ctx).auctions + 1}" * self.ban
        ctx.say(f"{team} are fined {ctx.money(fine)}{short}{ban}.")


@hookimpl
def match_cancelled(ctx: Context) -> None:
    for team in ctx.match.teams if ctx.match else ():
        if any(lot.winner == team.id for lot in market_of(ctx).won):
            ctx.follow_up(team, SignWins(team.id))


@hookimpl
def season_ended(ctx: Context) -> None:
    market = market_of(ctx)
    if market.opened or market.unattached() or market.loans:
        ctx.say("Carries over: any open auction, the Free Agents, the Freebooters and the loans.")
