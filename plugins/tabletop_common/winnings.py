"""Paying the winnings, which each base works out in its own way."""

from commish import Context, Line, Lines, Match, Team, work_out_winnings
from tabletop_common import hooks
from tabletop_common.concessions import concession_of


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
            taker = match.opponent(team) if terms.winnings_to_opponent else None
            take_purse(purses, team, "conceded", taker)
    ctx.call(hooks.divert_winnings, match, purses)
    for team, purse in purses.items():
        ctx.say(f"Winnings: {ctx.working(purse)} for {team}")
        ctx.pay(max(0, purse.total), f"winnings against {match.opponent(team)}", to=team)
