"""Staff who change hands, and players who become coaches."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Item, Objection, Player, Purchase, Team, View, hookimpl
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.options import Options
from jaded_pbbl.records import Club, talent
from tabletop_common import ASSISTANT_COACHES

STAFF = (ASSISTANT_COACHES, tabletop.CHEERLEADERS, tabletop.APOTHECARY)


def specialists_of(team: Team) -> list[str]:
    """A club that dismisses coaches parts with its specialists last."""
    return team.state(Club).specialists[: team.has(ASSISTANT_COACHES)]


def staff_lent(view: View, team: Team, key: str) -> int:
    return sum(loan.staff.count(key) for loan in market_of(view).loans if loan.lender == team.id)


def too_many(view: View, team: Team, item: Item, more: int = 0) -> Iterator[Objection]:
    lent = staff_lent(view, team, item.key)
    if item.limit is not None and team.has(item.key) + lent + more > item.limit:
        limit = f"at most {item.limit}" if item.limit else "none"
        note = " Those out on loan count." if lent else ""
        yield Objection("item_limit", f"{item.name}: {team} may have {limit}.{note}")


def _forget_specialists(ctx: Context, team: Team, coaches: int) -> None:
    """A new coach must not take on the name of a specialist who was dismissed."""
    if not ctx.rules.predate("0.3.0"):
        del team.state(Club).specialists[coaches:]


def move_staff(
    ctx: Context, giver: Team, taker: Team, keys: list[str], specialists: list[str]
) -> None:
    """`specialists` says which of the assistant coaches among `keys` are special."""
    for team in (giver, taker):
        _forget_specialists(ctx, team, team.has(ASSISTANT_COACHES))
    taker.state(Club).specialists += specialists
    for name in specialists:
        if name in giver.state(Club).specialists:
            giver.state(Club).specialists.remove(name)
    for key in keys:
        giver.gain(key, -1)
        taker.gain(key)


def _no_room_for_coach(view: View, team: Team) -> list[Objection]:
    if view.rules.predate("0.3.0"):
        return []
    return list(too_many(view, team, view.items(team)[ASSISTANT_COACHES], 1))


def make_coach(ctx: Context, team: Team, player: Player) -> None:
    ctx.require(_no_room_for_coach(ctx, team))
    _forget_specialists(ctx, team, team.has(ASSISTANT_COACHES))
    tabletop.keep_as_coach(ctx, team, player)
    if talent(player).star and ctx.options(Options).specialist_coaches:
        team.state(Club).specialists.append(f"{player.name} ({player.position})")


def offer_as_coach(ctx: Context, team: Team, player: Player) -> None:
    prompt = f"Keep {player.name} as an assistant coach?"
    if not _no_room_for_coach(ctx, team) and ctx.confirm("keep as coach", prompt, team, player):
        make_coach(ctx, team, player)


@hookimpl(codes=["item_limit"])
def check_purchase(view: View, purchase: Purchase) -> Iterator[Objection]:
    team, item = purchase.team, purchase.what
    if isinstance(item, Item) and not purchase.match and staff_lent(view, team, item.key):
        yield from too_many(view, team, item, purchase.count)


@hookimpl
def bought(ctx: Context, purchase: Purchase) -> None:
    team, item = purchase.team, purchase.what
    if isinstance(item, Item) and item.key == ASSISTANT_COACHES and not purchase.match:
        _forget_specialists(ctx, team, team.has(item.key) - purchase.count)
