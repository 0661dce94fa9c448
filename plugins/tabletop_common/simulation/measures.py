"""What a simulation reports of any miniature league."""

from collections.abc import Iterator

from commish import Measure, Team, View, hookimpl
from tabletop_common.editions import edition_of
from tabletop_common.injuries import injuries_of


def season_winnings(view: View, team: Team) -> int:
    """What a team's matches have paid it this season, re-rolled dice included."""
    season = view.league.season.number
    ledger = view.league.ledger(team)
    return sum(p.amount for p in ledger if p.season == season and p.why.startswith("winnings"))


@hookimpl
def measures(view: View) -> Iterator[Measure]:
    teams, edition = view.league.teams(), edition_of(view.rules)
    players = [player for team in teams for player in team.players]
    played = sum(view.league.games_played(team, view.league.season) for team in teams)
    winnings = sum(season_winnings(view, team) for team in teams)
    yield Measure("Winnings a team a match", winnings / played if played else None, "money")
    for label, total in (
        ("Skills and increases a team", sum(len(player.advances) for player in players)),
        ("Lasting injuries a team", sum(i.lasting for p in players for i in injuries_of(view, p))),
        (f"{edition.fans_title} a team", sum(team.has(edition.fans) for team in teams)),
    ):
        yield Measure(label, total / len(teams) if teams else None)
