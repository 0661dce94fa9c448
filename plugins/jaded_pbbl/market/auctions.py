"""The `auction` commands, from rolling up the Rookies to the close."""

from typing import Annotated, Any

from attrs import define

from commish import (
    Action,
    Context,
    Grid,
    Money,
    OneOf,
    Page,
    Query,
    Team,
    TeamRef,
    ToDo,
    View,
    hookimpl,
    listed,
)
from jaded_pbbl import charts
from jaded_pbbl.bank import exact
from jaded_pbbl.market.bidding import award, leaders_of, objections_to_bid, standing_bid
from jaded_pbbl.market.lots import FirstClaim, Lot, market_of
from jaded_pbbl.market.picks import clear_lots, offer_refusals, pickers, start_draft
from jaded_pbbl.market.rookies import roll_rookie
from jaded_pbbl.options import Options
from jaded_pbbl.records import Club

MOST_ROLLS_FOR_MATCHES = 2


def _open_lots(view: View, _: Team | None) -> list[str]:
    return [str(lot.id) for lot in market_of(view).rookies + market_of(view).free_agents]


LotNumber = Annotated[int, OneOf(_open_lots)]


def _lot(ctx: Context, id: int) -> Lot:
    market = market_of(ctx)
    for lot in market.rookies + market.free_agents:
        if lot.id == id:
            return lot
    fix = "See `commish auction show` and `commish agents list`."
    ctx.refuse("unknown_lot", f"Lot {id} is not open.", fix)


def first_rolls_due(view: View, team: Team) -> int:
    """The Rookie rolls that a team is still owed before the league's first game."""
    rolls = view.options(Options).first_auction_rolls
    if not rolls or team.state(Club).had_first_rolls or view.league.games_played(team):
        return 0
    return 0 if any(not result.forfeited for result in view.league.results()) else rolls


def _intake(ctx: Context, team: Team, lists: list[str]) -> list[Lot]:
    club, lots = team.state(Club), []
    rolls = min(club.matches_since_auction, MOST_ROLLS_FOR_MATCHES) + club.retired_a_player
    if first := first_rolls_due(ctx, team):
        rolls, club.had_first_rolls = rolls + first, True
    for _ in range(ctx.as_drawn("rookie rolls", rolls, team)):
        row = ctx.table(charts.ROOKIES, team, title=f"Rookies for {team}")
        drawn = [ctx.pick("rookie list", lists, team) for _ in range(row.random)]
        lots += [roll_rookie(ctx, team, team.team_list) for _ in range(row.own)]
        lots += [roll_rookie(ctx, team, team_list) for team_list in drawn]
    club.matches_since_auction, club.retired_a_player = 0, False
    return lots


@define
class OpenAuction(Action):
    """Roll up the Rookies and open the bidding. It stays open until you close it."""

    command = "auction open"

    def run(self, ctx: Context) -> dict[str, Any]:
        market, options, teams = market_of(ctx), ctx.options(Options), ctx.league.teams()
        if market.opened:
            fix = "Run `commish auction close`."
            ctx.refuse("auction_open", "An auction is open already.", fix, waivable=False)
        market.auctions += 1
        drafting = bool(options.draft_every) and market.auctions % options.draft_every == 0
        ctx.heading(f"{'College Draft' if drafting else 'Rookie auction'} {market.auctions}")
        lists = sorted({team.team_list for team in teams})
        intake = [lot for team in teams for lot in _intake(ctx, team, lists)]
        market.rookies = market.carried + intake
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
            start_draft(ctx, market, promised)
        else:
            market.refusals = [FirstClaim(t.id, promised[t], False) for t in teams if promised[t]]
            if options.catchment_areas:
                market.refusals += [FirstClaim(team.id, lots, True) for team in teams]
            offer_refusals(ctx, market)
            ctx.suggest(ShowAuction())
        return {"id": market.auctions, "lots": lots, "draft": drafting}


@define
class ShowAuction(Query):
    """Show the open auction, ready to paste into the league's chat."""

    command = "auction show"
    shown_to = "anyone"

    def show(self, view: View) -> Page:
        market, names = market_of(view), view.league.names
        data = [
            {
                "id": lot.id,
                "list": lot.team_list,
                "position": lot.position,
                "potential": lot.potential,
                "minimum": lot.minimum,
                "bids": {names[id]: amount for id, amount in lot.bids.items()},
            }
            for lot in market.rookies
        ]
        if not market.opened:
            waiting = f"No auction is open. Rookies waiting for one: {len(market.carried)}."
            return Page(data, [waiting], [view.suggestion(OpenAuction())])
        title = f"{'College Draft' if market.draft else 'Rookie auction'} {market.auctions}"
        lines: list[str | Grid] = [f"{view.league.name}: {title}, open since {market.opened}"]
        for lot in market.rookies:
            terms = f", from {view.money(lot.minimum)}: {standing_bid(view, lot)}"
            ban = f" (not for {lot.barred_coach})" if lot.barred_coach else ""
            lines.append(f"- {lot.name}{'' if market.draft else terms}{ban}")
        if market.draft:
            lines.append(f"Picks, in order: {', '.join(names[id] for id in pickers(market))}")
        if market.refusals:
            lines.append(f"First refusal: {listed(names[claim.team] for claim in market.refusals)}")
        if market.banned:
            lines.append(f"Banned: {listed(names[id] for id in market.banned)}")
        return Page(data, lines)


