"""A lent player stays his own club's, however the loan ends."""

import pytest

from commish import Buy, Dismiss, Hire, Retire
from commish.testing import broken_invariants, side
from jaded_support import (
    event,
    fans,
    give,
    jaded,
    make_star,
    names,
    play,
    quirks,
    spent,
    trade,
)
from support import adjust, refused


def lent_out(league, team="A"):
    with league.view() as view:
        return [player.name for player in view.lent_out(view.league.team(team))]


def test_a_lent_player_keeps_his_place_at_home(league):
    league.add_team("T", "Human", {"Thrower": 2, "Lineman": 14})
    trade(league, "T", "B", [1], matches=3)
    assert lent_out(league, "T") == ["Thrower 1"]
    adjust(league, "T", "treasury=50k")
    with refused("roster_full"):
        league.auto(Hire("T", "Lineman"))
    assert broken_invariants(league) == []


@pytest.mark.parametrize("first", ["T", "A"])
def test_a_swap_of_loans_leaves_room_for_the_homecoming(league, first):
    league.add_team("T", "Human", {"Thrower": 1, "Lineman": 15})
    with refused("roster_full"):
        trade(league, first, "A" if first == "T" else "T", [5], [5], matches=1)


def test_a_borrowed_star_cannot_retrain_to_a_position_that_is_full_at_home(league):
    league.add_team("T", "Human", {"Thrower": 2, "Lineman": 9})
    make_star(league, "T", 3)
    trade(league, "T", "B", [3], matches=1)
    give(league, 12, "Versatile", "B", position=5, versatile=4)
    assert league.team("B").player(12).position == "Lineman"


def test_what_a_retiring_team_lent_comes_home_first(league):
    league.auto(Buy("A", "cheerleader"))
    trade(league, "A", "B", [1, 2, 3, 4, "cheerleader", "100k"], matches=9)
    adjust(league, "B", "treasury=30k", "bank=50k")
    league.auto(Retire("A"))
    borrower = league.team("B")
    assert (len(borrower.players), len(league.team("A").players)) == (11, 11)
    assert (borrower.has("cheerleaders"), borrower.treasury, borrower.debt) == (0, 0, 20_000)
    assert broken_invariants(league) == []


def test_a_lender_does_not_retire_in_the_middle_of_the_borrowers_match():
    league = jaded(teams="ABC")
    trade(league, "A", "B", [1], matches=9)
    league.start("B", "C")
    with refused("on_loan"):
        league.auto(Retire("A"))


def test_a_retiring_borrower_repays_out_of_its_bank(league):
    trade(league, "A", "B", [1, "100k"], matches=9)
    adjust(league, "B", "treasury=0", "bank=100k")
    league.auto(Retire("B"))
    assert (spent(league), len(league.team("A").players)) == (0, 11)


def test_a_star_who_walks_out_on_loan_leaves_his_own_club(league):
    make_star(league, "A", 1, "Disillusioned", "Lucky")
    trade(league, "A", "B", [1], matches=1)
    # 4, +2 as its most experienced Star and +1 as he began there, costs a point.
    give(league, 12, "Disillusioned", "B", contract_dispute=6, losing_a_star=4, free_agent=1)
    assert (fans(league), fans(league, "B"), lent_out(league)) == (4, 5, [])
    with refused("may_not_bid"):
        league.command("agents bid", lot=1, team="A", amount="90k")
    league.command("agents bid", lot=1, team="B", amount="90k")
    league.command("agents close", who="1")
    play(league)
    assert (len(league.team("A").players), len(league.team("B").players)) == (10, 12)


def test_a_veteran_who_retires_on_loan_coaches_his_own_club(league):
    adjust(league, "A", "experience=51", "rank=4", player=1)
    trade(league, "A", "B", [1], matches=1)
    event(league, "Veteran Pro Contemplates Retirement", "B", event=5, keep_as_coach="yes")
    assert [league.team(name).has("assistant_coaches") for name in "AB"] == [1, 0]


def test_a_player_who_dies_on_loan_frees_his_place(league):
    trade(league, "A", "B", [1], matches=2)
    league.finish(side("A"), side("B", players={12: {"injury": "dead"}}))
    assert lent_out(league) == [] and broken_invariants(league) == []
    assert league.command("trade list").blocks == ["Nobody is for sale, and nothing is on loan."]


def test_one_whom_another_rule_drives_off_goes_home(league):
    trade(league, "A", "B", [1], matches=2)

    def rule(ctx):
        ctx.release(borrower := ctx.league.team("B"), borrower.player(12), "ran off")

    league.apply(rule)
    assert "Blitzer 1" in names(league, "A") and lent_out(league) == []


def test_lending_everybody_is_no_way_out_of_a_bankruptcy():
    league = jaded(max_players=30)
    trade(league, "A", "B", range(5, 12), matches=9)
    league.add_team("C", "Human", {"Lineman": 11})
    trade(league, "A", "C", range(1, 5), matches=9)
    adjust(league, "A", "treasury=0")
    event(league, "Bankruptcy", event=5)
    assert len(league.team("A").players) + len(lent_out(league)) == 10


def test_lent_staff_keep_their_place_and_come_home_even_if_dismissed(league):
    league.auto(Buy("A", "apothecary"))
    trade(league, "A", "B", ["apothecary"], matches=1)
    with refused("item_limit"):
        league.auto(Buy("A", "apothecary"))
    league.auto(Dismiss("B", "apothecary"))
    play(league)
    assert [league.team(name).has("apothecary") for name in "AB"] == [1, 0]


def test_a_foreigner_costs_the_same_on_loan_and_counts_while_he_is_away():
    league = jaded(multi_race=True, foreigners_upset_fans=True, foreigner_reroll_surcharge=10_000)
    league.add_team("D", "Dwarf", {"Blocker": 11})
    with league.scripted(foreigner_and_fans=[1, 4]):
        trade(league, "D", "A", [1])
        trade(league, "A", "B", [12], matches=1)
    league.auto(Buy("A", "reroll"))
    assert (fans(league, "B"), spent(league)) == (4, 110_000)


@pytest.mark.parametrize("who_is_lent", ["the hated", "the hater"])
def test_hatred_follows_a_loan(who_is_lent):
    league = jaded(teams="ABC")
    make_star(league, "A", 1)
    make_star(league, "B", 1)
    give(league, 1, "Hatred", hatred=4)
    if who_is_lent == "the hated":
        trade(league, "B", "A", [1], matches=1)
        assert "Disillusioned" in quirks(league, "A", 1)
    else:
        trade(league, "A", "C", [1], matches=1)
        trade(league, "B", "A", [1])
        assert "Disillusioned" in quirks(league, "C", 12)
