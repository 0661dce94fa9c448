from contextlib import suppress
from random import Random

import pytest

from commish import DrawSchedule, ForfeitMatch, NextSeason, Refused, StartPlayoffs, fixtures
from commish.testing import broken_invariants
from house_support import HOUSE, MINIATURES, found, house, play, record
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


@pytest.mark.parametrize("friendly", [(True, False), (False, True), (True, True)])
def test_a_friendly_is_a_meeting_for_the_rule_against_twice_running(league, friendly):
    play(league, "AB", friendly=friendly[0])
    with refused("twice_running"):
        play(league, "AB", friendly=friendly[1])


def test_but_it_is_outside_the_limit_of_two(league):
    play(league, "AB", "AC", "BD", "AB", "AD", "BC", friendly=True)
    play(league, "AB")
    assert record(league, "A") == (1, 1, 0)


def test_as_an_option_a_friendly_is_neither_a_meeting_nor_a_game_in_between():
    league = house(friendlies_are_games=False)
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


def settle_in_any_order(league, seed):
    """Until no fixture will go in. Returns those that are left."""
    order = Random(seed)
    while left := still_open(league):
        order.shuffle(left)
        for pair in left:
            with suppress(Refused):
                league.auto(ForfeitMatch(*pair))
                break
        else:
            return left
    return []


def still_open(league):
    with league.view() as view:
        names = view.league.names
        return ["".join(names[id] for id in one.teams) for one in fixtures(view) if one.open]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("joiner", [False, True])
def test_a_drawn_season_can_be_finished_in_any_order(seed, joiner):
    league = house(teams="ABC")
    league.auto(DrawSchedule(2))
    if joiner:
        play(league, "AB", "BC", "CA", "BA")
        found(league, "D")
        league.auto(DrawSchedule(2, redraw=True))
    assert settle_in_any_order(league, seed) == []


def test_the_rule_yields_only_when_one_of_the_two_has_no_other_fixture(league):
    league.auto(DrawSchedule(2))
    play(league, "AC", "BD", "AD", "BC", "CA", "DB", "AB")
    with refused("twice_running"):
        play(league, "BA")
    league.auto(ForfeitMatch("D", "A"))
    play(league, "BA")
    assert record(league, "A") == (6, 4, 2)


def test_as_an_option_it_does_not_yield_and_the_invariant_says_so():
    league = house(fixtures_come_first=False)
    league.auto(DrawSchedule(2))
    play(league, "AC", "BD", "AD", "BC", "CA", "DB", "CD", "DA", "CB", "DC", "AB")
    with refused("twice_running"):
        play(league, "BA")
    [broken] = broken_invariants(league)
    assert "can be neither played nor forfeited" in broken


def test_the_overlay_can_come_in_the_middle_of_three_legs(cli):
    cli.add_teams("C")
    cli.text("schedule", "--legs", 3)
    for _ in range(2):
        cli.text("match", "forfeit", "A", "B")
    cli.configure(rules=["third_edition", HOUSE])
    for pair in ["AC", "BC", "AB", "AC", "BC", "AC", "BC"]:
        cli.text("match", "forfeit", *pair)
    assert [row["played"] for row in cli.data("standings")] == [6, 6, 6]
