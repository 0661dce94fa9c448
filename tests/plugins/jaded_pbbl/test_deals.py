"""Trades, and all else that passes between two teams."""

import pytest

from commish import Buy, Dismiss, Fire, Retire
from commish.testing import Sandbox, broken_invariants, side
from jaded_support import (
    CALM,
    EXTRAS,
    HUMANS,
    event,
    fans,
    jaded,
    make_star,
    market,
    play,
    quirks,
    spent,
    trade,
)
from support import adjust, refused, shown

LISTENER = """
from commish import Objection, hookimpl

@hookimpl
def check_trade(trade):
    if trade.players[0] and trade.cash[1] < 100_000:
        yield Objection("cheap", "Too cheap.")

@hookimpl
def free_agent_signed(ctx, team, player, old_team, price):
    ctx.say(f"{old_team} hear that {team} paid {price}")
"""


def sulks(league, team, number):
    return "Disillusioned" in quirks(league, team, number)


@pytest.mark.parametrize("teams", ["AB", "BA"])
def test_in_a_swap_of_stars_both_leave_before_either_arrives(league, teams):
    for team in "AB":
        make_star(league, team, 1, "Lucky", eps=20)
        make_star(league, team, 2, "Lucky", "Disillusioned")
    # Each team-mate is cured by the departure from his position, and unsettled again by the arrival.
    # Each leaver is his club's best: 3, +1 level, +2, +1 for beginning there is 7.
    with league.scripted(True, losing_a_star=[3, 3], signing_a_star=[1, 1], unsettled=[4, 4]):
        trade(league, *teams, [1], [1])
    assert [(sulks(league, team, 2), fans(league, team)) for team in "AB"] == [(True, 4)] * 2


@pytest.mark.parametrize("numbers", [[1, 3], [3, 1]])
def test_of_two_stars_sold_together_only_one_was_the_most_experienced(league, numbers):
    make_star(league, "A", 1, eps=10)
    make_star(league, "A", 3, eps=8)
    with league.scripted(True, losing_a_star=[4, 4], signing_a_star=[2, 2], unsettled=1):
        trade(league, "A", "B", numbers)
    assert fans(league) == 4


@pytest.mark.parametrize("flip", [False, True])
def test_cash_both_ways_needs_only_the_balance(league, flip):
    adjust(league, "A", "treasury=0")
    trade(league, *(("B", "A", ["90k"], ["50k"]) if flip else ("A", "B", ["50k"], ["90k"])))
    assert league.team("A").treasury == 40_000


@pytest.mark.parametrize(
    ("name", "buyer", "stays_unhappy"),
    [
        ("Itchy Feet", "C", False),
        ("Star Player Tapped Up", "B", False),
        ("Star Player Tapped Up", "C", True),
    ],
)
def test_a_star_whom_an_event_moved_settles_on_three(name, buyer, stays_unhappy):
    league = jaded(teams="ABC")
    make_star(league, "A", 1, "Lucky", "Disillusioned")
    adjust(league, "B", "fan_factor=6")
    event(league, name)
    with league.scripted(settling_in=3):
        trade(league, "A", buyer, [1], ["90k"])
    assert (sulks(league, buyer, 12), market(league).listings) == (stays_unhappy, [])


def test_so_does_one_who_is_released_while_he_waits_for_bids(league):
    make_star(league, "A", 1, "Lucky", "Disillusioned")
    event(league, "Itchy Feet")
    with league.scripted(free_agent=1, settling_in=3):
        league.command("star release", team="A", number=1)
        league.command("agents bid", lot=1, team="B", amount="90k")
        league.command("agents close", who="1")
    assert not sulks(league, "B", 12)


@pytest.mark.parametrize(("bank", "banked", "debt"), [(100_000, 50_000, 0), (20_000, 0, 30_000)])
def test_damages_come_out_of_the_bank_and_the_rest_is_owed(league, bank, banked, debt):
    make_star(league, "A", 1)
    adjust(league, "B", "fan_factor=50", "treasury=10k", f"bank={bank}")
    event(league, "Star Player Tapped Up", sue="yes", event=5, damages=6)
    assert (spent(league), league.team("B").treasury, league.team("B").debt) == (-60_000, 0, debt)
    assert f"Bank {banked:,}" in shown(league, "B")["notes"]


def test_costs_and_fines_are_owed_too(league):
    make_star(league, "A", 1)
    adjust(league, "A", "treasury=0")
    event(league, "Star Player Tapped Up", sue="yes", event=1, damages=6)
    league.command("auction penalise", team="A", fine="10k")
    assert league.team("A").debt == 40_000


