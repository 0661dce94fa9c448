"""Rolling up Rookies and signing them, a new team's three included."""

from attrs import Factory, define

import tabletop_common as tabletop
from commish import (
    Context,
    Founding,
    Player,
    Position,
    Purchase,
    Team,
    View,
    caveat,
    fold,
    hire,
    hookimpl,
    kind_of,
    may_buy,
)
from jaded_pbbl import charts
from jaded_pbbl.draws import MOST_ROLLS
from jaded_pbbl.market import departures
from jaded_pbbl.market.lots import CHOOSE, Lot, market_of
from jaded_pbbl.market.moves import ROOM, bars_to
from jaded_pbbl.market.placing import place
from jaded_pbbl.market.positions import is_kicker, ordinary, potential_penalty, roll_position
from jaded_pbbl.options import Options
from jaded_pbbl.records import talent

LEAST_BID, BID_PER_POINT = 5_000, 10_000
OFF_THE_LIST = -1
"""The Star Potential of a Lineman who was hired, kept on or raised, and not won at auction."""


@define
class Hopefuls:
    """A new team's Rookies, between being rolled and being offered."""

    lots: list[Lot] = Factory(list)


def roll_rookie(ctx: Context, team: Team, team_list: str, big_guys: bool = True) -> Lot:
    """He has no lot number until he goes to auction. Only an auction's own can be Big Guys."""
    for _ in range(MOST_ROLLS):
        position, told = roll_position(ctx, team_list, team)
        if big_guys or position is None or ordinary(position):
            break
    roll = ctx.roll_on(charts.STAR_POTENTIAL, team)
    row = ctx.look_up(charts.STAR_POTENTIAL, roll)
    potential = row.potential - (potential_penalty(position) if position else 0)
    name = position.name if position else CHOOSE
    promise = f"{roll.told}{caveat(row.source)}, Star Potential {potential:+}"
    ctx.say(f"Rookie: {told}, {kind_of(team_list, name)}; {promise}")
    cost = (
        position.cost if position else max(p.cost for p in ctx.rules.team_list(team_list).positions)
    )
    minimum = max(LEAST_BID, cost // 2 + BID_PER_POINT * potential)
    return Lot(
        0, team_list, name, potential, minimum, ctx.now.date(), home=team.id if big_guys else ""
    )


def positions_of(view: View, lot: Lot) -> list[Position]:
    """What he could be signed as: for Choose, the most promising and dearest first."""
    on_list = view.rules.team_list(lot.team_list).positions
    if lot.position == CHOOSE:
        big_guys = lot.home or (lot.id and view.rules.predate("0.3.0"))
        choices = [p for p in on_list if big_guys or ordinary(p)]
        return sorted(choices, key=lambda position: (potential_penalty(position), -position.cost))
    rolled = [p for p in on_list if p.name == lot.position]
    passer = any("Passing" in getattr(p, "access", ()) for p in rolled)
    may_kick = passer and view.options(Options).passers_may_kick
    return rolled + [p for p in on_list if may_kick and is_kicker(p)]


def would_join(view: View, team: Team, lot: Lot, needs_room: bool = False) -> bool:
    hopefuls = [lot.star] if lot.star else [p.rookie() for p in positions_of(view, lot)]
    ignored = set() if needs_room else ROOM
    return any(bars_to(view, team, one) <= ignored for one in hopefuls)


def make_rookie(player: Player, potential: int) -> None:
    player.experience, talent(player).rank, talent(player).potential = 0, 0, potential


def _potential_as(lot: Lot, position: Position) -> int:
    return lot.potential - (potential_penalty(position) if lot.position == CHOOSE else 0)


def sign_lot(ctx: Context, team: Team, lot: Lot, price: int) -> bool:
    """Sign him, if the coach has a place for him or makes one."""
    player = lot.star
    if player is None:
        positions = positions_of(ctx, lot)
        open_to_him = [p for p in positions if bars_to(ctx, team, p.rookie()) <= ROOM]
        open_to_him.sort(key=lambda p: bool(bars_to(ctx, team, p.rookie())))
        if not open_to_him:
            return False
        position = ctx.ask("rookie position", f"{lot.name}. As what?", open_to_him, team)
        player = ctx.recruit(position, about=team)
        make_rookie(player, _potential_as(lot, position))
    if not departures.make_room(ctx, team, player, "auction") or price > team.treasury:
        return False
    who = player.name or player.position
    ctx.pay(price, f"{who}, lot {lot.id}", by=team)
    player.number = team.free_number()
    player.number = ctx.shirt_for(team, player)  # a house rule may have reserved it
    potential = "" if lot.star else f" ({talent(player).potential:+} SP)"
    ctx.say(f"{team} sign {who}{potential} as #{player.number} for {ctx.money(price)}")
    place(ctx, team, player, price, "auction")
    return True


def carry_over(ctx: Context, lot: Lot, barred_coach: str = "") -> None:
    lot.barred_coach = barred_coach
    market_of(ctx).carried.append(lot)
    ban = f", where {barred_coach} may not bid for him" if barred_coach else ""
    ctx.say(f"The {lot.kind} goes to the next auction{ban}.")


def roll_starting_rookies(ctx: Context, founding: Founding) -> None:
    """Three Rookies are rolled, and offered at list price. A team file's coach sees them last."""
    team, wanted = founding.team, ctx.options(Options).starting_rookies
    lots = [roll_rookie(ctx, team, team.team_list, big_guys=False) for _ in range(wanted)]
    team.state(Hopefuls).lots = lots
    if founding.guided:
        offer_starting_rookies(ctx, founding)


def offer_starting_rookies(ctx: Context, founding: Founding) -> None:
    """Each Rookie may take the place of a Pro of his position in the file, or be bought as well."""
    team, lots = founding.team, founding.team.state(Hopefuls).lots
    team.state(Hopefuls).lots = []
    for lot in lots:
        pros = {player.position: player for player in team.players if talent(player).rank}
        offers = [
            p
            for p in positions_of(ctx, lot)
            if p.name in pros or may_buy(ctx, Purchase(team, p, founding=True))
        ]
        terms = "; ".join(
            f"{p.name} "
            + (f"in place of {pros[p.name]}" if p.name in pros else f"for {ctx.money(p.cost)}")
            for p in offers
        )
        prompt = f"Take the Rookie with {lot.potential:+} SP? ({terms})"
        position = ctx.ask("starting rookie", prompt, [None, *offers], team)
        if position is None:
            carry_over(ctx, lot, team.coach)
            continue
        player = pros.get(position.name) or hire(ctx, Purchase(team, position, founding=True))
        make_rookie(player, _potential_as(lot, position))
        left = ctx.money(team.treasury)
        ctx.say(f"{player} is a Rookie with {talent(player).potential:+} SP; {left} left")


@hookimpl
def signed(ctx: Context, player: Player, why: str) -> None:
    if why == "founding" and tabletop.STAR not in player.tags:
        talent(player).rank, player.experience = 1, first_rank_at(ctx)
    elif why == "hired":
        make_rookie(player, OFF_THE_LIST)


def first_rank_at(view: View) -> int:
    """The EPs of a Journeyman Pro."""
    return view.rules.loaded(charts.PRO_RANKS).spans[1][0]


@hookimpl
def coach_renamed(ctx: Context, old: str, new: str) -> None:
    market = market_of(ctx)
    for lot in market.rookies + market.carried + market.won:
        if fold(lot.barred_coach) == fold(old):
            lot.barred_coach = new
