"""Nobody changes identity in a replay, however he was named, and no draw is made again."""

import re

import pytest

from commish import DrawSchedule, FinishMatch, Fire, Hire, StartPlayoffs, fixtures
from commish.testing import broken_invariants, side
from support import adjust, refused, report, third_edition

BY_NUMBER = """
from attrs import define
from commish import *

@define
class Bless(Action):
    command = "bless"
    team: TeamRef
    shirt: int
    def run(self, ctx):
        [player] = [p for p in ctx.league.team(self.team).players if p.number == self.shirt]
        player.experience += 1

@hookimpl
def commands(): return Bless
"""


def three_hires(league):
    """Oops is #12, First #13 and Second #14."""
    return [league.auto(Hire("A", "Blitzer", name=n)).entry for n in ("Oops", "First", "Second")]


def by_name(league):
    return {p.name: (p.number, p.experience) for p in league.team("A").players if p.number > 11}


def by_answer(league):
    with league.scripted(touchdowns="13", mvp=[1, 1]):
        league.auto(FinishMatch(teams=["A", "B"], score="1-0"))


def by_line(league):
    league.finish(side("A", 1, {13: {"touchdowns": 1}}, mvp=1), side("B"))


def by_key(league):
    league.finish(side("A", mvp=13), side("B"))


@pytest.mark.parametrize(("name_him", "earned"), [(by_answer, 3), (by_line, 3), (by_key, 5)])
def test_voiding_a_hire_moves_no_shirt_and_no_points(league, name_him, earned):
    oops, *_ = three_hires(league)
    name_him(league)
    league.void(oops)
    assert by_name(league) == {"First": (13, earned), "Second": (14, 0)}


def test_a_plugins_own_number_names_the_same_man_when_a_swap_of_shirts_is_voided(tmp_path):
    (tmp_path / "bless.py").write_text(BY_NUMBER)
    league = third_edition(str(tmp_path / "bless.py"))
    three_hires(league)
    moved = adjust(league, "A", "number=20", player=13).entry
    also = adjust(league, "A", "number=13", player=14).entry
    league.command("bless", team="A", shirt=13)
    league.void(also)
    assert by_name(league) == {"Oops": (12, 0), "Second": (14, 1), "First": (20, 0)}
    league.void(moved)
    assert by_name(league) == {"Oops": (12, 0), "First": (13, 0), "Second": (14, 1)}


def test_one_who_comes_back_gives_up_a_shirt_that_has_been_passed_on(league):
    dead = league.finish(side("A", 0, {3: {"injury": "dead"}}, mvp=1), side("B")).entry
    league.auto(Hire("A", "Lineman", name="Heir"))
    league.finish(side("A", mvp=3), side("B"))
    outcome = league.amend(dead, report(side("A", mvp=1), side("B")))
    players = {player.name: player for player in league.team("A").players}
    assert (players["Heir"].number, players["Heir"].experience) == (3, 5)
    assert (players["Lineman 3"].number, players["Lineman 3"].experience) == (12, 0)
    assert "number 3 → 12" in outcome.text and broken_invariants(league) == []


def test_a_number_that_named_a_voided_man_names_nobody_else(league):
    oops, *_ = three_hires(league)
    league.finish(side("A", mvp=12), side("B"))
    with refused("no_longer_holds", "later_entries"):
        league.void(oops)
    league.void(oops, keep_all=True)
    assert by_name(league) == {"First": (13, 0), "Second": (14, 0)}
    assert league.standings()[0].played == 1


def test_a_blank_line_for_a_voided_man_is_passed_over(league):
    oops, *_ = three_hires(league)
    league.finish(side("A", 0, {12: {"touchdowns": 0, "injury": ""}}, mvp=1), side("B"))
    assert league.void(oops).data["kept"] == []


def test_what_changes_names_every_figure_and_no_id(league):
    first = league.finish(side("A", 1, {1: {"touchdowns": 1}}, mvp=5), side("B")).entry
    text = league.amend(first, report(side("A", 1, {2: {"touchdowns": 1}}, mvp=5), side("B"))).text
    assert re.search(r"A, #1 Lineman 1: .*touchdowns 1 → 0", text)
    assert re.search(r"A, #2 Lineman 2: .*SPPs? 0 → 3", text)


def test_a_refusal_names_a_player_who_is_gone_and_not_his_id(league):
    oops, *_ = three_hires(league)
    id = league.team("A").player(12).id
    league.auto(Fire("A", 12))
    with refused("no_longer_holds", "later_entries") as caught:
        league.void(oops)
    assert "no player #12 Oops" in str(caught.value) and id not in str(caught.value)


def pairings(league):
    with league.view() as view:
        return {(f.round, *(view.league.names[id] for id in f.teams)) for f in fixtures(view)}


def test_a_schedule_stays_as_it_was_drawn_when_a_team_is_voided():
    league = third_edition(teams="ABCDEF")
    league.auto(DrawSchedule())
    drawn = pairings(league)
    league.void(2)
    assert pairings(league) == {one for one in drawn if "B" not in one}


def test_the_bracket_follows_the_table_until_a_tie_is_played():
    league = third_edition(teams="ABC")
    first = league.finish(side("A", 2), side("B")).entry
    league.finish(side("C", 3), side("A", 3))
    league.auto(StartPlayoffs(teams=2))
    league.amend(first, report(side("A"), side("B", 2)), auto=True)
    assert pairings(league) == {("final", "B", "C")}

    league.finish(side("B"), side("C", 1))
    league.amend(first, report(side("A", 2), side("B")), auto=True)
    assert pairings(league) == {("final", "B", "C")}
    with league.view() as view:
        assert view.league.names[view.league.season.champion] == "C"


def test_an_improvement_is_the_one_that_he_took_whenever_it_now_falls_due(league):
    def scoring(touchdowns):
        return side("A", touchdowns, {1: {"touchdowns": touchdowns}}, mvp=touchdowns + 5), side("B")

    first = league.finish(*scoring(1)).entry
    with league.scripted(star_player_roll=(2, 3), skill="Tackle"):
        league.finish(side("A", 1, {1: {"touchdowns": 1}}, mvp=9), side("B"))
    league.finish(side("A", 1, {1: {"touchdowns": 1}}, mvp=10), side("B"))
    for touchdowns in (2, 0):  # six points come a match sooner, and then a match later
        league.amend(first, report(*scoring(touchdowns)), auto=True)
        assert league.team("A").player(1).skills[0] == "Tackle"
    assert league.team("A").player(1).skills == ["Tackle"]
