"""Cards about fans, re-rolls, staff and signings."""

from collections.abc import Iterator

from attrs import Factory, define

import tabletop_common as tabletop
from commish import (
    Action,
    Context,
    Item,
    Match,
    Purchase,
    Step,
    Team,
    TeamRef,
    View,
    buy,
    find,
    hire,
    hookimpl,
    may_buy,
)
from tabletop_common import FAN_FACTOR, REROLLS, change_fan_factor
from third_edition.cards.deck import Effect, Play, played
from third_edition.post_match import tell_rating

ONE_OFF, PERMANENT = "one-off", "permanent"


@define
class SickBay:
    staff: dict[str, int] = Factory(dict)
    """How many of each kind must miss the next match: on a side until it ends, then on the team."""


@define
class Struck:
    staff: list[str] = Factory(list)
    """Those of a side's staff who began the match and were put out of it."""


def recall_the_struck(match: Match) -> None:
    """They may have done their work before they were hit, so a report can still credit them."""
    for side in match.sides:
        for key in side.state(Struck).staff:
            if key in (tabletop.APOTHECARY, tabletop.NECROMANCER):
                side.hired[key] = side.hired.get(key, 0) + 1


def _special_offer(play: Play) -> None:
    if play.details.choice:
        play.record.choice = play.ctx.position(
            play.team, play.details.choice, where=play.where
        ).name
    _afterwards(play)


def _gain_fans(play: Play) -> None:
    change_fan_factor(play.ctx, play.team, play.card.amount, play.card.name)


def _lose_fans(play: Play) -> None:
    change_fan_factor(play.ctx, play.opponent, -play.card.amount, play.card.name)


def _ban_fans(play: Play) -> None:
    play.say(f"{play.opponent} count as fan factor 0 in this match; the gate stands")


def _afterwards(play: Play) -> None:
    if not play.afterwards:
        play.say("it takes effect after the match")


def _lose_reroll(play: Play) -> None:
    play.opponent.gain(REROLLS, -play.card.amount)
    play.say(f"{play.opponent} are down to {play.opponent.has(REROLLS)} re-rolls, for good")


def _extra_training(play: Play) -> None:
    ctx, team = play.ctx, play.team
    reroll = ctx.items(team)[REROLLS]
    affordable = may_buy(ctx, Purchase(team, reroll), reroll.cost) or play.details.choice
    prompt = f"a one-off re-roll, or a permanent one for {ctx.money(reroll.cost)}?"
    play.record.choice = play.choose(prompt, [ONE_OFF, PERMANENT] if affordable else [ONE_OFF])
    if play.record.choice == PERMANENT:
        buy(ctx, Purchase(team, reroll), price=reroll.cost, where=play.where)
    else:
        play.say(f"{team} have one more re-roll, to use once in this match")


def _staff_member(play: Play) -> Item:
    victim, items = play.opponent, play.ctx.items(play.opponent)
    staff = [
        i for k, i in items.items() if k not in (REROLLS, FAN_FACTOR) and play.match.has(victim, k)
    ]
    if not staff:
        play.refuse(f"{victim} have no staff at this match. A head coach needs no recording.")
    staff.sort(key=lambda item: -item.cost)
    return find(
        play.choose(f"which of the staff of {victim}?", [item.name for item in staff]),
        staff,
        "staff",
    )


def _lose_staff(play: Play, item: Item) -> None:
    hired = play.match.side(play.opponent).hired
    if hired.get(item.key):
        hired[item.key] -= 1
    else:
        play.opponent.gain(item.key, -1)


def _poach_staff(play: Play) -> None:
    ctx, victim, item = play.ctx, play.opponent, _staff_member(play)
    roll, told = play.roll()
    demand = item.cost + roll * play.card.amount
    prompt = f"{play.card.name}: pay {ctx.money(demand)} to keep the {item.name.lower()}?"
    if demand <= victim.treasury and ctx.confirm("keep staff", prompt, victim):
        ctx.pay(demand, play.card.name, by=victim)
        play.say(f"{told}, {victim} pay {ctx.money(demand)} and keep their {item.name.lower()}")
    else:
        _lose_staff(play, item)
        play.say(f"{told}, the {item.name.lower()} wants {ctx.money(demand)} and leaves {victim}")


