"""Corrections where the rules bring in men of their own: journeymen, rookies and cards."""

from datetime import date, timedelta

import pytest

from commish.testing import Sandbox, broken_invariants, side
from support import refused

DEAD = {"injury": "dead"}


def league_of(base, **team):
    league = Sandbox.in_memory([base])
    for name in "ABCD":
        league.add_team(name, **team)
    return league


@pytest.fixture
def jaded():
    return league_of("jaded_pbbl", team_list="Human", players={"Lineman": 11})


def amend_line(league, number, figures, **how):
    report = league.report(1)
    report.teams[0].line(number).extra = dict(figures)
    return league.amend(match=1, report=report, auto=True, **how)


def still_reproduces(league):
    return league.amend(match=1, auto=True).data["changes"] == broken_invariants(league) == []


@pytest.mark.parametrize(("was", "now"), [({}, DEAD), (DEAD, {})], ids=["killed", "revived"])
def test_an_award_does_not_pass_between_a_player_and_the_journeyman_in_his_shirt(jaded, was, now):
    def mvps():
        with jaded.view() as view:
            lineup = view.league.match(2).sides[0].lineup
        return [id for id, one in lineup.items() if one.tallies.get("mvps")]

    jaded.finish(side("A", 1, {2: was}, mvp=9), side("B"))
    jaded.finish(side("A", 1, mvp=2), side("C"))
    before = mvps()
    with refused("no_longer_holds", "later_entries"):
        amend_line(jaded, 2, now)
    amend_line(jaded, 2, now, keep_all=True)
    assert mvps() == before != [] and still_reproduces(jaded)


@pytest.mark.parametrize("started", [False, True])
def test_a_journeyman_who_was_signed_stays_the_man_he_was(jaded, started):
    jaded.finish(side("A", 1, {5: DEAD, 6: DEAD}), side("B"))
    if started:
        jaded.start("A", "C")
    jaded.finish(side("A", 1, {6: {"touchdowns": 1}}, keep=[6]), side("C"))
    jaded.finish(side("A", 1, {6: {"touchdowns": 1}}), side("D"))
    signed = jaded.team("A").player(6).id
    amend_line(jaded, 5, {}, keep_all=True)
    assert jaded.team("A").player(signed).career["touchdowns"] == 2 and still_reproduces(jaded)


def test_a_bid_names_the_same_rookie_when_an_earlier_match_is_voided(jaded):
    for one, other in ("AB", "CD", "AC", "BD"):
        jaded.finish(side(one, 1), side(other))
    jaded.command("auction open")
    lots = jaded.command("auction show").data
    jaded.void(match=1, auto=True)
    assert jaded.command("auction show").data == lots != []


@pytest.mark.parametrize("keys", [{"mvps": [2], "team_upgrades": 2, "stars": 1}, {"cut": 2}])
def test_a_game_of_cards_that_names_a_dead_man_only_in_a_key_is_kept(keys):
    league = league_of("team_manager_cards")
    league.finish(side("A", 1), side("B"))
    league.finish(side("A", 9, **keys), side("C"))
    amend_line(league, 2, DEAD, keep_all=True)
    assert league.standings()[0].played == 2 and still_reproduces(league)


def test_an_improvement_that_came_sooner_outlasts_the_match_that_it_once_came_in(league):
    for day in (10, 15, 20, 12):  # 5 points each: one improvement at 6, and another at 11
        league.finish(side("A", 1, mvp=9), side("B"), played=f"2001-10-{day}")
    taken = league.team("A").player(9).advances[:2]
    league.void(match=3, auto=True, keep_all=True)
    assert league.team("A").player(9).advances == taken and still_reproduces(league)


def test_a_late_report_goes_in_before_a_match_that_is_under_way(league):
    league.add_team("C")
    league.start("A", "C")
    league.finish(side("A", 1), side("B"), played=str(date.today() - timedelta(5)))
    with league.view() as view:
        assert [one.id for one in view.league.started_matches()] == [1]
    assert league.standings()[0].points == 3


def test_a_new_date_that_would_reorder_matches_is_refused_with_advice(league):
    for day in (10, 20):
        league.finish(side("A"), side("B"), played=f"2001-10-{day}")
    report = league.report(2)
    report.played = date(2001, 10, 5)
    with refused("out_of_order"):
        league.amend(match=2, report=report)
