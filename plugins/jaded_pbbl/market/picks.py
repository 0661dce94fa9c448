"""Rookies taken without bidding: by first refusal, or in a College Draft."""

from attrs import define

from commish import Action, Context, Team, View, hookimpl
from jaded_pbbl.market.bidding import bar_to
from jaded_pbbl.market.lots import Lot, Market, market_of
from jaded_pbbl.market.rookies import sign_lot, would_join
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


def next_pick(ctx: Context, market: Market) -> None:
    if market.draft and market.rookies:
        team = ctx.league.team(market.draft[0])
        ctx.follow_up(team, DraftPick(team.id, market.auctions))
    else:
        market.opened, market.rookies, market.draft = None, [], []
        ctx.say("The draft is over.")


@define
class DraftPick(FollowUp):
    """Take one Rookie in a College Draft. A team that passes is out of it."""

    command = "auction pick"

    auction: int

    def run(self, ctx: Context) -> None:
        team, market = ctx.league.team(self.team), market_of(ctx)
        if market.auctions != self.auction or market.draft[:1] != [team.id]:
            ctx.say(f"The pick of {team} has lapsed.")
            return
        lots = [lot for lot in market.rookies if not bar_to(ctx, team, lot)]
        lots.sort(key=lambda lot: -lot.minimum)
        fits = [lot for lot in lots if would_join(ctx, team, lot, needs_room=True)]
        options = [*fits, None, *(lot for lot in lots if lot not in fits)]
        lot = ctx.ask("draft pick", "Which Rookie do you pick?", options, team)
        market.draft.pop(0)
        if lot and sign_lot(ctx, team, lot, 0):
            market.rookies.remove(lot)
            market.draft.append(team.id)
        else:
            ctx.say(f"{team} pass.")
        next_pick(ctx, market)


@hookimpl
def commands() -> list[type[Action]]:
    return [FirstRefusal, DraftPick]
