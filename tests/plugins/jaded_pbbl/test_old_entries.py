"""An entry of an earlier release runs again as it did then. The figures are those of 0.2.0."""

import pytest

from commish import Buy, Dismiss, Fire
from commish.engine.rules import composition_of
from jaded_pbbl.records import Club, club_mates, talent
from jaded_support import (
    event,
    give,
    jaded,
    make_star,
    market,
    names,
    play,
    quirks,
    spent,
    trade,
)
from support import adjust


def as_in_0_2(**options):
    league = jaded(teams="ABC", **options)
    composition_of(league.rules).release = "0.2.0"
    return league


@pytest.fixture
def league():
    return as_in_0_2()


def test_dismissed_staff_did_not_come_home(league):
    league.auto(Buy("A", "apothecary"))
    trade(league, "A", "B", ["apothecary"], matches=1)
    league.auto(Dismiss("B", "apothecary"))
    play(league)
    assert [league.team(name).has("apothecary") for name in "AB"] == [0, 0]


def test_a_speciality_stayed_on_the_clubs_list():
    league = as_in_0_2(specialist_coaches=True)
    make_star(league, "A", 1, eps=101)
    with league.scripted(retirement=6):
        league.auto(Fire("A", 1, extra={"as_coach": True}))
    trade(league, "A", "B", ["coach"], matches=1)
    play(league)
    league.auto(Dismiss("A", "coach"))
    league.auto(Buy("A", "coach"))
    assert league.team("A").state(Club).specialists == ["Blitzer 1 (Blitzer)"]


def test_a_loan_ran_on_under_one_coach(league):
    trade(league, "A", "B", [1], matches=9)
    adjust(league, "B", "coach=Coach of A")
    league.start("B", "C")
    assert "Blitzer 1" in names(league, "B")


def test_a_bankruptcy_recalled_nobody():
    league = as_in_0_2(max_players=30)
    trade(league, "A", "B", range(5, 12), matches=9)
    league.add_team("D", "Human", {"Lineman": 11})
    trade(league, "A", "D", range(1, 5), matches=9)
    adjust(league, "A", "treasury=0")
    event(league, "Bankruptcy", event=5)
    assert [len(league.team(name).players) for name in "ABD"] == [0, 18, 15]


def test_a_lent_foreigner_cost_nothing_at_home():
    league = as_in_0_2(multi_race=True, foreigner_reroll_surcharge=10_000)
    league.add_team("D", "Dwarf", {"Blocker": 11})
    trade(league, "D", "A", [1])
    trade(league, "A", "B", [12], matches=1)
    league.auto(Buy("A", "reroll"))
    assert spent(league) == 100_000


def test_a_lent_star_did_not_mind_who_joined_his_own_club(league):
    make_star(league, "A", 1)
    make_star(league, "B", 1)
    give(league, 1, "Hatred", hatred=4)
    trade(league, "A", "C", [1], matches=1)
    trade(league, "B", "A", [1])
    assert "Disillusioned" not in quirks(league, "C", 12)


def test_a_borrowed_star_retrained_and_learnt_with_no_thought_of_home(league):
    league.add_team("T", "Human", {"Thrower": 2, "Lineman": 9})
    make_star(league, "T", 3)
    trade(league, "T", "B", [3], matches=1)
    give(league, 12, "Versatile", "B", position=5)
    assert league.team("B").player(12).position == "Thrower"
    with league.view() as view:
        borrower = view.league.team("B")
        assert list(club_mates(view, borrower, borrower.player(12))) == [borrower]


def test_a_thwarted_star_who_left_had_not_moved_by_an_event(league):
    make_star(league, "A", 1, "Disillusioned", "Lucky")
    script = {"event": 4, "contract_dispute": 6, "losing_a_star": 1}
    event(league, "Itchy Feet", invite_bids="no", **script)
    assert not talent(market(league).freebooters[0]).moved_by_event


def test_a_report_brought_an_overfull_bank_down_to_the_limit(league):
    adjust(league, "A", "bank=150k")
    play(league, bank="120k")
    assert league.team("A").state(Club).bank == 100_000
