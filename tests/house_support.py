"""Scenes for the tests of the 2001 house rules."""

from datetime import UTC, datetime, timedelta

from cards_support import NO_REF
from commish import Retire, StartMatch, standings
from commish.testing import Sandbox, side
from house_rules_2001.challenges import Issue, ListChallenges
from jaded_support import CALM, EXTRAS
from jaded_support import HUMANS as JADED_HUMANS
from support import HUMANS, adjust

HOUSE = "house_rules_2001"
THIRD, JADED, CARDS = BASES = ("third_edition", "jaded_pbbl", "team_manager_cards")
MINIATURES = (THIRD, JADED)
NOON = datetime(2001, 10, 1, 12, tzinfo=UTC)


def house(base=THIRD, teams="ABCD", off=(), base_options=None, **options):
    """Human teams, with 300,000, 180,000 or $60, according to the base."""
    own = {"starting_rookies": 0} if base == JADED else {}
    config = {HOUSE: options | dict.fromkeys(off, False), base: own | (base_options or {})}
    league = Sandbox.in_memory([base, *([CALM] if base == JADED else []), HOUSE], 0, config)
    for name in teams:
        found(league, name)
    return league


def found(league, name, **keys):
    if league.rules.has(CARDS):
        return league.add_team(name, "Humans", **keys)
    if league.rules.has(JADED):
        return league.add_team(name, "Human", JADED_HUMANS, buy=EXTRAS, **keys)
    return league.add_team(name, "Human", **HUMANS, **keys)


def rating(league, team):
    with league.view() as view:
        return view.team_rating(view.league.team(team)).total


def rate(league, team, points):
    """Every base counts the treasury in a rating."""
    each = 10 if league.rules.has(CARDS) else 10_000
    adjust(league, team, f"treasury={(points - rating(league, team)) * each:+}")
    assert rating(league, team) == points


def play(league, *pairs, **keys):
    """The first of each pair wins 1-0."""
    for home, away in pairs:
        if league.rules.has(CARDS):
            with league.scripted(kickoff=NO_REF):
                league.auto(StartMatch([home, away], **keys))
        outcome = league.finish(side(home, 1), side(away), **keys)
    return outcome


def leave_fit(league, team, fit):
    def rule(ctx):
        for player in ctx.league.team(team).players[fit:]:
            player.rule_out("a test")

    league.apply(rule)


def retire(league, team):
    leave_fit(league, team, 7)
    return league.auto(Retire(team))


def at(league, action, **later):
    return league.do(action, auto=True, now=NOON + timedelta(**later))


def issue(league, team="A", opponent="B"):
    return at(league, Issue(team, opponent)).data["id"]


def statuses(league, **later):
    page = league.show(ListChallenges(), NOON + timedelta(**later))
    return [one["status"] for one in page.data["challenges"]]


def record(league, team):
    """Played, won, lost."""
    with league.view() as view:
        [row] = [row for row in standings(view) if row.team == team]
    return row.played, row.won, row.lost


def cash(league, teams="AB"):
    return [league.team(name).treasury for name in teams]


def fans(league, teams="AB"):
    return [league.team(name).has("fan_factor") for name in teams]
