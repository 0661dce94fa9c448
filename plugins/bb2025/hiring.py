"""The steps of a team's business: advancements, hiring, firing, staff and journeymen."""

from bb2025 import journeymen, raising
from bb2025.advancement import offer, spps_on_offer, ways
from bb2025.business import Business, Signing
from bb2025.lists import linemen
from bb2025.progress import unspent
from bb2025.retirement import newly_maimed, retire
from commish import (
    Context,
    Item,
    Player,
    Position,
    Purchase,
    Refused,
    Team,
    View,
    buy,
    find,
    hire,
    may_buy,
    take_advances,
)


def advance_players(ctx: Context, business: Business) -> None:
    """Those who have to spend SPPs do, and any others may."""
    team = business.team
    if business.reported:
        return  # so that nobody's choice holds up the result
    take_advances(ctx, team)
    everyone = [*team.players, *journeymen.signable(ctx, business.match, team)]
    while business.asks(ctx, "who advances"):
        spps = {player.id: spps_on_offer(ctx, player) for player in everyone}
        able = [one for one in everyone if any(ways(ctx, team, one, spps[one.id]))]
        menu = "; ".join(f"#{player.number} has {unspent(player)}" for player in able)
        # It is also what a coach is told who tries `team advance` meanwhile.
        prompt = f"Who of {team} spends SPPs now, if anyone? ({menu})"
        prompt += " After a match, answering this is the way to spend them."
        player = business.choose(ctx, "who advances", prompt, able, lambda p: f"{unspent(p)} SPPs")
        if player is None:
            return
        if not offer(ctx, team, player, spps[player.id], may_save=True):
            everyone.remove(player)


def _hire(ctx: Context, business: Business, position: Position, asked: Signing) -> None:
    # The journeymen have left the roster, and may yet want their shirts back.
    worn = [*business.team.players, *journeymen.signable(ctx, business.match, business.team)]
    free = min(set(range(1, len(worn) + 2)) - {player.number for player in worn})
    purchase = Purchase(business.team, position)
    hire(ctx, purchase, name=asked.name, number=asked.number or free, where=business.where)


def _price(view: View, team: Team, what: Position | Item) -> str:
    return view.money(view.price(Purchase(team, what)).total)


def hire_players(ctx: Context, business: Business) -> None:
    """The team hires players."""
    team = business.team
    for entry in business.orders.hire:
        asked = Signing(position=entry) if isinstance(entry, str) else entry
        name, _, from_list = asked.position.partition(" from ")
        _hire(ctx, business, ctx.position(team, name, from_list or None, business.where), asked)
    while business.asks(ctx, "hire"):
        able = [one for one in ctx.positions(team) if may_buy(ctx, Purchase(team, one))]
        menu = "; ".join(f"{one.name} {_price(ctx, team, one)}" for one in able)
        prompt = f"Whom do {team} hire, with {ctx.money(team.treasury)}? ({menu})"
        position = business.choose(ctx, "hire", prompt, able, lambda one: _price(ctx, team, one))
        if position is None:
            return
        _hire(ctx, business, position, Signing(position=position.name))


def _fire(ctx: Context, team: Team, player: Player, where: str = "") -> None:
    ctx.say(f"{team} fire {player}.")
    try:
        ctx.release(team, player, "fired")
    except Refused as refused:
        raise Refused(reason.at(where) for reason in refused.reasons) from None


def fire_players(ctx: Context, business: Business) -> None:
    """It fires players, and may retire one for the season who has just had a Lasting Injury."""
    team, match, where = business.team, business.match, business.where
    for number in business.orders.fire:
        _fire(ctx, team, team.player(number, where), where)
    while business.asks(ctx, "fire"):
        able = [one for one in team.players if not ctx.objections_to_release(team, one, "fired")]
        player = business.choose(ctx, "fire", f"Whom do {team} fire?", able, lambda p: p.position)
        if player is None:
            break
        _fire(ctx, team, player)
    for number in business.orders.retire:
        retire(ctx, team, team.player(number, where), match, where)
    for player in newly_maimed(match, team) if business.asks(ctx, "retire") else ():
        prompt = f"Does {player} retire for the season? He keeps his place, and may then heal."
        if ctx.confirm("retire", prompt, team, player):
            retire(ctx, team, player, match)


def _dismiss(ctx: Context, team: Team, item: Item, number: int, where: str = "") -> None:
    if not item.dismissable:
        message = f"{item.name} is not something that a team can give up."
        ctx.refuse("cannot_dismiss", message, "Take it out.", where)
    if team.has(item.key) < number:
        message = f"{item.name}: {team} has {team.has(item.key) or 'none'}."
        ctx.refuse("not_owned", message, "Correct it.", where)
    team.gain(item.key, -number)
    ctx.say(f"{team} give up {item.name} x{number}, which leaves {team.has(item.key)}.")


def change_staff(ctx: Context, business: Business) -> None:
    """It hires and fires staff, and buys re-rolls."""
    team, where = business.team, business.where
    for name, number in business.orders.dismiss.items():
        if number:
            _dismiss(ctx, team, ctx.item(team, name, where), number, where)
    for name, number in business.orders.buy.items():
        if number:
            buy(ctx, Purchase(team, ctx.item(team, name, where), number), where=where)
    while business.asks(ctx, "staff"):
        items = ctx.items(team).values()
        wares = {one.name: one for one in items if may_buy(ctx, Purchase(team, one))}
        staff = {
            f"dismiss {one.name}": one for one in items if one.dismissable and team.has(one.key)
        }
        details = {name: _price(ctx, team, item) for name, item in wares.items()}
        menu = "; ".join(f"{name} {price}" for name, price in details.items()) or "it buys none"
        details |= dict.fromkeys(staff, "no refund")
        prompt = f"Any staff or re-rolls for {team}, with {ctx.money(team.treasury)}? ({menu})"
        chosen = business.choose(ctx, "staff", prompt, list(details), details.__getitem__)
        if chosen is None:
            return
        if chosen in wares:
            buy(ctx, Purchase(team, wares[chosen]))
        else:
            _dismiss(ctx, team, staff[chosen], 1)


def _sign(ctx: Context, business: Business, player: Player) -> None:
    team, named = business.team, business.orders.risen
    if raising.kind_is_open(business.match, team, player):
        if named:
            raising.rise_as(player, find(named, linemen(ctx, team), "lineman", business.where))
        elif business.asks(ctx, "risen lineman"):
            raising.rise_as(player, journeymen.choose_lineman(ctx, team, "risen lineman"))
    journeymen.sign(ctx, team, player, business.where)


def sign_journeymen(ctx: Context, business: Business) -> None:
    """It may sign its journeymen, and any dead whom it raised."""
    team, named = business.team, business.orders.sign
    extras = {one.number: one for one in journeymen.signable(ctx, business.match, team)}
    for number in named or ():
        if number not in extras:
            message = f"`sign` names #{number}, who is no journeyman that {team} could sign."
            ctx.refuse("cannot_sign", message, "Correct it.", business.where)
        else:
            _sign(ctx, business, extras.pop(number))
    for player in extras.values() if named is None else ():
        if journeymen.may_sign(ctx, team, player):
            wanted = not (fee := journeymen.fee_for(ctx, team, player))
            if business.asks(ctx, "sign"):
                prompt = f"Sign {player}, who has {unspent(player)} SPPs, for {ctx.money(fee)}?"
                wanted = ctx.confirm("sign", prompt, team, player, wanted)
            if wanted:
                _sign(ctx, business, player)
