"""Cards that bring a new player."""

from attrs import define

import tabletop_common as tabletop
from commish import Action, Context, Match, Purchase, Team, TeamRef, View, hire, hookimpl, may_buy
from third_edition.cards.deck import Play, after_the_match, played
from third_edition.post_match import tell_rating


def free_player(play: Play) -> None:
    ctx, team = play.ctx, play.team
    own = sorted(tabletop.list_of(ctx, team).positions, key=lambda position: -position.cost)
    open_to_him = [position for position in own if may_buy(ctx, Purchase(team, position), price=0)]
    if not open_to_him:
        play.say(f"{team} have no room for him")
        return
    name = play.choose("what position does he play?", [position.name for position in open_to_him])
    number = play.details.player[0] if play.details.player else None
    purchase = Purchase(team, ctx.position(team, name))
    play.match.side(team).field(hire(ctx, purchase, price=0, number=number, where=play.where))


def special_offer(play: Play) -> None:
    if play.details.choice:
        position = play.ctx.position(play.team, play.details.choice, where=play.where)
        play.record.choice = position.name
    after_the_match(play)


def _discounted(view: View, purchase: Purchase, percent: int) -> int:
    return view.price(purchase).total * percent // 100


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


def take_special_offers(ctx: Context, match: Match, team: Team) -> None:
    for card, record in played(ctx, match, team, "special_offer"):
        if record.choice:
            wanted = Purchase(team, ctx.position(team, record.choice))
            if may_buy(ctx, wanted, price := _discounted(ctx, wanted, card.amount)):
                hire(ctx, wanted, price=price)
                continue
            ctx.say(f"{card.name}: {team} cannot hire {record.choice} after all")
        ctx.follow_up(team, SpecialOffer(team.id, card.amount))


@hookimpl
def commands() -> type[Action]:
    return SpecialOffer
