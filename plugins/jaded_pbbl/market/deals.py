"""Handing over players, staff, draft picks and cash, for good or on loan."""

from collections.abc import Iterator

from attrs import Factory, define

from commish import Context, Objection, Player, Team, Trade, count, hookimpl, listed
from jaded_pbbl.market import traded_picks
from jaded_pbbl.market.loans import LENT
from jaded_pbbl.market.lots import Loan, Pick, market_of
from jaded_pbbl.market.moves import lose_sold_star
from jaded_pbbl.market.staff import move_staff, too_many
from jaded_pbbl.records import set_aside, stars_of, talent


@define
class Parcel:
    """What one team hands over."""

    players: list[Player] = Factory(list)
    staff: list[str] = Factory(list)
    cash: int = 0
    specialists: list[str] = Factory(list)
    """Which of the assistant coaches in `staff` are specialists."""
    picks: list[Pick] = Factory(list)


_Flow = tuple[Team, Team, Parcel]
"""The giver, the taker, and what passes."""


def exchange(
    ctx: Context,
    teams: tuple[Team, Team],
    parcels: tuple[Parcel, Parcel],
    matches: int | None = None,
) -> None:
    """Everybody leaves before anybody arrives, so it does not matter which team is named first."""
    one, other = parcels
    players, cash = (one.players, other.players), (one.cash, other.cash)
    trade = Trade(teams, players, cash, loan=matches is not None, matches=matches)
    flows = list(zip(teams, teams[::-1], parcels, strict=True))
    why, as_typed = LENT if matches else "sold", ctx.rules.predate("0.3.0")
    with ctx.gathering():
        ctx.require(ctx.objections_to_trade(trade))
        values = {team: ctx.team_value(team).total for team in teams}
        stars = {team: stars_of(team) for team in teams}
        for flow in flows:
            _hand_over(ctx, flow, why, matches)
        # The larger sum first: it may be what the smaller is paid out of.
        for giver, taker, parcel in sorted(
            flows, key=lambda flow: 0 if as_typed else -flow[2].cash
        ):
            deal = f"{'loan' if matches else 'trade'} between {giver} and {taker}"
            ctx.pay(parcel.cash, deal, by=giver, to=taker)
        for giver, _, parcel in flows:
            for player in parcel.players:
                talent(player).owner = giver.id if matches else ""
        _check_together(ctx, flows, why)
        for giver, taker, parcel in flows:
            for star in _by_fame(parcel.players):
                if talent(star).star and not (matches or as_typed):
                    lose_sold_star(ctx, giver, taker, star, stars[giver])
        for giver, taker, parcel in flows:
            for player in parcel.players if as_typed else _by_fame(parcel.players):
                talent(player).value_gap = None if matches else values[taker] - values[giver]
                ctx.sign(taker, player, why)
                if player in taker.players:
                    ctx.say(f"{player.name} is #{player.number} for {taker}.")
    ctx.traded(trade)


def _by_fame(players: list[Player]) -> list[Player]:
    """As they are, but for the Stars, of whom the more experienced comes first."""
    stars = sorted((p for p in players if talent(p).star), key=lambda p: (p.experience, p.id))
    return [stars.pop() if talent(player).star else player for player in players]


def _hand_over(ctx: Context, flow: _Flow, why: str, matches: int | None) -> None:
    giver, taker, parcel = flow
    things = [*map(str, parcel.players), *(key.replace("_", " ") for key in parcel.staff)]
    things += [traded_picks.title_of(ctx, pick) for pick in parcel.picks]
    if parcel.cash:
        things.append(ctx.money(parcel.cash))
    if not things:
        return
    term = f", for {count(matches, 'match', 'matches')}" if matches else ""
    ctx.say(f"{giver} to {taker}: {listed(things)}{term}")
    for name in parcel.specialists:
        ctx.say(f"{name} goes with his speciality.")
    move_staff(ctx, giver, taker, parcel.staff, parcel.specialists)
    for pick in parcel.picks:
        if (first_owner := ctx.league.team(pick.turn_of)) not in (giver, taker):
            ctx.require(_one_coach(first_owner, taker))
        traded_picks.hand_over(ctx, pick, taker)
    for player in parcel.players:
        ctx.release(giver, player, why)
    if matches:
        ids = [player.id for player in parcel.players]
        loan = Loan(giver.id, taker.id, matches, ids, parcel.staff, parcel.cash, parcel.specialists)
        loan.excused = giver.shares_coach(taker) and not ctx.rules.predate("0.3.0")
        market_of(ctx).loans.append(loan)


def _check_together(ctx: Context, flows: list[_Flow], why: str) -> None:
    """Each newcomer must fit the rosters as the whole deal will leave them."""
    rosters = {taker: taker.players for _, taker, _ in flows}
    for _, taker, parcel in flows:
        taker.players = [*taker.players, *parcel.players]
    found: list[Objection] = []
    for _, taker, parcel in flows:
        for key in parcel.staff:
            found += too_many(ctx, taker, ctx.items(taker)[key])
        for player in parcel.players:
            with set_aside(taker, player):
                found += ctx.objections_to_signing(taker, player, why)
    for team, roster in rosters.items():
        team.players = roster
    ctx.require(found)


def _one_coach(one: Team, other: Team) -> Iterator[Objection]:
    if one.shares_coach(other):
        message = f"{one.coach} may not deal between teams of their own."
        yield Objection("same_coach", message, waivable=one is not other)


@hookimpl(codes=["same_coach"])
def check_trade(trade: Trade) -> Iterator[Objection]:
    return _one_coach(*trade.teams)


@hookimpl
def trade_agreed(ctx: Context, trade: Trade) -> None:
    """A player whom an overlay sells judges the two clubs as they stood before the deal."""
    for giver, taker, players in zip(trade.teams, trade.teams[::-1], trade.players, strict=True):
        for player in players if not ctx.rules.predate("0.3.0") else ():
            talent(player).value_gap = ctx.team_value(taker).total - ctx.team_value(giver).total
