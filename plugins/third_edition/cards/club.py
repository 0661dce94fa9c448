"""Cards that change a club: its fans, its re-rolls and whom it signs."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from attrs import define

from commish import (
    Action,
    Between,
    Context,
    Match,
    Position,
    Purchase,
    Step,
    Team,
    TeamRef,
    View,
    buy,
    hire,
    hookimpl,
    may_buy,
)
from tabletop_common import REROLLS, change_fan_factor
from third_edition.cards.staff import SickBay
from third_edition.deck import ONE_OFF, PERMANENT, Play, after_the_match, played
from third_edition.giving_up import gains_nothing
from third_edition.post_match import tell_rating
from third_edition.signings import name_of, offer, position_called, positions_by_name


def gain_fans(play: Play) -> None:
    change_fan_factor(play.ctx, play.team, play.card.amount, play.card.name)


def lose_fans(play: Play) -> None:
    change_fan_factor(play.ctx, play.opponent, -play.card.amount, play.card.name)


def ban_fans(play: Play) -> None:
    play.say(f"{play.opponent} count as fan factor 0 in this match; the gate stands")


def lose_reroll(play: Play) -> None:
    play.opponent.gain(REROLLS, -play.card.amount)
    play.say(f"{play.opponent} are down to {play.opponent.has(REROLLS)} re-rolls, for good")


def extra_training(play: Play) -> None:
    ctx, team = play.ctx, play.team
    reroll = ctx.items(team)[REROLLS]
    affordable = may_buy(ctx, Purchase(team, reroll), reroll.cost) or play.details.choice
    prompt = f"a one-off re-roll, or a permanent one for {ctx.money(reroll.cost)}?"
    play.record.choice = play.choose(prompt, [ONE_OFF, PERMANENT] if affordable else [ONE_OFF])
    if play.record.choice == PERMANENT:
        buy(ctx, Purchase(team, reroll), price=reroll.cost, where=play.where)
    else:
        play.say(f"{team} have one more re-roll, to use once in this match")


def _settle_fans(ctx: Context, match: Match, team: Team) -> None:
    for card, _ in played(ctx, match, team, "fans_afterwards"):
        if gains_nothing(ctx, match, team):
            ctx.say(f"{card.name}: {team} conceded, so it wins them no fans")
        else:
            change_fan_factor(ctx, team, card.amount, card.name)
    for card, _ in played(ctx, match, team, "gain_fans"):
        if gains_nothing(ctx, match, team):
            change_fan_factor(ctx, team, -card.amount, f"{card.name} is lost by conceding")


def after_the_roll(ctx: Context, match: Match) -> None:
    """The cards that are played after the match take effect."""
    for team in match.teams:
        _settle_fans(ctx, match, team)
        take_special_offers(ctx, match, team)
        team.state(SickBay).staff = dict(match.side(team).state(SickBay).staff)


@hookimpl
def steps() -> Step:
    return Step("post_match", "late_cards", after_the_roll, before="purchases")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    if played(view, match, match.opponent(team), "ban_fans"):
        yield "Its fans are banned: fan factor 0."


def free_player(play: Play) -> None:
    ctx, team = play.ctx, play.team
    # The dearest of the team's own list comes first, as the default.
    ranked = sorted(
        positions_by_name(ctx, team).items(),
        key=lambda pair: (pair[1].team_list != team.team_list, -pair[1].cost),
    )
    if ctx.rules.predate("0.3.0"):
        ranked = [pair for pair in ranked if pair[1].team_list == team.team_list]
    open_to_him = {
        name: position
        for name, position in ranked
        if not position.individual and may_buy(ctx, Purchase(team, position), price=0)
    }
    if not open_to_him:
        play.say(f"{team} have no room for him")
        return
    position = play.position()
    if position is None:
        position = open_to_him[play.choose("what position does he play?", list(open_to_him))]
    elif position.individual:
        play.refuse(f"it brings a new player, not {position.name}.", "Choose a position.")
    number = play.details.player[0] if play.details.player else None
    player = hire(ctx, Purchase(team, position), price=0, number=number, where=play.where)
    if player in team.players:
        play.match.side(team).field(player)


def special_offer(play: Play) -> None:
    if position := play.position():
        play.record.choice = name_of(play.ctx, play.team, position)
    after_the_match(play)


def _discounted(view: View, team: Team, position: Position, percent: int) -> int:
    return view.price(Purchase(team, position)).total * percent // 100


@define
class SpecialOffer(Action):
    """Hire one player or star at a discount, now or never."""

    command = "special offer"
    hidden = True

    team: TeamRef
    percent: Annotated[int, Between(0, 10_000_000)]

    def run(self, ctx: Context) -> None:
        team = ctx.league.team(self.team)
        price = partial(_discounted, ctx, team, percent=self.percent)
        everyone = positions_by_name(ctx, team).items()
        wares = {name: p for name, p in everyone if may_buy(ctx, Purchase(team, p), price(p))}
        prompt = "Special Offer: hire one of these now?"
        taken = offer(ctx, team, "special offer", prompt, wares, price)
        if taken is None:
            ctx.say(f"{team} let their Special Offer go.")
        else:
            hire(ctx, Purchase(team, taken), price=price(taken))
            tell_rating(ctx, team)


def take_special_offers(ctx: Context, match: Match, team: Team) -> None:
    for card, record in played(ctx, match, team, "special_offer"):
        if record.choice:
            wanted = Purchase(team, position := position_called(ctx, team, record.choice))
            if may_buy(ctx, wanted, price := _discounted(ctx, team, position, card.amount)):
                hire(ctx, wanted, price=price)
                continue
            ctx.say(f"{card.name}: {team} cannot hire {record.choice} after all")
        ctx.follow_up(team, SpecialOffer(team.id, card.amount))


@hookimpl
def commands() -> type[Action]:
    return SpecialOffer
