"""Cards about fans and re-rolls, and the step in which late cards take effect."""

from collections.abc import Iterator

from commish import Context, Match, Purchase, Step, Team, View, buy, hookimpl, may_buy
from tabletop_common import REROLLS, change_fan_factor
from third_edition.cards.deck import Play, played
from third_edition.cards.signings import take_special_offers
from third_edition.cards.staff import SickBay

ONE_OFF, PERMANENT = "one-off", "permanent"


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


def after_the_roll(ctx: Context, match: Match) -> None:
    """The cards that are played after the match take effect."""
    for team in match.teams:
        for card, _ in played(ctx, match, team, "fans_afterwards"):
            change_fan_factor(ctx, team, card.amount, card.name)
        take_special_offers(ctx, match, team)
        team.state(SickBay).staff = dict(match.side(team).state(SickBay).staff)


@hookimpl
def steps() -> Step:
    return Step("post_match", "late_cards", after_the_roll, before="purchases")


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    if played(view, match, match.opponent(team), "ban_fans"):
        yield "Its fans are banned: fan factor 0."
