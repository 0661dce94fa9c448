"""Journeymen and inducements: extras, mercenaries and Freebooters."""

from collections.abc import Iterator
from typing import Any

from attrs import Factory, define, frozen

import tabletop_common as tabletop
from commish import (
    Action,
    Context,
    Keys,
    Match,
    Money,
    Objection,
    Player,
    Position,
    Team,
    TeamRef,
    View,
    at,
    find,
    fold,
    hookimpl,
    under_way,
)
from jaded_pbbl import form
from jaded_pbbl.charts import INDUCEMENTS, Inducement
from jaded_pbbl.market.lots import market_of, match_fee
from jaded_pbbl.options import Options
from jaded_pbbl.records import FREEBOOTER, JOURNEYMAN, MERCENARY, Outlook, is_lineman

ONE_MATCH = "one match"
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


@frozen(kw_only=True)
class InducementKeys:
    inducements: tuple[str, ...] = ()
    """For a match that was never started here: what it induced, like ["Bribe", "Griff Oberwald",
    "Mercenary Blitzer + Guard"]. Journeymen and then these take the lowest free numbers."""


def is_big_game(view: View, match: Match) -> bool:
    return view.options(Options).big_games and match.round in ("semi-final", "final")


def _purse(match: Match, team: Team) -> Purse:
    return match.side(team).state(Purse)


def funds(match: Match, team: Team) -> int:
    return _purse(match, team).left + team.treasury


def _holder(match: Match, team: Team, name: str) -> Bought | None:
    return next((one for one in _purse(match, team).bought if one.name == name), None)


def _party(view: View, star: Position) -> list[Position]:
    """A published star, with the sidekick who comes with him."""
    stars = view.rules.team_list(tabletop.STAR_LIST).positions
    place = [one.name for one in stars].index(star.name)
    return [star, *(one for one in stars[place + 1 : place + 2] if "sidekick" in one.tags)]


def extras(view: View, match: Match, team: Team) -> Iterator[Offer]:
    bought = [one.name for one in _purse(match, team).bought]
    kind = "with apothecary" if tabletop.list_of(view, team).apothecary else "without apothecary"
    for row in view.rows(INDUCEMENTS):
        if row.only in ("", kind) and bought.count(row.name) < row.limit:
            yield Offer(
                row.name, row.cheap_cost if team.team_list in row.cheap_for else row.cost, row
            )