def one_coach(league):
    adjust(league, "B", "coach=COACH of a")


def test_a_coachs_teams_do_not_trade_or_tap_each_other_up(league):
    one_coach(league)
    with refused("same_coach"):
        trade(league, "A", "B", ["10k"])
    with refused("same_coach"):
        trade(league, "A", "A", [1])
    make_star(league, "A", 1)
    adjust(league, "B", "fan_factor=6")
    assert event(league, "Star Player Tapped Up") == ""
    event(league, "Itchy Feet")
    with refused("same_coach"):
        league.command("trade offer", team="A", number=1, buyer="B")


def test_a_running_loan_ends_once_one_coach_has_both_teams():
    league = jaded(teams="ABC")
    trade(league, "A", "B", [1, "10k"], matches=9)
    one_coach(league)
    [broken] = broken_invariants(league)
    assert "under one coach" in broken
    league.start("B", "C")
    assert (len(league.team("B").players), spent(league), broken_invariants(league)) == (11, 0, [])


@pytest.mark.parametrize("bid_first", [False, True])
def test_a_released_star_does_not_pass_to_the_coachs_other_team(league, bid_first):
    make_star(league, "A", 1)
    with league.scripted(free_agent=1):
        league.command("star release", team="A", number=1)
    if bid_first:
        league.command("agents bid", lot=1, team="B", amount="90k")
        one_coach(league)
        league.command("agents close", who="1")
    else:
        one_coach(league)
        with refused("same_coach"):
            league.command("agents bid", lot=1, team="B", amount="90k")
    assert (len(league.team("B").players), len(market(league).free_agents)) == (11, 1)


def test_nor_does_he_settle_there_as_a_freebooter():
    league = jaded(teams="ABC")
    make_star(league, "A", 1, "Mercenary")
    with league.scripted(free_agent=6):
        league.command("star release", team="A", number=1)
    one_coach(league)
    league.start("B", "C")
    league.command("match induce", team="B", what="Blitzer 1")
    with league.scripted(settling_down=6, settle=[]):
        assert "may not sign him" in league.finish(side("B", 1, mvp=1), side("C")).text


def test_a_refused_rookie_is_barred_however_the_coach_is_spelt():
    league = jaded(starting_rookies=1, first_auction_rolls=0)
    one_coach(league)
    league.command("auction open")
    with refused("may_not_bid"):
        league.command("auction bid", lot=1, team="B", amount="150k")
    league.command("coach rename", old="Coach of A", new="Somebody Else")
    with refused("may_not_bid"):
        league.command("auction bid", lot=1, team="B", amount="150k")


def test_an_overlays_terms_of_sale_bind_a_free_agent_and_it_is_told(tmp_path):
    (tmp_path / "listener.py").write_text(LISTENER)
    config = {"jaded_pbbl": {"starting_rookies": 0}}
    league = Sandbox.in_memory(["jaded_pbbl", CALM, str(tmp_path / "listener.py")], 0, config)
    for name in "AB":
        league.add_team(name, "Human", HUMANS, buy=EXTRAS)
    make_star(league, "A", 1)
    with league.scripted(retirement=1, free_agent=1):
        league.auto(Fire("A", 1))
    with refused("cheap"):
        league.command("agents bid", lot=1, team="B", amount="90k")
    league.command("agents bid", lot=1, team="B", amount="100k")
    assert "A hear that B paid 100000" in league.command("agents close", who="1").text


@pytest.fixture
def specialist():
    league = jaded(specialist_coaches=True)
    make_star(league, "A", 1, eps=51)
    with league.scripted(retirement=6):
        league.auto(Fire("A", 1, extra={"as_coach": True}))
    return league


def has_specialist(league):
    return [any("Blitzer 1 (Blitzer)" in n for n in shown(league, t)["notes"]) for t in "AB"]


@pytest.mark.parametrize(
    ("ordinary", "word", "moves"), [(0, "coach", True), (1, "coach", False), (1, "blitzer 1", True)]
)
def test_a_traded_specialist_keeps_his_speciality(specialist, ordinary, word, moves):
    adjust(specialist, "A", f"assistant_coaches=+{ordinary}")
    trade(specialist, "A", "B", [word])
    assert has_specialist(specialist) == [not moves, moves]


