"""Rookies taken without bidding: by first refusal, or in a College Draft."""

from attrs import define

from commish import Action, Context, Team, View, hookimpl
from jaded_pbbl.market.bidding import bar_to
from jaded_pbbl.market.lots import Lot, Market, market_of
from jaded_pbbl.market.rookies import sign_lot, would_join
from jaded_pbbl.market.traded_picks import under_one_coach
from jaded_pbbl.options import Options
from jaded_pbbl.records import FollowUp


def _on_offer(view: View, team: Team, own: bool) -> list[Lot]:
    lots = (lot for lot in market_of(view).rookies if not own or lot.home == team.id)
    return [lot for lot in lots if lot.minimum <= team.treasury and not bar_to(view, team, lot)]


def offer_refusals(ctx: Context, market: Market) -> None:
    """The Pre-contracts one at a time; then every Catchment Area at once, as they share no Rookie."""
    market.refusals = [
        one for one in market.refusals if _on_offer(ctx, ctx.league.team(one.team), one.own)
    ]
    for claim in [one for one in market.refusals if not one.own][:1] or market.refusals:
        ctx.follow_up(ctx.league.team(claim.team), FirstRefusal(claim.team))


@define
class FirstRefusal(FollowUp):
    """Sign Rookies at the minimum bid, by a Pre-contract Agreement or a Catchment Area."""

    command = "auction first refusal"

    def run(self, ctx: Context) -> None:
        team, market = ctx.league.team(self.team), market_of(ctx)
        claim = next((claim for claim in market.refusals if claim.team == team.id), None)
        if claim is None:
            ctx.say(f"The first refusal of {team} has lapsed.")
            return
        whom = "their own Rookies" if claim.own else "any Rookie"
        ctx.say(f"{team} have first refusal of {whom}.")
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
            offer_refusals(ctx, market)


def start_draft(ctx: Context, market: Market, pre_contracts: dict[Team, int]) -> None:
    """The lowest rating picks first. A team that has retired keeps the turns that it sold."""
    market.live_picks = [pick for pick in market.picks if not under_one_coach(ctx, pick)]
    market.picks = []
    sellers = [ctx.league.team(pick.turn_of) for pick in market.live_picks]
    order = list(dict.fromkeys([*pre_contracts, *sellers]))
    order.sort(key=lambda team: ctx.team_rating(team).total)
    early = []
    if ctx.options(Options).pre_contract_extra_pick:
        early = [team for team in order for _ in range(pre_contracts.get(team, 0))]
    else:
        order.sort(key=lambda team: -pre_contracts.get(team, 0))
    market.draft, market.early_picks = [team.id for team in early + order], len(early)
    _next_pick(ctx, market)


def pickers(market: Market) -> list[str]:
    """Who takes each turn in `market.draft`."""
    holders = {pick.turn_of: pick.holder for pick in market.live_picks if pick.round == 1}
    early = market.early_picks
    return market.draft[:early] + [holders.get(id, id) for id in market.draft[early:]]


def clear_lots(market: Market) -> None:
    market.opened, market.rookies = None, []
    market.draft, market.early_picks, market.live_picks = [], 0, []


def _next_pick(ctx: Context, market: Market) -> None:
    if market.draft and market.rookies:
        team = ctx.league.team(pickers(market)[0])
        ctx.follow_up(team, DraftPick(team.id, market.auctions))
    else:
        clear_lots(market)
        ctx.say("The draft is over.")


def _end_turn(market: Market, passed: bool) -> None:
    picker, turn_of = pickers(market)[0], market.draft.pop(0)
    if market.early_picks:
        market.early_picks -= 1
        return
    for pick in market.live_picks:
        if pick.turn_of == turn_of:
            pick.round -= 1
    market.live_picks = [pick for pick in market.live_picks if pick.round]
    sold_a_later_one = any(pick.turn_of == turn_of for pick in market.live_picks)
    if not passed or picker != turn_of or sold_a_later_one:
        market.draft.append(turn_of)


@define
class DraftPick(FollowUp):
    """Take one Rookie in a College Draft. A team that passes on its own turn is out of it."""

    command = "auction pick"

    auction: int

    def run(self, ctx: Context) -> None:
        team, market = ctx.league.team(self.team), market_of(ctx)
        if market.auctions != self.auction or pickers(market)[:1] != [team.id]:
            ctx.say(f"The pick of {team} has lapsed.")
            return
        if market.early_picks:
            ctx.say(f"{team} pick by their Pre-contract Agreement.")
        elif market.draft[0] != team.id:
            ctx.say(f"{team} have the pick of {ctx.league.names[market.draft[0]]}.")
        lots = [lot for lot in market.rookies if not bar_to(ctx, team, lot)]
        lots.sort(key=lambda lot: -lot.minimum)
        fits = [lot for lot in lots if would_join(ctx, team, lot, needs_room=True)]
        options = [*fits, None, *(lot for lot in lots if lot not in fits)]
        lot = ctx.ask("draft pick", "Which Rookie do you pick?", options, team)
        signed = lot is not None and sign_lot(ctx, team, lot, 0)
        if lot and signed:
            market.rookies.remove(lot)
        else:
            ctx.say(f"{team} pass.")
        _end_turn(market, passed=not signed)
        _next_pick(ctx, market)


@hookimpl
def commands() -> list[type[Action]]:
    return [FirstRefusal, DraftPick]
