"""The loser buys the drinks: up to 10,000 of its winnings go to the winner."""

from commish import Lines, Match, Plugin, Team, hookimpl
from tabletop_common import take_purse

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["winnings_lost", "winnings_taken"])
def divert_winnings(match: Match, purses: dict[Team, Lines]) -> None:
    if winner := match.winner:
        loser = match.opponent(winner)
        if (bill := min(10_000, purses[loser].total)) > 0:
            take_purse(purses, loser, "the drinks", winner, bill)