def _freebooters(view: View, match: Match, team: Team) -> Iterator[Offer]:
    options, market, purse = view.options(Options), market_of(view), _purse(match, team)
    if sum(one.freebooter for one in purse.bought) >= options.max_freebooters:
        return
    half = team.state(Outlook).half_price > sum(one.half_price for one in purse.bought)
    own = [star for star in market.freebooters if not star.misses and star.id not in market.engaged]
    for star in own + [p for p in match.opponent(team).players if FREEBOOTER in p.tags]:
        yield Offer(star.name, match_fee(view, team, star) // (1 + half), star, True, half)
    if options.published_stars:
        for position in view.rules.team_list(tabletop.STAR_LIST).positions:
            if "sidekick" not in position.tags:
                yield Offer(position.name, position.cost // (1 + half), position, True, half)


def listed_offers(view: View, match: Match, team: Team) -> Iterator[Offer]:
    """All that is for hire, before asking who would come and whether there is room."""
    yield from extras(view, match, team)
    if not is_big_game(view, match):
        fee = view.options(Options).mercenary_fee
        for position in tabletop.list_of(view, team).positions:
            yield Offer(f"Mercenary {position.name}", position.cost + fee, position)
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
    return not offer.freebooter or len(_party(view, what)) <= room


def _take_on(ctx: Context, match: Match, team: Team, player: Player, *tags: str) -> Player:
    player.temporary, player.number = True, team.free_number()
    player.tags += tags
    if tags and "Loner" not in player.skills:
        player.skills.append("Loner")
    player.name = player.name or f"{tags[0].capitalize()} {player.number}"
    ctx.sign(team, player, ONE_MATCH)
    match.side(team).field(player)
    return player


def take_journeymen(ctx: Context, match: Match, team: Team) -> None:
    linemen = [p for p in tabletop.list_of(ctx, team).positions if is_lineman(p)] or [
        tabletop.lineman(ctx, team)
    ]
    while len(match.side(team).lineup) < ctx.options(Options).journeymen_up_to:
        position = ctx.ask("journeyman", "What kind of journeyman?", linemen, team)
        player = _take_on(ctx, match, team, ctx.recruit(position, about=team), JOURNEYMAN)
        ctx.say(f"{team} are short, and take on {player}, a {position.name}")


def _bid_over(
    ctx: Context, match: Match, team: Team, offer: Offer, held: Bought, bid: int | None
) -> int | None:
    """Both sides want him. Returns the challenger's winning bid, or None if he stays."""
    rival = match.opponent(team)
    reach = {team: funds(match, team), rival: funds(match, rival) + held.price}
    leader, price = team, max(bid or 0, held.price + RAISE, offer.price)
    if price > reach[team]:
        ctx.refuse(
            "cannot_afford", f"{team} would have to bid {ctx.money(price)} for {offer.name}."
        )
    while True:
        ctx.say(f"{leader} bid {ctx.money(price)} for {offer.name}")
        other = match.opponent(leader)
        if price + RAISE > reach[other] or not ctx.confirm(
            "outbid", f"Bid {ctx.money(price + RAISE)} for {offer.name}?", other
        ):
            break
        leader, price = other, price + RAISE
    _purse(match, rival).bought.remove(held)
    ctx.pay(held.from_treasury, f"{held.name}: fee returned", to=rival)
    if leader is rival:
        _charge(ctx, match, rival, offer, price, held.players)
        return None
    for player in [player for player in rival.players if player.id in held.players]:
        match.side(rival).lineup.pop(player.id)
        ctx.release(rival, player, "outbid")
    return price


def _charge(
    ctx: Context,
    match: Match,
    team: Team,
    offer: Offer,
    price: int,
    players: list[str],
    where: str = "",
) -> None:
    own = max(0, price - _purse(match, team).left)
    if own > team.treasury:
        means = ctx.money(funds(match, team))
        message = (
            f"{offer.name} costs {ctx.money(price)}. With its inducement money, {team} has {means}."
        )
        ctx.refuse("cannot_afford", at(where, message))
    ctx.pay(own, f"inducement: {offer.name}", by=team)
    _purse(match, team).bought.append(
        Bought(offer.name, price, own, players, offer.freebooter, offer.half_price)
    )
    numbers = "".join(f" (#{team.player(id).number})" for id in players)
    ctx.say(
        f"{team} induce {offer.name}{numbers} for {ctx.money(price)}"
        + f", {ctx.money(own)} of it their own" * bool(own)
    )


def induce(
    ctx: Context,
    match: Match,
    team: Team,
    offer: Offer,
    skill: str | None = None,
    bid: int | None = None,
    where: str = "",
) -> list[Player]:
    """`skill` is a mercenary's extra one: None to ask, and empty for none."""
    price: int | None = offer.price
    if offer.freebooter and (held := _holder(match, match.opponent(team), offer.name)):
        price = _bid_over(ctx, match, team, offer, held, bid)
    what, players = offer.what, []
    if price is None:
        return []
    if isinstance(what, Inducement):
        hired = match.side(team).hired
        hired[what.key] = hired.get(what.key, 0) + 1
    elif isinstance(what, Player):
        market = market_of(ctx)
        market.freebooters = [star for star in market.freebooters if star is not what]
        market.engaged.pop(what.id, None)
        players = [_take_on(ctx, match, team, what)]
    elif offer.freebooter:
        players = [
            _take_on(ctx, match, team, ctx.recruit(one, about=team)) for one in _party(ctx, what)
        ]
    else:
        players = [_take_on(ctx, match, team, ctx.recruit(what, about=team), MERCENARY)]
        price += _mercenary_skill(ctx, team, players[0], skill, funds(match, team) - price, where)
    _charge(ctx, match, team, offer, price, [player.id for player in players], where)
    return players


def _mercenary_skill(
    ctx: Context, team: Team, player: Player, named: str | None, spare: int, where: str
) -> int:
    fee = ctx.options(Options).mercenary_skill_fee
    skills = list(tabletop.new_skills(ctx, player, tabletop.profile_of(ctx, player).access))
    skill = find(named, skills, "skill open to him", where) if named else None
    if named is None and fee <= spare:
        skill = ctx.ask(
            "mercenary skill",
            f"An extra skill, for {ctx.money(fee)}?",
            [None, *skills],
            team,
            player,
        )
    if skill:
        tabletop.apply_advance(ctx, player, skill)
    return fee if skill else 0


def _induce_named(
    ctx: Context, match: Match, team: Team, typed: str, bid: int | None = None, where: str = ""
) -> list[Player]:
    name, _, skill = typed.partition("+")
    every = list(listed_offers(ctx, match, team))
    on_offer = [o for o in every if fold(o.name) == fold(name) and is_open(ctx, match, team, o)]
    if not on_offer:
        on_offer = [offer for offer in every if is_open(ctx, match, team, offer)]
        stars = [
            position.rookie() for position in ctx.rules.team_list(tabletop.STAR_LIST).positions
        ]
        for star in [*market_of(ctx).freebooters, *stars]:
            if fold(star.name) == fold(name):
                ctx.require(ctx.objections_to_signing(team, star, ONE_MATCH), where)
    offer = find(name.strip(), on_offer, "inducement on offer", where)
    return induce(ctx, match, team, offer, skill.strip(), bid, where)


def take_inducements(ctx: Context, match: Match) -> None:
    """Short teams take journeymen. Then each takes inducements, the more valuable first."""
    for team in match.teams:
        take_journeymen(ctx, match, team)
    asking = ctx.options(Options).offer_inducements and not match.elsewhere
    for team in sorted(match.teams, key=lambda team: -_purse(match, team).value):
        report = match.report_of(team)
        for typed in report.keys(InducementKeys).inducements:
            with ctx.noting():
                _induce_named(ctx, match, team, typed, where=report.where)
        while asking and ctx.worth_asking("inducement") and (offer := _ask(ctx, match, team)):
            induce(ctx, match, team, offer)


def cost_of(match: Match, team: Team, offer: Offer) -> int:
    """His price, or the least that outbids the other side."""
    held = _holder(match, match.opponent(team), offer.name) if offer.freebooter else None
    return max(offer.price, held.price + RAISE if held else 0)


def affordable(view: View, match: Match, team: Team, budget: int) -> list[Offer]:
    return [
        offer
        for offer in listed_offers(view, match, team)
        if cost_of(match, team, offer) <= budget and is_open(view, match, team, offer)
    ]


def _ask(ctx: Context, match: Match, team: Team) -> Offer | None:
    within = affordable(ctx, match, team, funds(match, team))
    ctx.aside("Prices: " + "; ".join(f"{one.name} {ctx.money(one.price)}" for one in within))
    free, own = ctx.money(_purse(match, team).left), ctx.money(team.treasury)
    means = f"{free} of inducement money and {own} in the treasury"
    return ctx.ask("inducement", f"Induce something, with {means}?", [None, *within], team)


@define
class Induce(Action):
    """Take an inducement for a started match, before the kick-off."""

    command = "match induce"
    example = '"Brine Rats" "Mercenary Blitzer + Guard"'

    team: TeamRef
    what: str
    """An inducement, a Freebooter's name, or "Mercenary POSITION" with "+ SKILL" if wanted."""
    bid: Money | None = None
    """The opening bid, for a Freebooter whom the other side has hired."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        match = under_way(ctx, team)
        ctx.involve(*match.teams)
        if match.period > 1:
            ctx.refuse("too_late", "Inducements are taken before the kick-off.")
        players = _induce_named(ctx, match, team, self.what, self.bid)
        for player in players:
            form.late_arrival(ctx, match, team, player)
        ctx.suggest(f"match show {match.id}")
        return {"numbers": [player.number for player in players], "left": _purse(match, team).left}


@hookimpl
def keys() -> Keys:
    return Keys("report.team", InducementKeys)


@hookimpl
def check_report(match: Match) -> Iterator[Objection]:
    for report in map(match.report_of, match.teams):
        if report.keys(InducementKeys).inducements and not match.elsewhere:
            message = "this match was started here. Use `match induce`, and take the key out."
            yield Objection("too_late", at(report.where, message))


@hookimpl
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    if FREEBOOTER in player.tags and why != "dead":
        player.temporary = False
        market_of(ctx).freebooters.append(player)
        if ctx.match and ctx.match.status == "played":
            market_of(ctx).engaged[player.id] = team.id


@hookimpl
def match_cancelled(ctx: Context, match: Match) -> None:
    for team in match.teams:
        if own := sum(one.from_treasury for one in _purse(match, team).bought):
            ctx.pay(own, "inducements returned", to=team)
            ctx.say(f"{team} get {ctx.money(own)} back from their inducements.")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    purse = _purse(match, team)
    unspent = f"; {view.money(purse.left)} of inducement money unspent (`match induce`)" * (
        purse.left > 0
    )
    yield f"Team value {view.money(purse.value)}{unspent}"
    effects = {row.name: f": {row.effect}" for row in view.rows(INDUCEMENTS)}
    yield from (f"Induced {one.name}{effects.get(one.name, '')}" for one in purse.bought)
