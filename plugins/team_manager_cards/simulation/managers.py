"""The starting deck, and what managers who cannot be asked would do."""

from collections import Counter

from commish import (
    Action,
    Buy,
    Hire,
    Match,
    Purchase,
    Recruit,
    StartMatch,
    Team,
    TeamFile,
    View,
    hookimpl,
    may_buy,
)
from team_manager_cards import calendar, charts
from team_manager_cards.fixtures import objection_to_deck
from team_manager_cards.locker import DOK, REROLLS, WIZARD
from team_manager_cards.options import Date, Options
from team_manager_cards.pre_game import Induce, Wallet
from team_manager_cards.team_lists import Card

RESERVES = 2
KEPT = 100  # for a star, or to replace the dead


@hookimpl
def suggest_roster(view: View, team: Team, roster: TeamFile) -> None:
    cards = view.rules.team_list(team.team_list).positions
    deck = [card.name for card in cards if isinstance(card, Card) for _ in range(card.start)]
    # A league may have made the roster smaller than the deck in the box.
    kept = Counter(deck[: view.options(Options).max_players])
    roster.players = [Recruit(name, count=number) for name, number in kept.items()]


def _induce(view: View, match: Match, team: Team) -> Action | None:
    wallet = match.side(team).state(Wallet)
    if not wallet.cash:
        return None
    unbought = (row for row in view.rows(charts.INDUCEMENTS) if row.key not in wallet.bought)
    rows = [row for row in unbought if 0 < row.cost <= wallet.cash and row.limit]
    best = max(rows, key=lambda row: row.cost, default=None)
    if best is None:
        return None
    return Induce(team.id, best.key, min(best.limit, wallet.cash // best.cost, 99))


def _hire(view: View, team: Team, budget: int, dearest: bool) -> Action | None:
    filled = [player.position for player in team.players]
    positions = view.rules.team_list(team.team_list).positions
    for one in sorted(positions, key=lambda position: position.cost, reverse=dearest):
        vacant = one.cost <= budget and filled.count(one.name) < one.limit
        if vacant and may_buy(view, Purchase(team, one)):
            return Hire(team.id, one.name)
    return None


@hookimpl
def coach_move(view: View, team: Team) -> Action | None:
    if match := view.league.match_of(team):
        return _induce(view, match, team)
    options, spare = view.options(Options), team.treasury - KEPT
    room = len(team.players) < options.max_players
    if len(team.players) < options.min_players:
        return _hire(view, team, team.treasury, dearest=False)
    if room and sum(not player.misses for player in team.players) <= options.players_to_start:
        return _hire(view, team, team.treasury, dearest=False)
    for key, price, most in (
        (DOK, options.dok_price, min(1, options.max_doks)),
        (WIZARD, options.wizard_price, options.max_wizards),
        (REROLLS, options.reroll_price, options.max_rerolls),
        (DOK, options.dok_price, options.max_doks),
    ):
        wanted = price <= spare and team.has(key) < most
        if wanted and may_buy(view, Purchase(team, view.items(team)[key])):
            return Buy(team.id, key)
    if spare > 0 and room and len(team.players) < options.min_players + RESERVES:
        return _hire(view, team, spare, dearest=True)
    return None


@hookimpl
def full_roster(view: View) -> int:
    return view.options(Options).min_players


@hookimpl
def assumptions() -> str:
    return (
        f"A manager replaces lost players first, and keeps ${KEPT} in hand. With the rest he buys a "
        f"Dok, a Wizard, Rerolls and {RESERVES} reserves. He keeps upgrades while he has room, buys "
        "any star that he can, and spends his temporary cash on the dearest inducements. He never "
        "chooses his bench, or swaps an upgrade for one that he has won."
    )


@hookimpl
def commissioner_move(view: View) -> Action | None:
    if view.league.season.phase != "regular":
        return None
    # Without a calendar, the tournaments are spread evenly over the season.
    cups = list(calendar.on_offer(view.rules))
    apart = max(1, len(view.league.schedule(view.league.season.number).rounds) // (len(cups) + 1))
    usual = [
        Date(tournament=one.name, after_games=place * apart) for place, one in enumerate(cups, 1)
    ]
    dates = calendar.to_come(view, calendar.planned(view.rules) or usual)
    if still := calendar.unfinished(view):
        name, waiting = still
    elif dates and calendar.is_due(view, dates[0]):
        name, waiting = dates[0].tournament, calendar.in_season(view)
    else:
        return None
    if len(waiting) < 2:
        return None
    division = calendar.divisions(view, waiting)[0]
    absent = [team.id for team in division if objection_to_deck(view, team)]
    return StartMatch([team.id for team in division], extra={"tournament": name, "absent": absent})
