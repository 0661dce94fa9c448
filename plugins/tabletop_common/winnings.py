"""Paying the winnings, which each base works out in its own way."""

from commish import Context, Line, Lines, Match, Team, Trade, View, work_out_winnings
from tabletop_common import hooks
from tabletop_common.concessions import concession_of


def may_pass_between(view: View, giver: Team, taker: Team, cash: int = 0) -> bool:
    """What passes between one coach's teams is as good as agreed, so the bans on deals apply."""
    if not giver.shares_coach(taker) or view.rules.predate("0.3.0"):
        return True
    return not view.objections_to_trade(Trade((giver, taker), ([], []), (cash, 0)))


def take_purse(
    purses: dict[Team, Lines],
    loser: Team,
    why: str,
    taker: Team | None = None,
    amount: int | None = None,
) -> None:
    """A team loses its winnings, or so much of them, perhaps to the other."""
    amount = max(0, purses[loser].total) if amount is None else amount
    purses[loser].add(Line(f"lost ({why})", -amount, "winnings_lost"))
    if taker:
        purses[taker].add(Line(f"from {loser} ({why})", amount, "winnings_taken"))


def pay_winnings(ctx: Context, match: Match) -> None:
    """Each team's winnings are worked out and paid."""
    purses = {team: work_out_winnings(ctx, match, team) for team in match.teams}
    for purse in purses.values():
        purse.editor = ctx.plugin
    for team in match.teams:
        if terms := concession_of(ctx, match, team):
            winner, won = match.opponent(team), max(0, purses[team].total)
            passes = terms.winnings_to_opponent and may_pass_between(ctx, team, winner, won)
            take_purse(purses, team, "conceded", winner if passes else None)
    ctx.call(hooks.divert_winnings, match, purses)
    for team, purse in purses.items():
        ctx.say(f"Winnings: {ctx.working(purse)} for {team}")
        ctx.pay(max(0, purse.total), f"winnings against {match.opponent(team)}", to=team)
