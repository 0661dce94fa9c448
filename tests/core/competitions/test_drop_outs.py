"""Leavers, and those who take their places."""

import pytest

from commish import DrawSchedule, NextSeason, Retire, StartPlayoffs
from competition_support import (
    champion,
    club,
    divide,
    divisions,
    drawn,
    join,
    new,
    order,
    pair,
    play,
    play_out,
    points,
    rows,
    to_play,
    win,
)
from support import adjust, refused


@pytest.fixture
def league():
    """D has beaten A and lost to B, and has still to play C."""
    league = club()
    league.auto(DrawSchedule())
    win(league, "DA", "BD")
    return league


@pytest.mark.parametrize(
    ("results", "table"),
    [
        ("keep", {"A": 0, "B": 3, "C": 0, "D": 3}),
        ("strike", {"A": 0, "B": 0, "C": 0, "D": 0}),
        ("forfeit", {"A": 0, "B": 3, "C": 3, "D": 3}),
    ],
)
@pytest.mark.parametrize("command", ["team retire", "team rest"])
def test_a_leavers_results_are_kept_struck_or_forfeited(league, command, results, table):
    before = [row for row in rows(league) if row["match"]]
    league.command(command, team="D", results=results)
    assert {"D": 0} | points(league) == table
    assert all(row in rows(league) for row in before)
    assert not any("D" in teams for teams in to_play(league))


def test_forfeiting_the_rest_meets_an_overlays_terms_whatever_the_order():
    league = club("ABCD", "house_rules_2001", house_rules_2001={"retire_after_matches": 0})
    league.auto(DrawSchedule(2))
    league.auto(Retire("D", "forfeit"))
    assert points(league) == {"A": 6, "B": 6, "C": 6, "D": 0}
    assert league.standings()[-1].lost == 12
    league.undo()
    assert len(to_play(league)) == 12


@pytest.mark.parametrize("retired_first", [True, False])
@pytest.mark.parametrize(("keep", "table"), [(False, {"D": 3, "G": 3}), (True, {"G": 6})])
def test_a_newcomer_takes_over_with_or_without_the_record(league, keep, table, retired_first):
    before = rows(league)
    if retired_first:
        league.auto(Retire("D"))
    join(league, "G")
    league.command("team replace", old="D", new="G", keep_record=keep)
    for then, now in zip(before, rows(league), strict=True):
        teams = pair(then) if then["match"] else pair(then).replace("D", "G")
        assert now == then | {"teams": list(teams)}
    win(league, "GC")
    assert points(league) == {"A": 0, "B": 3, "C": 0} | table
    assert league.team("D").retired == 1


def test_the_place_includes_the_division_and_the_cup():
    league = club("ABCDEFGH")
    divide(league, North="ABCD", South="EFGH")
    new(league, "knockout")
    win(league, "HA", "DE", competition="Cup")
    join(league, "J")
    league.command("team replace", old="H", new="J")
    assert divisions(league)["South"] == "EFGJ"
    assert [drawn(league, "Cup")[n] for n in (0, 4)] == [
        ("quarter-final", "AH"),
        ("semi-final", "JD"),
    ]


def test_but_not_a_place_in_a_cup_that_has_gone_on_without_the_drop_out():
    league = club("ABCDEFGH")
    new(league, "knockout")
    league.auto(Retire("H"))
    win(league, "DE", "AD", competition="Cup")
    before = rows(league, "Cup")
    join(league, "J")
    assert league.command("team replace", old="H", new="J").data["competitions"] == ["League"]
    assert rows(league, "Cup") == before


def test_a_place_in_the_play_offs_passes_too():
    league = club("ABC")
    league.auto(StartPlayoffs(2))
    league.command("team replace", old="B", new="C")
    win(league, "CA")
    assert champion(league) == "C"


@pytest.mark.parametrize(("new", "code"), [("A", "already_drawn"), ("D", "bad_teams")])
def test_only_a_team_outside_the_draw_can_take_over(league, new, code):
    with refused(code):
        league.command("team replace", old="D", new=new)


def test_a_fixture_against_its_own_coach_is_not_taken_over():
    league = club("ABCD", "house_rules_2001")
    league.auto(DrawSchedule())
    join(league, "G")
    adjust(league, "G", "coach=Coach A")
    with refused("too_soon_to_retire"):
        league.command("team replace", old="D", new="G")
    league.command("team rest", team="D")
    league.command("team replace", old="D", new="G")
    assert sorted("".join(sorted(p)) for p in to_play(league) if "G" in p) == ["BG", "CG"]


def test_a_team_sits_a_season_out_and_is_back_for_the_next():
    league = club()
    league.command("team rest", team="D")
    with refused("team_resting"):
        win(league, "DA")
    play(league, "DA", friendly=True)
    league.auto(DrawSchedule())
    new(league, "knockout")
    assert order(league) == order(league, "Cup") == "ABC"
    play_out(league)
    league.auto(NextSeason(drop_unplayed=True))
    assert order(league) == "ABCD"


def test_or_sooner(league):
    before = rows(league)
    league.command("team rest", team="D", results="strike")
    league.command("team rest", team="D", back=True)
    assert rows(league) == before and points(league)["D"] == 3


@pytest.mark.parametrize(
    ("results", "table"),
    [("strike", {"A": 0, "B": 0, "C": 0, "D": 0}), ("forfeit", {"A": 0, "B": 3, "C": 3, "D": 3})],
)
def test_a_resting_team_retires_on_the_terms_that_are_given(league, results, table):
    league.command("team rest", team="D")
    league.command("team retire", team="D", results=results)
    assert points(league) == table


def test_a_team_that_has_played_its_season_cannot_sit_it_out(league):
    play_out(league)
    league.auto(StartPlayoffs(teams=2))
    with refused("season_closed"):
        league.command("team rest", team=order(league)[-1])
