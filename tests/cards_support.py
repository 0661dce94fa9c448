"""Scenes for the card game's tests."""

from commish.testing import Sandbox, side
from support import adjust
from team_manager_cards.locker import Locker

NO_REF = "blank x"  # the Kickoff result that changes nothing


def cards(*overlays, teams="AB", **options):
    """Humans with $60: #1-4 Linemen, 5-6 Catchers, 7-8 Throwers, 9-11 Blitzers, 12 Ogre."""
    league = Sandbox.in_memory(
        ["team_manager_cards", *overlays], 0, {"team_manager_cards": options}
    )
    for name in teams:
        league.add_team(name, "Humans")
    return league


def kick_off(league, *teams, **options):
    with league.scripted(kickoff=NO_REF):
        return league.start(*(teams or "AB"), **options)


def games(league, *pairs, **keys):
    """The first of each pair wins, on one fan."""
    for winner, loser in pairs:
        league.finish(side(winner, 1), side(loser), **keys)


def cash(league, teams="AB"):
    return [league.team(name).treasury for name in teams]


def locker(league, team="A"):
    return league.team(team).state(Locker)


def mvps(league, team="A"):
    return [player.experience for player in league.team(team).players]


def set_levels(league, levels, team="A"):
    for number, level in levels.items():
        adjust(league, team, f"experience={level * (level + 1) // 2}", player=number)
    league.apply(
        lambda ctx: [
            p.advances.extend(["x"] * levels.get(p.number, 0))
            for p in ctx.league.team(team).players
        ]
    )
