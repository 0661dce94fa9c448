"""Each side's inducement money, and what is on offer for it."""

from collections.abc import Iterator

from attrs import Factory, define, frozen

import tabletop_common as tabletop
from commish import Context, Match, Player, Position, Team, View, hookimpl
from jaded_pbbl.charts import INDUCEMENTS, Inducement
from jaded_pbbl.market.lots import market_of, match_fee
from jaded_pbbl.options import Options
from jaded_pbbl.records import FREEBOOTER, ONE_MATCH, Outlook

RAISE = 10_000


@define
class Bought:
    name: str
    price: int
    from_treasury: int
    players: list[str] = Factory(list)
    freebooter: bool = False
    half_price: bool = False


@define
class Purse:
    """One side's team value for the match, and what it has induced."""

    value: int = 0
    allowance: int = 0
    bought: list[Bought] = Factory(list)

    @property
    def left(self) -> int:
        return self.allowance - sum(one.price - one.from_treasury for one in self.bought)


@frozen
class Offer:
    name: str
    price: int
    what: Inducement | Position | Player
    freebooter: bool = False
    half_price: bool = False


def is_big_game(view: View, match: Match) -> bool:
    return view.options(Options).big_games and match.round in ("semi-final", "final")


def purse_of(match: Match, team: Team) -> Purse:
    return match.side(team).state(Purse)


def funds(match: Match, team: Team) -> int:
    return purse_of(match, team).left + team.treasury


def held_by(match: Match, team: Team, name: str) -> Bought | None:
    return next((one for one in purse_of(match, team).bought if one.name == name), None)


def party_of(view: View, star: Position) -> list[Position]:
    """A published star, with the sidekick who comes with him."""
    stars = view.rules.team_list(tabletop.STAR_LIST).positions
    place = [one.name for one in stars].index(star.name)
    return [star, *(one for one in stars[place + 1 : place + 2] if "sidekick" in one.tags)]


def extras(view: View, match: Match, team: Team) -> Iterator[Offer]:
    bought = [one.name for one in purse_of(match, team).bought]
    kind = "with apothecary" if tabletop.list_of(view, team).apothecary else "without apothecary"
    for row in view.rows(INDUCEMENTS):
        if row.only in ("", kind) and bought.count(row.name) < row.limit:
            price = row.cheap_cost if team.team_list in row.cheap_for else row.cost
            yield Offer(row.name, price, row)


def may_hire_freebooter(view: View, match: Match, team: Team) -> bool:
    hired = sum(one.freebooter for one in purse_of(match, team).bought)
    return hired < view.options(Options).max_freebooters and not is_big_game(view, match)


def _freebooters(view: View, match: Match, team: Team) -> Iterator[Offer]:
    used = sum(one.half_price for one in purse_of(match, team).bought)
    half = team.state(Outlook).half_price > used
    divisor = 2 if half else 1
    with_opponent = [p for p in match.opponent(team).players if FREEBOOTER in p.tags]
    for star in market_of(view).for_hire() + with_opponent:
        yield Offer(star.name, match_fee(view, team, star) // divisor, star, True, half)
    if view.options(Options).published_stars:
        for position in view.rules.team_list(tabletop.STAR_LIST).positions:
            if "sidekick" not in position.tags:
                yield Offer(position.name, position.cost // divisor, position, True, half)


def listed_offers(view: View, match: Match, team: Team) -> Iterator[Offer]:
    """All that is for hire, before asking who would come and whether there is room."""
    yield from extras(view, match, team)
    if not is_big_game(view, match):
        fee = view.options(Options).mercenary_fee
        for position in tabletop.list_of(view, team).positions:
            yield Offer(f"Mercenary {position.name}", position.cost + fee, position)
    if may_hire_freebooter(view, match, team):
        yield from _freebooters(view, match, team)


def is_open(view: View, match: Match, team: Team, offer: Offer) -> bool:
    """Whether a team may induce it, whether or not it can pay."""
    what = offer.what
    if isinstance(what, Inducement):
        return True
    if isinstance(what, Player):
        return not view.objections_to_signing(team, what, ONE_MATCH)
    if view.objections_to_signing(team, what.rookie(), ONE_MATCH):
        return False
    room = tabletop.roster_limits(view, team)[1] - len(match.side(team).lineup)
    return not offer.freebooter or len(party_of(view, what)) <= room


def cost_of(match: Match, team: Team, offer: Offer) -> int:
    """His price, or the least that outbids the other side."""
    held = held_by(match, match.opponent(team), offer.name) if offer.freebooter else None
    return max(offer.price, held.price + RAISE if held else 0)


def affordable(view: View, match: Match, team: Team, budget: int) -> list[Offer]:
    return [
        offer
        for offer in listed_offers(view, match, team)
        if cost_of(match, team, offer) <= budget and is_open(view, match, team, offer)
    ]


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    for team in match.teams:
        if own := sum(one.from_treasury for one in purse_of(match, team).bought):
            ctx.pay(own, "inducements returned", to=team)
            ctx.say(f"{team} get {ctx.money(own)} back from their inducements.")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    purse = purse_of(match, team)
    unspent = f"; {view.money(purse.left)} of inducement money unspent (`match induce`)"
    yield f"Team value {view.money(purse.value)}{unspent if purse.left > 0 else ''}"
    effects = {row.name: f": {row.effect}" for row in view.rows(INDUCEMENTS)}
    yield from (f"Induced {one.name}{effects.get(one.name, '')}" for one in purse.bought)
