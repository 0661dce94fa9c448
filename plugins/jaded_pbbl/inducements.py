"""Taking on journeymen and inducements: extras, mercenaries and Freebooters."""

from collections.abc import Iterator
from typing import Annotated, Any

from attrs import define, frozen

import tabletop_common as tabletop
from commish import (
    Action,
    Context,
    Keys,
    Match,
    Money,
    Objection,
    OneOf,
    Player,
    Position,
    Team,
    TeamRef,
    View,
    allowed_advances,
    find,
    fold,
    hookimpl,
    under_way,
)
from jaded_pbbl import form
from jaded_pbbl.charts import INDUCEMENTS, Inducement
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.offers import (
    RAISE,
    Bought,
    Offer,
    affordable,
    funds,
    held_by,
    is_open,
    listed_offers,
    party_of,
    purse_of,
)
from jaded_pbbl.options import Options
from jaded_pbbl.records import FREEBOOTER, JOURNEYMAN, MERCENARY, ONE_MATCH, Mood, is_lineman


def _inducible(view: View, team: Team | None) -> list[str]:
    positions = tabletop.list_of(view, team).positions if team else ()
    stars = view.rules.team_list(tabletop.STAR_LIST).positions
    return [
        *(row.name for row in view.rows(INDUCEMENTS)),
        *(f"Mercenary {position.name}" for position in positions),
        *(star.name for star in market_of(view).freebooters),
        *(s.name for s in stars if team and team.team_list in getattr(s, "plays_for", ())),
    ]


Inducible = Annotated[str, OneOf(_inducible)]


@frozen(kw_only=True)
class InducementKeys:
    inducements: tuple[Inducible, ...] = ()
    """For a match that was never started here: what it induced, like ["Bribe", "Griff Oberwald",
    "Mercenary Blitzer + Guard"]. Journeymen and then these take the lowest free numbers."""


def _take_on(ctx: Context, match: Match, team: Team, player: Player, *tags: str) -> Player:
    player.temporary, player.number = True, ctx.shirt_for(team, player)
    player.tags += tags
    if tags and "Loner" not in player.skills:
        player.skills.append("Loner")
    player.name = player.name or f"{tags[0].capitalize()} {player.number}"
    ctx.sign(team, player, ONE_MATCH)
    match.side(team).field(player)
    return player


def take_journeymen(ctx: Context, match: Match, team: Team) -> None:
    linemen = [p for p in tabletop.list_of(ctx, team).positions if is_lineman(p)]
    linemen = linemen or [tabletop.lineman(ctx, team)]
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
        message = f"{team} would have to bid {ctx.money(price)} for {offer.name}."
        ctx.refuse("cannot_afford", message)
    while True:
        ctx.say(f"{leader} bid {ctx.money(price)} for {offer.name}")
        other = match.opponent(leader)
        prompt = f"Bid {ctx.money(price + RAISE)} for {offer.name}?"
        if price + RAISE > reach[other] or not ctx.confirm("outbid", prompt, other):
            break
        leader, price = other, price + RAISE
    purse_of(match, rival).bought.remove(held)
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
    own = max(0, price - purse_of(match, team).left)
    if own > team.treasury:
        means = ctx.money(funds(match, team))
        message = (
            f"{offer.name} costs {ctx.money(price)}. With its inducement money, {team} has {means}."
        )
        ctx.refuse("cannot_afford", message, where=where)
    ctx.pay(own, f"inducement: {offer.name}", by=team)
    bought = Bought(offer.name, price, own, players, offer.freebooter, offer.half_price)
    purse_of(match, team).bought.append(bought)
    numbers = "".join(f" (#{team.player(id).number})" for id in players)
    share = f", {ctx.money(own)} of it their own" if own else ""
    ctx.say(f"{team} induce {offer.name}{numbers} for {ctx.money(price)}{share}")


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
    if offer.freebooter and (held := held_by(match, match.opponent(team), offer.name)):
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
        party = party_of(ctx, what)
        players = [_take_on(ctx, match, team, ctx.recruit(one, about=team)) for one in party]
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
    if not ctx.rules.predate("0.3.0"):
        skills = allowed_advances(ctx, team, player, skills)
        if skill and skill not in skills:
            message = (
                f"A mercenary of {team} may not have {skill.name}, as no Pro of his rank could."
            )
            ctx.refuse("skill_barred", message, "Choose another skill.", where)
    if named is None and fee <= spare:
        prompt = f"An extra skill, for {ctx.money(fee)}?"
        skill = ctx.ask("mercenary skill", prompt, [None, *skills], team, player)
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
        stars = [one.rookie() for one in ctx.rules.team_list(tabletop.STAR_LIST).positions]
        for star in [*market_of(ctx).freebooters, *stars]:
            if fold(star.name) == fold(name):
                ctx.require(ctx.objections_to_signing(team, star, ONE_MATCH), where)
    offer = find(name.strip(), on_offer, "inducement on offer", where)
    if skill.strip() and (offer.freebooter or not isinstance(offer.what, Position)):
        message = f"Only a mercenary can be given a skill, and not {offer.name}."
        ctx.refuse("no_extra_skill", message, "Take out the + and what follows.", where)
    return induce(ctx, match, team, offer, skill.strip(), bid, where)


