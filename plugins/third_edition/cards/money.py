"""Cards about money. Most are only noted when played, and act in the winnings step."""

from collections.abc import Iterator

import tabletop_common as tabletop
from commish import Context, Line, Lines, Match, Team, View, hookimpl
from third_edition.deck import Play, played, played_by_either, roll_for
from third_edition.giving_up import gains_nothing
from third_edition.winnings import Crowd, rolled_by_coach

FANS_PER_SHARE = 10_000


def at_the_winnings(play: Play) -> None:
    if not play.afterwards:
        play.say("it takes effect when the match is finished")


def donation(play: Play) -> None:
    teams = {team.name: team for team in (play.opponent, play.team)}
    play.record.choice = teams[play.choose("which team gives its winnings away?", list(teams))].id


def strike(play: Play) -> None:
    (roll, told), victim = play.roll(), play.opponent
    demand = roll * play.card.amount
    # A report that overspends is read to its end before it is refused, with the treasury below 0.
    paid = min(demand, max(0, victim.treasury))
    play.ctx.pay(paid, play.card.name, by=victim)
    money = play.ctx.money
    play.say(f"{told}, the players of {victim} want {money(demand)} and get {money(paid)}")


@hookimpl(codes=["windfall", "merchandising", "gate_share"])
def winnings(ctx: Context, match: Match, team: Team) -> Iterator[Line]:
    if rolled_by_coach(match, team) is not None:
        return  # his figure has his own cards in it
    for card, record in played(ctx, match, team, "windfall"):
        roll, told = roll_for(ctx, team, card, record.roll)
        yield Line(f"{card.name} ({told})", roll * card.amount, "windfall")
    for card, _ in played(ctx, match, team, "merchandising"):
        banned = played(ctx, match, match.opponent(team), "ban_fans")
        fans = 0 if banned else team.has(tabletop.FAN_FACTOR)
        yield Line(card.name, fans * card.amount, "merchandising")
    for card, _ in played(ctx, match, team, "gate_share"):
        yield Line(card.name, match.state(Crowd).gate // FANS_PER_SHARE * card.amount, "gate_share")


@hookimpl
def divert_winnings(ctx: Context, match: Match, purses: dict[Team, Lines]) -> None:
    # Both thefts are of what was won, so two thieves swap purses.
    won = {team: max(0, purse.total) for team, purse in purses.items()}
    for team in match.teams:
        victim = match.opponent(team)
        for card, _ in played(ctx, match, team, "steal_winnings")[:1]:
            if gains_nothing(ctx, match, team):
                ctx.say(f"{card.name}: {team} conceded, so they take nothing")
            elif not tabletop.may_pass_between(ctx, victim, team, won[victim]):
                ctx.say(f"{card.name}: nothing may pass between the teams of {team.coach}")
            else:
                tabletop.take_purse(purses, victim, card.name, team, won[victim])
    for team in match.teams:
        victim = match.opponent(team)
        for card, record in played(ctx, match, team, "donation"):
            giver = ctx.league.team(record.choice or victim.id)
            if gains_nothing(ctx, match, giver):
                ctx.say(f"{card.name}: {giver} conceded, so they have nothing to give")
                continue
            tabletop.take_purse(purses, giver, card.name)
            tabletop.change_fan_factor(ctx, giver, card.amount, card.name)
        for card, _ in played(ctx, match, team, "bankruptcy"):
            tabletop.take_purse(purses, victim, card.name)
            cash = ctx.money(victim.treasury)
            ctx.say(f"{card.name}: {victim} lose the {cash} in their treasury")
            ctx.pay(victim.treasury, card.name, by=victim)


@hookimpl(codes=["big_match"])
def fan_factor_modifier(view: View, match: Match) -> Line | None:
    card = played_by_either(view, match, "big_match")
    return Line(card.name, card.amount, "big_match") if card else None
