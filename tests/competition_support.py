"""Scenes for the tests of competitions."""

from commish import AddTeams, TeamFile, fixtures
from commish.testing import Sandbox, side
from support import HUMANS


def club(teams="ABCD", *overlays, **config):
    """Human teams with one-letter names and 300,000 each."""
    league = Sandbox.in_memory(["third_edition", *overlays], 0, config)
    join(league, *teams)
    return league


def join(league, *names):
    players = [{"position": "Lineman", "count": 11}]
    keys = {"list": "Human", "players": players, "buy": HUMANS["buy"]}
    files = [TeamFile.parse({"name": name, "coach": f"Coach {name}", **keys}) for name in names]
    league.auto(AddTeams(files))


def divide(league, **divisions):
    for name, teams in divisions.items():
        league.command("division set", name=name, teams=list(teams))


def new(league, format, teams="", name="Cup", **fields):
    return league.command("competition new", name=name, format=format, teams=list(teams), **fields)


def play(league, pair, scored=1, conceded=0, **keys):
    """It brings no winnings, so that prizes show."""
    home, away = side(pair[0], scored, winnings=0), side(pair[1], conceded, winnings=0)
    return league.finish(home, away, **keys)


def win(league, *pairs, competition=None):
    """The first of each pair wins, by the quickest route."""
    for winner, loser in pairs:
        done = league.command("match forfeit", team=loser, opponent=winner, competition=competition)
    return done


def rows(league, competition=None, **fields):
    return league.command("fixtures", competition=competition, **fields).data


def pair(row):
    return "".join(name or "?" for name in row["teams"])


def drawn(league, competition=None, **fields):
    return [(row["round"], pair(row)) for row in rows(league, competition, **fields)]


def to_play(league, competition=None):
    with league.view() as view:
        found = fixtures(view, competition=competition)
        return [[view.league.names[id] for id in one.teams] for one in found if one.open]


def play_out(league, competition="League"):
    """All that is drawn or follows from it. The earlier letter always wins."""
    while pairs := to_play(league, competition):
        win(league, sorted(pairs[0]), competition=competition)


def order(league, competition=None, season=None):
    return "".join(row.team for row in league.standings(season, competition))


def points(league, competition=None):
    return {row.team: row.points for row in league.standings(None, competition)}


def champion(league, competition="League", season=None):
    listed = league.command("competition list", season=season).data
    return next(row["champion"] for row in listed if row["name"] == competition)


def gained(league, teams):
    return [league.team(name).treasury - 300_000 for name in teams]


def divisions(league):
    return {
        row["name"]: "".join(sorted(row["teams"])) for row in league.command("division list").data
    }
