"""A match told in a line a side, under each miniature base."""

import pytest

from commish import FinishMatch, NewTeam, StartMatch
from commish.testing import Sandbox, side
from support import adjust, refused, report, third_edition


def tell(league, *lines):
    """Answers every other question by default. Gives the number of prompts."""
    prompts, answers = 0, {"score": ["2", "1"], "in a line": list(lines)}
    league.do(FinishMatch(in_a_line=True))
    while asking := [job for job in league.pending() if job.question]:
        question, prompts = asking[0].question, prompts + 1
        league.answer(asking[0].id, (answers.get(question.label) or [question.default]).pop(0))
    return prompts


@pytest.mark.parametrize("base", ["third_edition", "jaded_pbbl", "bb2025"])
def test_a_2_1_with_two_casualties_takes_at_most_12_prompts(base):
    league = Sandbox.in_memory([base], 1)
    for name in "AB":
        league.auto(NewTeam(name, "Human", name))
    league.auto(StartMatch(["A", "B"]))
    ma = league.team("B").player(6).stats["ma"]
    assert tell(league, "7 TD, 8 td cas; 5 MNG", "#3 TD CAS, 6 -MA") <= 12
    a, b = league.team("A"), league.team("B")
    assert [a.player(n).career["touchdowns"] for n in (7, 8)] == [1, 1]
    assert (a.player(8).career["casualties"], a.player(5).misses) == (1, 1)
    assert (b.player(6).stats["ma"], b.player(3).career["casualties"]) == (ma - 1, 1)
    league.amend(match=1, report=league.report(1))
    assert league.pending() == []
    assert league.verify() == [] and league.team("A").player(5).misses == 1


@pytest.fixture
def league():
    league = third_edition()
    adjust(league, "A", "name=Zoë Marsh", player=7)
    league.auto(StartMatch(["A", "B"]))
    return league


@pytest.mark.parametrize(
    "line",
    [
        "7 TD TD MVP, 3 smashed hip",
        "7 2TD 3 -1 MA, 7 mvp",
        "zoë TD x2, 3 -ma, Marsh MVP",
        "TD 7 7, MVP: 7, -MA 3",
    ],
)
def test_ways_of_saying_it(league, line):
    tell(league, line, "conceded")
    team = league.team("A")
    assert team.player(7).career["touchdowns"] == 2 and team.player(7).career["mvps"] >= 1
    assert team.player(3).injuries == ["Smashed Hip"]
    assert league.standings()[1].conceded == 1


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("7 3TD", "scored 2 touchdowns, not 3"),
        ("7", "Say what #7"),
        ("7, 8 TD", "Say what #7"),
        ("7 2 TD", "Say it like"),
        ("TD", "Say who"),
        ("77 TD", "no player 77"),
        ("7 TDD", '"TDD" is no player'),
        ("7 MNG dead", "Keep the worse"),
        ("7 apo", "treated for"),
    ],
)
def test_a_line_that_will_not_do_is_asked_again(league, line, told):
    with refused("bad_answer") as caught:
        tell(league, line)
    assert told in str(caught.value)
    assert league.pending()[0].question.label == "in a line"


def test_shorthand_in_a_report_and_on_a_roster(league):
    hurt = {1: {"injury": "MNG"}, 2: {"injury": "NI"}, 3: {"injury": "RIP"}, 4: {"injury": "BH"}}
    told = league.auto(FinishMatch(report(side("A", 0, hurt), side("B", 3)))).text
    team = league.team("A")
    assert [(p.number, p.misses) for p in team.players[:3]] == [(1, 1), (2, 1), (4, 0)]
    assert "no scorer for 3 touchdowns of B and nobody of B for the 4 casualties" in told
    adjust(league, "A", "injuries=-AV", player=2)
    assert league.team("A").player(2).injuries == ["Damaged Back", "Serious Concussion"]


def test_a_whole_report_is_not_questioned(league):
    told = league.auto(FinishMatch(report(side("A", 1, {7: {"touchdowns": 1}}), side("B")))).text
    assert "A win" in told and "incomplete" not in told


def test_a_coach_cannot_name_his_own_mvp(league):
    coach = league.as_coach(league.team("A").coach)
    [job] = coach.do(FinishMatch(score="2-1", in_a_line=True)).waiting
    with refused("bad_answer") as caught:
        coach.answer(job.id, "7 TD MVP")
    assert "Commish draws the MVP" in str(caught.value)