def test_a_lent_specialist_comes_home_and_a_dismissed_one_is_gone(specialist):
    trade(specialist, "A", "B", ["coach"], matches=1)
    assert has_specialist(specialist) == [False, True]
    play(specialist)
    assert has_specialist(specialist) == [True, False]
    specialist.auto(Dismiss("A", "coach"))
    specialist.auto(Buy("A", "coach"))
    assert has_specialist(specialist) == [False, False]


def draft(league, teams=2):
    """Four Linemen come up. Returns the team that was asked at each turn."""
    rolls = [4, 4] + [1] * (teams - 2)
    with league.scripted(rookies=rolls, position=[1] * 4) as asked:
        league.command("auction open")
    return "".join(question.team for question in asked if question.label == "draft pick")


@pytest.fixture
def drafting():
    league = jaded(draft_every=1)
    adjust(league, "B", "treasury=+300k")
    return league


@pytest.mark.parametrize(
    ("picks", "order"),
    [([], "ABAB"), (["pick"], "BBAB"), (["pick 2"], "ABBB"), (["pick", "draft pick"], "BBBB")],
)
def test_a_pro_for_draft_picks(drafting, picks, order):
    trade(drafting, "B", "A", [5], picks)
    assert (draft(drafting), market(drafting).picks) == (order, [])


def test_a_pick_can_be_traded_back_but_not_twice(drafting):
    trade(drafting, "A", "B", ["pick 1"])
    with refused("not_owned"):
        trade(drafting, "A", "B", ["pick 1"])
    assert drafting.command("trade list").data["picks"] == [
        {"team": "A", "round": 1, "holder": "B"}
    ]
    trade(drafting, "B", "A", ["pick 1", "pick 1"])
    assert draft(drafting) == "AAAB"


def test_a_pick_outlives_the_team_that_sold_it(drafting):
    drafting.add_team("C", "Human", HUMANS)
    adjust(drafting, "C", "treasury=0")
    trade(drafting, "C", "B", ["pick"])
    drafting.auto(Retire("C"))
    assert draft(drafting) == "BABA"


def test_picks_meet_the_bans_on_any_trade(drafting, league):
    with refused("no_draft"):
        trade(league, "A", "B", ["pick"])
    with refused("bad_request"):
        trade(drafting, "A", "B", ["pick"], matches=1)
    trade(drafting, "A", "B", ["pick"])
    drafting.add_team("A2", "Human", HUMANS, coach="Coach of A")
    with refused("same_coach"):
        trade(drafting, "B", "A2", ["pick 1", "pick 1"])
    drafting.auto(Retire("A2"))
    one_coach(drafting)
    assert len(broken_invariants(drafting)) == 1
    assert draft(drafting) == "ABAB"


@pytest.mark.parametrize(("extra", "order"), [(True, "AABA"), (False, "ABAB")])
def test_a_pre_contract_is_a_pick_before_the_draft(extra, order):
    league = jaded(draft_every=1, pre_contract_extra_pick=extra)
    adjust(league, "B", "treasury=+300k")
    event(league, "Pre-contract Agreement", "A")
    assert draft(league) == order


def test_a_bankruptcy_does_not_pass_a_star_to_the_coachs_other_team(league):
    make_star(league, "A", 1)
    adjust(league, "A", "treasury=0")
    one_coach(league)
    rolls = {"event": 2, "retirement": 1, "losing_a_star": 1, "free_agent": 1}
    event(league, "Bankruptcy", wage_bill=1, **rolls)
    with refused("same_coach"):
        league.command("agents bid", lot=1, team="B", amount="90k")


@pytest.mark.parametrize("by_overlay", [False, True])
def test_the_clubs_are_compared_before_the_sale_by_either_route(by_overlay):
    league = jaded("house_rules_2001")
    make_star(league, "A", 1, "Disillusioned", "Wise Guy")
    with league.view() as view:
        values = [view.team_value(view.league.team(name)).total for name in "AB"]
    adjust(league, "B", f"treasury=+{values[0] - values[1] + 520_000}")
    with league.scripted(settling_in=3):
        if by_overlay:
            league.command("market sell", team="A", number=1, to="B", price=200_000)
        else:
            trade(league, "A", "B", [1], ["200k"])
    assert "Disillusioned" not in quirks(league, "B", 12)


def test_only_a_mercenary_is_induced_with_a_skill(league):
    league.start("A", "B")
    with refused("no_extra_skill"):
        league.command("match induce", team="A", what="Bribe + Guard")
