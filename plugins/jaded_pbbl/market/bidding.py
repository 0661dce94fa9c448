"""Who may bid for a lot, who wins it, and signing what was won."""

from attrs import define

from commish import Action, Context, Match, Objection, Team, View, fold, hookimpl, listed
from jaded_pbbl.draws import by_lot
from jaded_pbbl.market.lots import Lot, market_of
from jaded_pbbl.market.moves import ROOM
from jaded_pbbl.market.placing import objections_to_placing
from jaded_pbbl.market.rookies import positions_of, sign_lot, would_join
from jaded_pbbl.records import FollowUp


def bar_to(view: View, team: Team, lot: Lot) -> str | None:
    """Why a team may not have a lot. Having no room is no bar: it can make some if it wins."""
    if team.retired is not None:
        return f"{team} has retired."
    spelt = str if view.rules.predate("0.3.0") else fold
    if lot.barred_coach and spelt(lot.barred_coach) == spelt(team.coach):
        return f"{team.coach} turned this Rookie down, and may not bid for him."
    if lot.barred_team == team.id:
        return f"He has just left {team}."
    if lot in market_of(view).rookies and team.id in market_of(view).banned:
        return f"{team} is banned from this auction."
    if not would_join(view, team, lot):
        hopefuls = [lot.star] if lot.star else [p.rookie() for p in positions_of(view, lot)]
        found = (o for one in hopefuls for o in view.objections_to_signing(team, one, "auction"))
        return next((o.message for o in found if o.code not in ROOM), "His position is no more.")
    return None


def objections_to_bid(view: View, team: Team, lot: Lot, amount: int) -> list[Objection]:
    if why := bar_to(view, team, lot):
        return [Objection("may_not_bid", why)]
    return objections_to_placing(view, team, lot.star, amount) if lot.star else []


def _still_stands(ctx: Context, team: Team, lot: Lot) -> bool:
    """A bid is judged again at the signing, since coaches and rosters may have changed."""
    if team.id in lot.excused or ctx.rules.predate("0.3.0"):
        return True
    if objections := objections_to_bid(ctx, team, lot, lot.bids[team.id]):
        ctx.say(f"The bid of {team} for lot {lot.id} lapses. {objections[0].cause}")
    return not objections


def leaders_of(lot: Lot) -> list[str]:
    return [id for id, amount in lot.bids.items() if amount == max(lot.bids.values())]


def standing_bid(view: View, lot: Lot) -> str:
    names = listed(view.league.names[id] for id in leaders_of(lot))
    return f"{view.money(max(lot.bids.values()))} by {names}" if lot.bids else "no bids"


def award(ctx: Context, lot: Lot) -> None:
    """Offer a lot to the best bid left: on a tie the higher-rated team, and then chance."""
    market = market_of(ctx)
    lot.bids = {id: bid for id, bid in lot.bids.items() if ctx.league.team(id).retired is None}
    market.won = [other for other in market.won if other is not lot]
    if not lot.bids:
        ctx.say(f"{lot.name} {'stays a Free Agent' if lot.star else 'is lost to the league'}.")
        if lot.star:
            market.free_agents.append(lot)
        return
    best = leaders = [ctx.league.team(id) for id in leaders_of(lot)]
    if len(leaders) > 1:
        ratings = {team: ctx.team_rating(team).total for team in leaders}
        best = [team for team, rating in ratings.items() if rating == max(ratings.values())]
    team = by_lot(ctx, "tied bids", best)
    lot.winner = team.id
    market.won.append(lot)
    tie = ""
    if len(leaders) > 1:
        tie = ", on the higher rating" if len(best) == 1 else ", by chance"
    ctx.say(f"{lot.name}: the best bid is {ctx.money(lot.bids[team.id])}, by {team}{tie}.")
    ctx.follow_up(team, SignWins(team.id))


def sign_wins(ctx: Context, team: Team) -> None:
    while lots := [lot for lot in market_of(ctx).won if lot.winner == team.id]:
        if lapsed := next((lot for lot in lots if not _still_stands(ctx, team, lot)), None):
            del lapsed.bids[team.id]
            award(ctx, lapsed)
            continue
        lots.sort(key=lambda lot: -lot.bids[team.id])
        affordable = [lot for lot in lots if lot.bids[team.id] <= team.treasury]
        short = sum(lot.bids[team.id] for lot in lots) > team.treasury
        prompt = f"{team} cannot pay for all that they won. Whom do they sign first?"
        lot = (affordable or lots)[0]
        if affordable and short:
            bids = {lot: ctx.money(lot.bids[team.id]) for lot in affordable}
            lot = ctx.ask("sign first", prompt, affordable, team, detail=bids.__getitem__)
        if affordable and sign_lot(ctx, team, lot, lot.bids[team.id]):
            market_of(ctx).won.remove(lot)
            continue
        ctx.say(f"{team} {'have no place for' if affordable else 'cannot pay for'} lot {lot.id}.")
        if not affordable:
            ctx.suggest("auction penalise", team=team.name, fine="10k", ban=True)
        del lot.bids[team.id]
        award(ctx, lot)


@define
class SignWins(FollowUp):
    """Sign the players that a team has won."""

    command = "auction sign"

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        if ctx.league.match_of(team):
            ctx.say(f"{team} are in a match, and will sign after it.")
        else:
            ctx.summary = f"{team} sign what they won"
            sign_wins(ctx, team)


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    for team in match.teams:
        if any(lot.winner == team.id for lot in market_of(ctx).won):
            ctx.follow_up(team, SignWins(team.id))


@hookimpl
def commands() -> type[Action]:
    return SignWins
