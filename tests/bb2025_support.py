"""Leagues and reports for the tests of the current edition."""

from commish import TeamFile
from commish.teams.adoption import AdoptTeams
from commish.testing import Sandbox, side
from support import shown

LINEMEN = {"Human Lineman": 11}
DEAD, HURT = {"injury": "dead"}, {"injury": "seriously hurt"}


def bb2025(*overlays, teams="AB", config=None, **options):
    """Teams of eleven Human Linemen, worth 550,000, with one Dedicated Fan and no gold."""
    league = Sandbox.in_memory(["bb2025", *overlays], 0, {"bb2025": options, **(config or {})})
    for name in teams:
        adopt(league, name)
    return league


def team_file(name, team_list="Human", players=None, **keys):
    """`players` is how many there are of each position, or the entries of a file."""
    players = players or LINEMEN
    if isinstance(players, dict):
        players = [{"position": position, "count": n} for position, n in players.items()]
    file = {"name": name, "coach": f"Coach {name}", "list": team_list, "players": players}
    return TeamFile.parse(file | keys)


def adopt(league, name, team_list="Human", players=None, **keys):
    return league.auto(AdoptTeams([team_file(name, team_list, players, **keys)]))


def led_by(position="Human Lineman", filler="Human Lineman", count=10, **keys):
    """The entries of a roster whose #1 is of interest."""
    return [{"position": position, **keys}, {"position": filler, "count": count}]


def play(league, home=None, away=None, score=(1, 0), a=None, b=None, teams="AB", **keys):
    """`home` and `away` are players' lines, and `a` and `b` the teams' keys. #11 is MVP."""
    sides = zip(teams, score, (home, away), (a or {}, b or {}), strict=True)
    parts = []
    for name, goals, lines, own in sides:
        mvp = (
            {} if own.get("conceded") or "nominees" in own or keys.get("friendly") else {"mvp": 11}
        )
        parts.append(side(name, goals, lines, **(mvp | own)))
    return league.finish(*parts, **keys)


def player(league, number, team="A"):
    return next(one for one in shown(league, team)["players"] if one["number"] == number)


def numbers(league, team="A"):
    return [one.number for one in league.team(team).players]


def paid(league, team, why):
    with league.view() as view:
        ledger = view.league.ledger(view.league.team(team))
    return sum(payment.amount for payment in ledger if why in payment.why)


def fans(league, team="A"):
    return league.team(team).has("dedicated_fans")
