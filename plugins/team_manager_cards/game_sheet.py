"""The sheet that managers take to the table."""

from collections.abc import Iterator

from commish import Match, Team, View, count, hookimpl, listed
from team_manager_cards import charts
from team_manager_cards.calendar import TOURNAMENT, Absentees
from team_manager_cards.kickoff import Notices
from team_manager_cards.locker import DOK, WIZARD, carried_cards
from team_manager_cards.options import Options
from team_manager_cards.pre_game import Wallet


def _layout(match: Match) -> Iterator[str]:
    managers = len(match.sides)
    for number in range(1, 6):
        if number == 5 and match.stage == TOURNAMENT:
            extra, card = 0, f", and the {match.round} card"
        elif number % 2:
            extra, card = 1, ""
        else:
            extra, card = 0, ", and a Headline"
        if managers == 2:
            kept = f"of which the first {2 + extra} committed to are kept"
            yield f"Round {number}: {4 + extra} highlights, {kept}{card}"
        else:
            yield f"Round {number}: {managers + extra} highlights{card}"


@hookimpl
def match_notes(view: View, match: Match) -> Iterator[str]:
    yield from match.state(Notices).lines
    yield from _layout(match)
    if len(match.sides) > 2:
        yield "For each manager who forfeits along the way, lay out one highlight fewer."
    if absent := match.state(Absentees).teams:
        yield f"Absent: {listed(view.league.names[id] for id in absent)}"
    if view.options(Options).halve_underhanded_dealings:
        yield "Underhanded Dealings gives half as many fans as it says."


@hookimpl
def side_notes(view: View, match: Match, team: Team) -> Iterator[str]:
    side = match.side(team)
    wallet = side.state(Wallet)
    unspent = f"; {view.money(wallet.cash)} unspent (`match induce`)" if wallet.cash else ""
    yield f"Team Value {view.money(wallet.value)}{unspent}"
    yield from carried_cards(team)
    for row in view.rows(charts.INDUCEMENTS):
        if row.key not in (WIZARD, DOK) and row.key in wallet.bought:
            yield f"Induced: draw {count(wallet.bought[row.key], row.name)} and keep {wallet.kept(row.key)}"
    if match.has(team, WIZARD):
        yield "Wizard: a burst downs his target, a blank one of your own, and an X ends his game."
    yield from side.state(Notices).lines