def _hit_staff(play: Play) -> None:
    victim, item = play.opponent, _staff_member(play)
    (roll, told), side = play.roll(), play.match.side(victim)
    if tabletop.staff_saved(play.ctx, play.match, victim, item.key):
        play.say(f"{told}, but the {item.name.lower()} of {victim} is none the worse")
        return
    side.state(Struck).staff.append(item.key)
    if roll >= 5 or side.hired.get(item.key):
        _lose_staff(play, item)
    else:
        side.unavailable[item.key] = side.unavailable.get(item.key, 0) + 1
        if roll >= 3:
            laid_up = side.state(SickBay).staff
            laid_up[item.key] = laid_up.get(item.key, 0) + 1
    fate = "is dead" if roll >= 5 else "is out of this match" + " and the next" * (roll >= 3)
    play.say(f"{told}, the {item.name.lower()} of {victim} {fate}")


def _free_player(play: Play) -> None:
    ctx, team = play.ctx, play.team
    own = sorted(tabletop.list_of(ctx, team).positions, key=lambda position: -position.cost)
    open_to_him = [position for position in own if may_buy(ctx, Purchase(team, position), price=0)]
    if not open_to_him:
        play.say(f"{team} have no room for him")
        return
    name = play.choose("what position does he play?", [position.name for position in open_to_him])
    number = play.details.player[0] if play.details.player else None
    player = hire(
        ctx, Purchase(team, ctx.position(team, name)), price=0, number=number, where=play.where
    )
    play.match.side(team).field(player)


EFFECTS: dict[str, Effect] = {
    "gain_fans": _gain_fans,
    "lose_fans": _lose_fans,
    "fans_afterwards": _afterwards,
    "ban_fans": _ban_fans,
    "lose_reroll": _lose_reroll,
    "extra_training": _extra_training,
    "poach_staff": _poach_staff,
    "hit_staff": _hit_staff,
    "free_player": _free_player,
    "special_offer": _special_offer,
}


@define
class SpecialOffer(Action):
    """Hire one player or star at a discount, now or never."""

    command = "special offer"
    hidden = True

    team: TeamRef
    percent: int

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        prices = [
            (one, _discounted(ctx, Purchase(team, one), self.percent))
            for one in ctx.positions(team)
        ]
        offers = [(one, price) for one, price in prices if may_buy(ctx, Purchase(team, one), price)]
        menu = "; ".join(f"{one.name} {ctx.money(price)}" for one, price in offers)
        prompt = f"Special Offer: hire one of these now? ({menu})"
        taken = ctx.ask("special offer", prompt, [None, *(one for one, _ in offers)], team)
        if taken is None:
            ctx.say(f"{team} let their Special Offer go.")
        else:
            purchase = Purchase(team, taken)
            hire(ctx, purchase, price=_discounted(ctx, purchase, self.percent))
            tell_rating(ctx, team)


def _discounted(view: View, purchase: Purchase, percent: int) -> int:
    return view.price(purchase).total * percent // 100


def after_the_roll(ctx: Context, match: Match) -> None:
    """The cards that are played after the match take effect."""
    for team in match.teams:
        for card, _ in played(ctx, match, team, "fans_afterwards"):
            change_fan_factor(ctx, team, card.amount, card.name)
        for card, record in played(ctx, match, team, "special_offer"):
            wanted = Purchase(team, ctx.position(team, record.choice)) if record.choice else None
            if wanted and may_buy(ctx, wanted, _discounted(ctx, wanted, card.amount)):
                hire(ctx, wanted, price=_discounted(ctx, wanted, card.amount))
            else:
                if wanted:
                    ctx.say(f"{card.name}: {team} cannot hire {record.choice} after all")
                ctx.follow_up(team, SpecialOffer(team.id, card.amount))
        team.state(SickBay).staff = dict(match.side(team).state(SickBay).staff)


@hookimpl
def steps() -> Step:
    return Step("post_match", "late_cards", after_the_roll, before="purchases")


@hookimpl
def commands() -> type[Action]:
    return SpecialOffer


@hookimpl
def arrange_match(match: Match) -> None:
    for team in match.teams:
        match.side(team).unavailable.update(team.state(SickBay).staff)


@hookimpl
def team_notes(view: View, team: Team) -> Iterator[str]:
    for key in team.state(SickBay).staff:
        yield f"Misses the next match: {key.replace('_', ' ')}"


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    if played(view, match, match.opponent(team), "ban_fans"):
        yield "Its fans are banned: fan factor 0."
    yield from (f"Without: {key.replace('_', ' ')}" for key in match.side(team).unavailable)


@hookimpl
def bought(purchase: Purchase) -> None:
    # If the one who was laid up has gone, his replacement is in good health.
    if isinstance(purchase.what, Item) and purchase.team.has(purchase.what.key) == purchase.count:
        purchase.team.state(SickBay).staff.pop(purchase.what.key, None)
