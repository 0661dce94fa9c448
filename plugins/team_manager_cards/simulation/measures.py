"""What a simulation reports of a card-game season."""

from collections.abc import Iterator

from commish import Measure, View, hookimpl
from team_manager_cards.locker import Locker
from team_manager_cards.team_lists import STAR


@hookimpl
def measures(view: View) -> Iterator[Measure]:
    teams, season = view.league.teams(), view.league.season.number
    players = [player for team in teams for player in team.players]
    lockers = [team.state(Locker) for team in teams]
    games = sum(len(view.league.results(season, team)) for team in teams)
    earnings = sum(
        payment.amount
        for team in teams
        for payment in view.league.ledger(team)
        if payment.season == season and payment.why.startswith("earnings")
    )
    yield Measure("Earnings a team a game", earnings / games if games else None, "money")
    for label, total in (
        ("Levels a team", sum(len(player.advances) for player in players)),
        ("Star Players a team", sum(STAR in player.tags for player in players)),
        ("Upgrades a team", sum(len(one.team_upgrades + one.staff_upgrades) for one in lockers)),
    ):
        yield Measure(label, total / len(teams) if teams else None)
