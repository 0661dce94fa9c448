"""Each rule holds however the thing that it speaks of comes about."""

from datetime import date

import pytest

import tabletop_common as tabletop
from commish import DrawSchedule, ForfeitMatch, NextSeason, Retire, StartPlayoffs, TeamFile
from commish.matches.past_results import ImportResults, PastResult
from commish.teams.adoption import AdoptTeams
from commish.testing import broken_invariants
from house_rules_2001.challenges import Expire, Withdraw
from house_support import (
    CARDS,
    HOUSE,
    JADED,
    THIRD,
    at,
    cash,
    fans,
    house,
    issue,
    leave_fit,
    play,
    record,
    statuses,
)
from jaded_support import make_star, market, trade
from support import adjust, refused


def order(league):
    return "".join(row.team for row in league.standings())


def test_an_imported_forfeit_is_two_losses(cli):
    cli.configure(rules=["third_edition", HOUSE])
    sheet = "home,away,home_score,away_score,outcome\nA,B,0,0,home_forfeit\n"
    cli.text("results", "import", cli.write("results.csv", sheet))
    rows = {row["team"]: (row["played"], row["lost"]) for row in cli.data("standings")}
    assert rows == {"A": (1, 2), "B": (1, 0)}


@pytest.mark.parametrize(("option", "last"), [(True, "CA"), (False, "AC")])
def test_level_on_points_fewer_penalised_forfeits_goes_above(option, last):
    league = house(forfeits_break_ties=option)
    league.auto(ForfeitMatch("A", "B"))
    play(league, "DC")
    assert order(league)[2:] == last


@pytest.mark.parametrize("closing", [StartPlayoffs(2), NextSeason()])
def test_an_overdue_challenge_is_settled_before_the_table_closes(league, closing):
    issue(league)
    with refused("challenge_overdue"):
        at(league, closing, hours=25)
    at(league, Expire(), hours=25)
    assert record(league, "B") == (1, 0, 2)
    at(league, closing, hours=25)


def test_nor_is_retiring_a_way_out_of_it(league):
    issue(league)
    leave_fit(league, "B", 7)
    with refused("challenge_overdue"):
        at(league, Retire("B"), hours=25)
    at(league, Withdraw(1), hours=25)
    at(league, Retire("B"), hours=25)


def test_any_team_may_retire_once_the_season_is_over(league):
    league.auto(StartPlayoffs(2))
    with refused("too_soon_to_retire"):
        league.auto(Retire("C"))
    play(league, "AB")
    league.auto(Retire("C"))
    assert league.team("C").retired == 1


def test_a_card_team_that_cannot_start_a_game_may_retire():
    league = house(CARDS)
    leave_fit(league, "A", 9)
    adjust(league, "A", "treasury=20")
    assert broken_invariants(league) == []
    league.auto(Retire("A"))
    assert league.team("A").retired == 1


def test_without_that_way_out_the_invariant_names_the_dead_end():
    league = house(CARDS, always_a_way_out=False)
    leave_fit(league, "A", 9)
    with refused("too_soon_to_retire"):
        league.auto(Retire("A"))
    assert "may not retire" in broken_invariants(league)[0]


def test_journeymen_count_as_players_who_can_be_fielded():
    league = house(JADED)
    leave_fit(league, "B", 2)
    with refused("too_soon_to_retire"):
        league.auto(Retire("B"))
    league.auto(ForfeitMatch("B", "A"))
    assert (record(league, "B"), fans(league, "B")) == ((1, 0, 2), [4])


def test_a_knockout_between_one_coachs_teams_penalises_neither(league):
    adjust(league, "B", "coach=Coach of A")
    league.auto(StartPlayoffs(2))
    with refused("same_coach"):
        play(league, "AB")
    assert "B are the champions" in league.auto(ForfeitMatch("A", "B")).text
    assert fans(league, "A") == [5]


def test_a_drawn_fixture_can_be_settled_after_one_coach_takes_over_both_teams(league):
    league.auto(DrawSchedule())
    adjust(league, "B", "coach=Coach of A")
    league.auto(ForfeitMatch("A", "B"))
    assert record(league, "A") == (1, 0, 1)


@pytest.mark.parametrize("typed", ["Coach of A", "COACH OF A", " coach  of a"])
def test_nothing_passes_between_one_coachs_teams_however_he_is_spelt(typed):
    league = house(JADED)
    adjust(league, "B", f"coach={typed}")
    for terms in ({"give": [5], "get": ["70k"]}, {"give": ["10k"]}, {"give": [5], "matches": 1}):
        with refused("same_coach"):
            trade(league, "A", "B", **terms)
    with refused("same_coach"):
        league.command("market sell", team="A", number=5, to="B")
    league.command("market release", team="A", number=5)
    with refused("same_coach"):
        league.command("market sign", team="B", agent="1")


