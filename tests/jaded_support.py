"""Scenes for the Jaded tests."""

from contextlib import suppress

from commish.testing import Sandbox, side
from jaded_pbbl import gain_quirk
from jaded_pbbl.events.event import NoEffect, known_events
from jaded_pbbl.market.lots import market_of
from jaded_pbbl.records import talent
from support import ROOT, adjust

CALM = str(ROOT / "tests" / "overlays" / "calm.py")
# #1-2 Blitzers, #3-4 Catchers, #5-11 Linemen: 670,000. With the extras, 180,000 is left.
HUMANS = {"Blitzer": 2, "Catcher": 2, "Lineman": 7}
EXTRAS = {"rerolls": 2, "fan_factor": 5}
# D666 rolls on the Quirk table.
LUCKY, DESPISED = 161, 441


def jaded(*overlays, teams="AB", calm=True, **options):
    rules = ["jaded_pbbl", *([CALM] if calm else []), *overlays]
    league = Sandbox.in_memory(rules, 0, {"jaded_pbbl": {"starting_rookies": 0, **options}})
    for name in teams:
        league.add_team(name, "Human", HUMANS, buy=EXTRAS)
    return league


def make_star(league, team, number, *quirks, eps=6):
    adjust(
        league,
        team,
        f"experience={eps}",
        f"quirks={','.join(quirks or ['Wise Guy'])}",
        player=number,
    )


def make_rookie(league, team, number, potential, eps=0):
    adjust(
        league,
        team,
        f"experience={eps}",
        "rank=0",
        "potential=0",
        f"potential={potential:+}",
        player=number,
    )


def trade(league, team, other, give=(), get=(), **fields):
    things = {"give": list(map(str, give)), "get": list(map(str, get))}
    return league.command("trade make", team=team, other=other, **things, **fields)


def play(league, team="A", other="B", **keys):
    """A draw that changes nobody's money or fans."""
    quiet = {"winnings": 0, "fan_factor_change": 0, "mvp": 11}
    return league.finish(side(team, **quiet | keys), side(other, **quiet))


def names(league, team):
    return [player.name for player in league.team(team).players]


def record(league, team, number):
    return talent(league.team(team).player(number))


def held(player):
    return {quirk.name: quirk.level for quirk in talent(player).quirks}


def quirks(league, team, number):
    return held(league.team(team).player(number))


def give(league, number, quirk, team="A", **script):
    def rule(ctx):
        club = ctx.league.team(team)
        gain_quirk(ctx, club, club.player(number), quirk)

    with league.scripted(True, **script):
        return league.apply(rule).text


def event(league, name, team="A", **script):
    """One Random Event. Every die that it rolls must be scripted."""

    def rule(ctx):
        with suppress(NoEffect):
            known_events(ctx.rules)[name].run(ctx, ctx.league.team(team))

    with league.scripted(True, **script):
        return league.apply(rule).text


def market(league):
    with league.view() as view:
        return market_of(view)


def fans(league, team="A"):
    return league.team(team).has("fan_factor")


def spent(league, team="A"):
    return 180_000 - league.team(team).treasury


def numbers(league, team="A"):
    return [player.number for player in league.team(team).players]
