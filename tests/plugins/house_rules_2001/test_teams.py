import pytest

from commish import ForfeitMatch, NextSeason, Retire, StartMatch, StartPlayoffs
from house_support import BASES, found, house, leave_fit, play, rate, record, retire
from support import adjust, refused

OGRES = {"players": {"Ogre": 8}, "buy": {"fan_factor": 1}}  # 970,000


def test_big_guys_start_with_half_as_much_again(league):
    assert league.add_team("O", "Ogre", **OGRES).treasury == 1_500_000 - 970_000
    assert league.team("A").treasury == 1_000_000 - 700_000


@pytest.mark.parametrize(("off", "left"), [([], 230_000), (["teams"], 530_000)])
def test_their_cash_is_an_option_of_the_section(off, left):
    league = house(teams="", big_guy_starting_cash=1_200_000, off=off)
    assert league.add_team("O", "Ogre", **OGRES).treasury == left


def test_a_second_team_needs_a_rating_of_150(on_any_base):
    league = on_any_base
    rate(league, "A", 149)
    with refused("second_team"):
        found(league, "A2", coach="coach of a")
    rate(league, "A", 150)
    assert found(league, "A2", coach="Coach of A").coach == "Coach of A"


def test_or_of_200_if_the_first_is_all_big_guys(league):
    league.add_team("O", "Ogre", **OGRES)
    rate(league, "O", 199)
    with refused("second_team"):
        found(league, "O2", coach="Coach of O")
    rate(league, "O", 200)
    assert found(league, "O2", coach="Coach of O").name == "O2"


def test_no_third_team_until_one_retires(league):
    rate(league, "A", 150)
    found(league, "A2", coach="Coach of A")
    rate(league, "A2", 150)
    with refused("too_many_teams"):
        found(league, "A3", coach="Coach of A")
    retire(league, "A")
    assert found(league, "A3", coach="Coach of A").name == "A3"


@pytest.mark.parametrize("base", BASES)
def test_retiring_with_seven_fit_players_but_not_eight(base):
    league = house(base, journeymen_count=False, always_a_way_out=False)
    leave_fit(league, "A", 8)
    with refused("too_soon_to_retire"):
        league.auto(Retire("A"))
    leave_fit(league, "A", 7)
    league.auto(Retire("A"))
    assert league.team("A").retired == 1


def test_retiring_after_five_matches_of_which_a_forfeit_is_not_one(league):
    play(league, "AB", "AC", "AD", "BC", "AB")
    league.auto(ForfeitMatch("C", "A"))
    with refused("too_soon_to_retire"):
        league.auto(Retire("A"))
    play(league, "DB", "AD")
    league.auto(Retire("A"))
    assert record(league, "A") == (6, 6, 0)


def test_a_coach_retires_two_teams_a_season(league):
    for old, new in (("A", "A2"), ("A2", "A3")):
        retire(league, old)
        found(league, new, coach="Coach of A")
    with refused("retirement_limit"):
        retire(league, "A3")
    retire(league, "B")
    league.auto(NextSeason())
    league.auto(Retire("A3"))
    assert league.team("A3").retired == 2


def test_a_coachs_teams_never_meet_however_his_name_is_typed(on_any_base):
    league = on_any_base
    adjust(league, "B", "coach=COACH OF A")
    for action in (StartMatch(["A", "B"]), StartMatch(["A", "B"], True), ForfeitMatch("A", "B")):
        with refused("same_coach"):
            league.auto(action)


def test_drawn_together_in_the_play_offs_one_gives_way(league):
    adjust(league, "B", "coach=Coach of A")
    league.auto(StartPlayoffs(2))
    with refused("same_coach") as caught:
        league.start("A", "B")
    assert "match forfeit" in str(caught.value)
    assert league.auto(ForfeitMatch("B", "A")).data["winner"] == "A"


@pytest.mark.parametrize("base", BASES)
def test_switched_off(base):
    league = house(base, "A", off=["teams"])
    for name in "BC":
        found(league, name, coach="Coach of A")
    play(league, "AB")
    for name in "ABC":
        league.auto(Retire(name))
    assert [league.team(name).retired for name in "ABC"] == [1, 1, 1]