def test_nor_once_the_old_team_has_retired(league):
    adjust(league, "B", "coach=Coach of A")
    league.command("market release", team="A", number=5)
    leave_fit(league, "A", 7)
    league.auto(Retire("A"))
    with refused("same_coach"):
        league.command("market sign", team="B", agent="1")


def test_an_adopted_team_counts_among_its_coachs(league):
    adjust(league, "B", "coach=Coach of A")
    players = [{"position": "Lineman", "count": 11}]
    file = {"name": "E", "coach": "coach of a", "list": "Human", "players": players}
    with refused("too_many_teams"):
        league.auto(AdoptTeams([TeamFile.parse(file)]))


def test_a_lender_who_retires_leaves_the_borrower_nothing():
    league = house(JADED, retire_after_matches=0)
    trade(league, "A", "B", [5, 6, 7, 8], matches=5)
    league.auto(Retire("A"))
    assert len(league.team("B").players) == 11


def test_a_loan_is_no_way_round_the_least_price_or_the_ban_on_swaps():
    league = house(JADED)
    with refused("loan_too_long"):
        trade(league, "A", "B", [5], matches=99)
    with refused("no_swaps"):
        trade(league, "A", "B", [5], [5], matches=1)
    trade(league, "A", "B", [5], matches=1)
    with refused("no_swaps"):
        trade(league, "B", "A", [6], matches=1)


def test_nor_is_handing_the_money_back():
    league = house(JADED)
    trade(league, "A", "B", [5], ["70k"])
    with refused("no_rebates"):
        trade(league, "A", "B", ["60k"])
    assert cash(league) == [180_000 + 60_000, 180_000 - 70_000]


@pytest.mark.parametrize(("option", "share"), [(True, 140_000), (False, 0)])
def test_the_old_team_of_a_released_star_gets_the_sum_less_the_fee(option, share):
    league = house(JADED, pay_for_released_stars=option)
    make_star(league, "A", 5)
    with league.scripted(free_agent=1):
        league.command("market release", team="A", number=5)
    [lot] = market(league).free_agents
    league.command("agents bid", lot=lot.id, team="B", amount=150_000)
    league.command("agents close", who=str(lot.id))
    assert cash(league) == [180_000 + share, 30_000]


@pytest.mark.parametrize(
    ("result", "status"),
    [
        (PastResult("B", "A", 1, 0), "played"),
        (PastResult("A", "B", outcome="away_forfeit"), "forfeited"),
        (PastResult("A", "B", 1, 0, played=date(2001, 9, 29)), "overdue"),
    ],
)
def test_an_imported_result_settles_a_challenge_that_came_before_it(league, result, status):
    issue(league)
    at(league, ImportResults([result]), hours=1)
    assert statuses(league, hours=25) == [status]


@pytest.mark.parametrize(("necromancers", "needs"), [(1, 3), (0, 7)])
def test_a_bought_zombie_needs_his_new_teams_necromancer(necromancers, needs):
    league = house(JADED, teams="")
    for name, on in (("A", "Undead"), ("B", "Necromantic")):
        league.add_team(name, on, {"Zombie": 11}, buy={"fan_factor": 5})
    league.command("market sell", team="A", number=1, to="B")
    adjust(league, "B", f"necromancer={necromancers}")
    with league.view() as view:
        team = view.league.team("B")
        assert tabletop.regeneration_needs(view, None, team, team.player(12)) == needs


def adopt(league, **catcher):
    players = [{"position": "Catcher", **catcher}, {"position": "Lineman", "count": 10}]
    file = {"name": "E", "coach": "Eli", "list": "Human", "players": players}
    return league.auto(AdoptTeams([TeamFile.parse(file)]))


@pytest.mark.parametrize(
    ("base", "stated"),
    [
        (JADED, {"av": 10}),
        (JADED, {"ma": 11}),
        (JADED, {"ag": 0}),
        (THIRD, {"av": 10, "helmet": True}),
    ],
)
def test_an_adopted_player_keeps_to_the_limits_on_characteristics(base, stated):
    league = house(base, teams="")
    with refused("characteristic_limit"):
        adopt(league, **stated)
    adopt(league, av=9, ma=10, ag=1)
    adopt(house(base, teams="", off=["characteristics"]), **stated)


def test_and_the_invariant_names_one_who_is_past_them():
    league = house(JADED)
    adjust(league, "A", "st=5", player=11)
    assert broken_invariants(league) == []
    adjust(league, "A", "st=6", player=11)
    [breach] = broken_invariants(league)
    assert "ST 6" in breach