@define
class Bid(Action):
    """Bid for a lot. A team need not have the money, or the room, until the bidding closes."""

    command = "auction bid"
    example = '3 "Brine Rats" 45k'
    for_coach_of = "team"
    consent = "none"

    lot: LotNumber
    team: TeamRef
    amount: Money

    def run(self, ctx: Context) -> dict[str, Any]:
        team, lot = ctx.league.team(self.team), _lot(ctx, self.lot)
        if lot.star is None and market_of(ctx).draft:
            message = "This is a College Draft: there is no bidding."
            ctx.refuse("draft", message, "See `commish pending`.", waivable=False)
        with ctx.gathering():
            ctx.require(objections := objections_to_bid(ctx, team, lot, self.amount))
            if self.amount < lot.minimum:
                message = f"The least bid for lot {lot.id} is {ctx.money(lot.minimum)}."
                ctx.refuse("bid_too_low", message)
            if self.amount < lot.bids.get(team.id, 0):
                fix = "Use `auction withdraw` first."
                ctx.refuse("bid_too_low", f"{team} have bid more already.", fix)
        lot.bids[team.id] = self.amount
        if objections and not ctx.rules.predate("0.3.0"):
            lot.excused.append(team.id)
        ctx.say(f"{team} bid {ctx.money(self.amount)}. {lot.name}: {standing_bid(ctx, lot)}")
        if self.amount > team.treasury:
            means = ctx.money(team.treasury)
            ctx.say(f"They have only {means}, and must find the rest by the close.")
        ctx.suggest("agents list" if lot.star else ShowAuction())
        return {"lot": lot.id, "leaders": [ctx.league.names[id] for id in leaders_of(lot)]}


@define
class Withdraw(Action):
    """Take a team's bid back."""

    command = "auction withdraw"
    example = '3 "Brine Rats"'
    for_coach_of = "team"
    consent = "none"

    lot: LotNumber
    team: TeamRef

    def run(self, ctx: Context) -> None:
        team, lot = ctx.league.team(self.team), _lot(ctx, self.lot)
        if lot.bids.pop(team.id, None) is None:
            ctx.refuse("no_bid", f"{team} have no bid for lot {lot.id}.", waivable=False)
        ctx.say(f"{team} withdraw. {lot.name}: {standing_bid(ctx, lot)}")


@define
class CloseAuction(Action):
    """End the bidding. Each Rookie goes to the best bid, and the unwanted leave the league."""

    command = "auction close"

    lapse: bool = False
    """Close it even though first refusals or draft picks are still to be taken."""

    def run(self, ctx: Context) -> dict[str, Any]:
        market = market_of(ctx)
        if not market.opened:
            ctx.refuse(
                "no_auction", "No auction is open.", "Run `commish auction open`.", waivable=False
            )
        waiting = pickers(market)[:1] or [claim.team for claim in market.refusals]
        if waiting and not self.lapse:
            names = listed(ctx.league.names[id] for id in dict.fromkeys(waiting))
            fix = "see `commish pending`, or pass --lapse."
            ctx.refuse("picks_waiting", f"{names} must choose first:", fix)
        market.refusals = []
        ctx.heading(f"Rookie auction {market.auctions} closes")
        lots = market.rookies
        clear_lots(market)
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
    """What the treasury and the bank cannot cover is owed."""
    ban: bool = False
    """Ban it from the next Rookie auction."""

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        if not (self.fine or self.ban):
            ctx.refuse("bad_request", "Give --fine, --ban or both.")
        fine = exact(ctx, self.fine, "auction fine", by=team)
        team.state(Club).banned |= self.ban
        ban = f", and banned from auction {market_of(ctx).auctions + 1}" if self.ban else ""
        ctx.say(f"{team} are fined {ctx.money(fine)}{ban}.")


@hookimpl
def season_ended(ctx: Context) -> None:
    market = market_of(ctx)
    if market.opened or market.unattached() or market.loans:
        ctx.say("Carries over: any open auction, the Free Agents, the Freebooters and the loans.")


@hookimpl
def commands() -> list[type[Action] | type[Query]]:
    return [OpenAuction, ShowAuction, Bid, Withdraw, CloseAuction, Penalise]


@hookimpl
def to_do(view: View, team: Team) -> ToDo | None:
    market = market_of(view)
    if not market.opened or market.draft or team.id in market.banned:
        return None
    leading = [lot.name for lot in market.rookies if team.id in leaders_of(lot)]
    text = f"A Rookie auction is open. {team} lead for {listed(leading) or 'no lot'}."
    return ToDo(text, {"Bid": view.suggestion("auction bid", team=team.name)})
