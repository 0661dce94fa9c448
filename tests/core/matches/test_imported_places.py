"""Imported results go to their rounds, competitions and ties, and can be voided one by one."""

from itertools import combinations

import pytest

from commish import DrawSchedule, NextSeason, fixtures
from commish.competitions.actions import NewCompetition
from commish.competitions.bracket import lay_out
from commish.competitions.told_brackets import Tie, has_ties, seeds_for
from sheet_support import load
from support import refused, third_edition

HEADER = "round,home,away,score,competition,winner\n"
TABLE = "".join(f",{a},{b},1-0,,\n" for a, b in combinations("ABCD", 2))


@pytest.fixture
def league():
    return third_edition(teams="ABCD")


def played(league, competition=None):
    with league.view() as view:
        found = fixtures(view, competition=competition)
        return [
            (f.round, "".join(sorted(map(view.league.names.get, f.teams))))
            for f in found
            if f.result
        ]


def test_a_result_fills_the_fixture_of_its_own_round(league, tmp_path):
    league.do(DrawSchedule(legs=2))
    with league.view() as view:
        ids = {view.league.team(name).id for name in "AB"}
        later = [one.round for one in fixtures(view) if set(one.teams) == ids][1]
    load(league, tmp_path, f"{HEADER}Week {later},A,B,2-0,,\nFriendly,C,D,1-0,,\n")
    assert played(league) == [(later, "AB")]
    assert [row.played for row in league.standings()] == [1, 0, 0, 1]


def test_play_offs_are_drawn_as_they_were_played_and_pay_nothing(league, tmp_path):
    before = league.team("D").treasury
    ties = "Final,A,D,1-1,,D\n3rd place,B,C,2-0,,\nSF1,A,B,2-1,,\nSemi-final,C,D,0-1,,\n"
    with refused("needs_winner"):
        load(league, tmp_path, HEADER + ties.replace(",,D", ",,") + TABLE)
    assert "D are the champions" in load(league, tmp_path, HEADER + ties + TABLE).text
    semi = "semi-final"
    assert played(league) == [(semi, "AB"), (semi, "CD"), ("third place", "BC"), ("final", "AD")]
    assert [row.played for row in league.standings()] == [3] * 4
    assert league.team("D").treasury == before
    assert "Champions: D" in league.auto(NextSeason()).text
    assert league.verify() == []


def test_play_offs_under_way_go_on(league, tmp_path):
    load(league, tmp_path, f"{HEADER}{TABLE}SF,A,C,0-1,,\n")
    load(league, tmp_path, f"{HEADER}SF,D,B,0-1,,\n")
    with refused("season_closed"):
        load(league, tmp_path, f"{HEADER}4,A,B,0-1,,\n")
    with refused("not_in_bracket"):
        load(league, tmp_path, f"{HEADER}Final,A,B,0-1,,\n")
    with league.view() as view:
        [final] = [one for one in fixtures(view) if one.open]
        assert {view.league.names[id] for id in final.teams} == {"B", "C"}


def test_a_cup_has_its_own_results(league, tmp_path):
    text = f"{HEADER}1,A,B,3-0,League,\n1,A,B,0-1,Tin Cup,\n1,C,D,2-0,tin cup,\n"
    with refused("unknown_competition"):
        load(league, tmp_path, text)
    league.do(NewCompetition("Tin Cup", format="knockout"))
    load(league, tmp_path, text)
    assert sorted(played(league, "Tin Cup")) == [("semi-final", "AB"), ("semi-final", "CD")]
    assert [(row.team, row.points) for row in league.standings() if row.played] == [
        ("A", 3),
        ("B", 0),
    ]


@pytest.mark.parametrize("size", range(2, 14))
def test_any_bracket_is_found_again_from_its_ties(size):
    order = [f"t{n}" for n in range(size)]
    alive, ties = lay_out(order[1::2] + order[::2]), []
    while len(alive) > 1:
        pairs = list(zip(alive[::2], alive[1::2], strict=True))
        ties += [Tie(pair, pair[1], "") for pair in pairs if all(pair)]
        alive = [two or one for one, two in pairs]
    for known in range(1, len(ties) + 1):
        seeds = seeds_for(ties[:known], order, size)
        assert sorted(seeds) == sorted(order) and has_ties(seeds, ties[:known])


def test_one_imported_match_can_be_voided(league, tmp_path):
    def matches():
        with league.view() as view:
            return [one.match for one in view.league.results()]

    load(league, tmp_path, f"{HEADER}1,A,B,1-0,,\n1,C,D,1-0,,\n2,A,C,1-0,,\n")
    league.void(match=2)
    assert matches() == [1, 3]
    with refused("unknown_match"):
        league.void(match=2)
    league.void(match=1)
    assert matches() == [3]
    league.void(match=3)
    assert matches() == [] and league.verify() == []
    league.undo()
    assert matches() == [3]


def test_a_sheet_that_has_grown_is_not_counted_twice(league, tmp_path):
    text = "date,home,away,score\n2001-08-24,A,B,1-0\n"
    load(league, tmp_path, text)
    with refused("already_imported") as caught:
        load(league, tmp_path, text + "2001-08-25,C,D,1-0\n")
    assert "line 2" in str(caught.value)
