import pytest

from commish import DrawSchedule, ForfeitMatch, NextSeason, StartPlayoffs, fixtures
from house_support import MINIATURES, house, play, record
from support import adjust, refused


def drawn(league):
    with league.view() as view:
        names = view.league.names
        pairs = [fixture.teams for fixture in fixtures(view) if len(fixture.teams) == 2]
        return ["".join(names[id] for id in pair) for pair in pairs]


def test_each_team_plays_somebody_else_before_a_rematch(on_any_base):
    league = on_any_base
    play(league, "AB", "AC")
    with refused("twice_running") as caught:
        league.start("B", "A")
    assert "B must play" in str(caught.value) and "A and" not in str(caught.value)
    play(league, "BD", "AB")
    assert record(league, "B") == (3, 1, 2)


def test_no_third_meeting_until_the_next_season(on_miniatures):
    league = on_miniatures
    play(league, "AB", "AC", "BD", "BA", "AD", "BC")
    with refused("meetings_limit"):
        play(league, "AB")
    league.auto(NextSeason())
    play(league, "AB")
    assert record(league, "A") == (1, 1, 0)


def test_a_forfeit_is_a_meeting_and_is_bound_like_one(league):
    league.auto(ForfeitMatch("A", "B"))
    with refused("twice_running"):
        play(league, "AB")
    play(league, "AC", "BD", "AB")
    with refused("meetings_limit"):
        league.auto(ForfeitMatch("A", "B"))


def test_a_friendly_is_neither_a_meeting_nor_a_game_in_between(league):
    play(league, "AB", "AB", "AB", friendly=True)
    play(league, "AB")
    play(league, "AC", "BD", friendly=True)
    with refused("twice_running"):
        play(league, "AB")


def test_the_play_offs_are_exempt(league):
    play(league, "AB", "AC", "BD", "BA")
    league.auto(StartPlayoffs(2))
    assert "champions" in play(league, "AB").text


@pytest.mark.parametrize("teams", ["ABC", "ABCD", "ABCDE"])
def test_two_legs_can_be_played_in_the_order_drawn(teams):
    league = house(teams=teams)
    with refused("meetings_limit"):
        league.auto(DrawSchedule(3))
    league.auto(DrawSchedule(2))
    play(league, *drawn(league))
    assert {record(league, name)[0] for name in teams} == {2 * (len(teams) - 1)}


@pytest.mark.parametrize("teams", ["AB", "ABC"])
def test_no_second_leg_for_a_team_with_one_possible_opponent(teams):
    league = house(teams=teams)
    if "C" in teams:
        adjust(league, "C", "coach=Coach of B")
    with refused("twice_running"):
        league.auto(DrawSchedule(2))
    assert league.auto(DrawSchedule(1)).data["matches"] == len(teams) - 1


def test_a_coachs_own_pair_is_left_out_of_the_draw(league):
    adjust(league, "B", "coach=Coach of A")
    league.auto(DrawSchedule(2))
    pairs = drawn(league)
    assert len(pairs) == 10 and not {"AB", "BA"} & set(pairs)
    play(league, *pairs)
    assert [record(league, name)[0] for name in "ABCD"] == [4, 4, 6, 6]


def test_the_limit_is_an_option():
    league = house(meetings_per_season=1)
    play(league, "AB", "AC", "BD")
    with refused("meetings_limit"):
        play(league, "AB")


@pytest.mark.parametrize("base", MINIATURES)
def test_switched_off(base):
    league = house(base, "AB", off=["rematches"])
    league.auto(DrawSchedule(3))
    play(league, "AB", "AB", "AB")
    assert record(league, "A") == (3, 3, 0)