def take_inducements(ctx: Context, match: Match) -> None:
    """Short teams take journeymen. Then each takes inducements, the more valuable first."""
    for team in match.teams:
        take_journeymen(ctx, match, team)
    asking = ctx.options(Options).offer_inducements and not match.elsewhere
    for team in sorted(match.teams, key=lambda team: -purse_of(match, team).value):
        report = match.report_of(team)
        for typed in report.keys(InducementKeys).inducements:
            with ctx.noting():
                _induce_named(ctx, match, team, typed, where=report.where)
        while asking and ctx.worth_asking("inducement") and (offer := _ask(ctx, match, team)):
            induce(ctx, match, team, offer)


def _ask(ctx: Context, match: Match, team: Team) -> Offer | None:
    within = affordable(ctx, match, team, funds(match, team))
    ctx.aside("Prices: " + "; ".join(f"{one.name} {ctx.money(one.price)}" for one in within))
    free, own = ctx.money(purse_of(match, team).left), ctx.money(team.treasury)
    prompt = f"Induce something, with {free} of inducement money and {own} in the treasury?"
    return ctx.ask("inducement", prompt, [None, *within], team, detail=lambda o: ctx.money(o.price))


def _kicked_off(match: Match) -> bool:
    scored = any(side.state(Mood).score for side in match.sides)
    hurt = any(side.state(tabletop.Infirmary).cases for side in match.sides)
    return match.period > 1 or scored or hurt


@define
class Induce(Action):
    """Take an inducement for a started match, before the kick-off."""

    command = "match induce"
    example = '"Brine Rats" "Mercenary Blitzer + Guard"'
    for_coach_of = "team"
    consent = "none"

    team: TeamRef
    what: Inducible
    """An inducement, a Freebooter's name, or "Mercenary POSITION" with "+ SKILL" if wanted."""
    bid: Money | None = None
    """The opening bid, for a Freebooter whom the other side has hired."""

    def run(self, ctx: Context) -> dict[str, Any]:
        team = ctx.league.team(self.team)
        match = under_way(ctx, team)
        ctx.involve(*match.teams)
        if _kicked_off(match):
            ctx.refuse("too_late", "Inducements are taken before the kick-off.")
        players = _induce_named(ctx, match, team, self.what, self.bid)
        for player in players:
            form.late_arrival(ctx, match, team, player)
        ctx.suggest("match show", id=match.id)
        return {
            "numbers": [player.number for player in players],
            "left": purse_of(match, team).left,
        }


@hookimpl
def keys() -> Keys:
    return Keys("report.team", InducementKeys)


@hookimpl(codes=["too_late"])
def check_report(match: Match) -> Iterator[Objection]:
    for report in map(match.report_of, match.teams):
        if report.keys(InducementKeys).inducements and not match.elsewhere:
            fix = "Use `match induce`, and take the key out."
            yield Objection("too_late", "this match was started here.", place=report.where, fix=fix)


@hookimpl
def released(ctx: Context, team: Team, player: Player, why: str) -> None:
    if FREEBOOTER in player.tags and why != "dead":
        player.temporary = False
        market_of(ctx).freebooters.append(player)
        if ctx.match and ctx.match.status == "played":
            market_of(ctx).engaged[player.id] = team.id


@hookimpl
def commands() -> type[Action]:
    return Induce
