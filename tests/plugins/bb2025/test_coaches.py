"""Coaches who act for themselves."""

import pytest

from bb2025_support import adopt, bb2025, led_by, paid, player
from commish import FinishMatch, NextSeason, Report, StartMatch
from commish.testing import side
from support import refused


def report(*sides):
    return FinishMatch(Report.parse({"teams": list(sides)}))


def answer_all(league, **answers):
    """Each question goes to its own coach. Returns who was asked what."""
    asked = []
    while jobs := league.pending():
        job = next(one for one in jobs if one.question)
        question = job.question
        assert question.coach, f"nobody's question: {question.prompt}"
        asked.append((question.coach[-1], question.label))
        value = answers.get(question.label.replace(" ", "_"), question.default)
        league.as_coach(question.coach).answer(job.id, value)
    return asked


@pytest.mark.parametrize(
    ("command", "fields"),
    [("team advance", {"skill": "Block"}), ("team captain", {}), ("team sideline", {})],
)
def test_a_command_is_for_the_teams_own_coach(command, fields):
    league = bb2025(teams="B", retire_later=True)
    adopt(league, "A", players=led_by(unspent=6, injuries=["Head Injury"]))
    with refused("not_allowed"):
        league.as_coach("Coach B").command(command, team="A", number=1, **fields)
    assert league.as_coach("Coach A").command(command, team="A", number=1, **fields).entry


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        ({}, {"fan_factor": 2}),
        ({}, {"dedicated_fans_change": 0}),
        ({}, {"prayers": ["Stiletto"]}),
        ({}, {"riotous_rookies": 3}),
        ({}, {"mvp": [1, 2, 3, 4, 5, 6]}),
        ({1: {"injury": "seriously hurt", "hatred": "Orc"}}, {}),
    ],
)
def test_a_coach_states_no_roll_that_commish_would_make(league, lines, keys):
    with refused("not_allowed"):
        league.as_coach("Coach A").do(report(side("A", 1, lines, **keys), side("B", 0)))


def test_a_coach_states_a_hatred_only_with_table_dice():
    told = {"team": "A", "number": 1, "extra": {"injury": "seriously hurt", "hatred": "Orc"}}
    league = bb2025()
    league.start("A", "B")
    with refused("not_allowed"):
        league.as_coach("Coach A").command("match casualty", **told)
    league = bb2025(config={"dice": "table"})
    league.start("A", "B")
    assert league.as_coach("Coach A").command("match casualty", **told).entry


@pytest.mark.parametrize(("reply", "spent"), [("yes", 200_000), ("no", 0)])
def test_what_one_coach_names_for_the_other_waits_for_him(reply, spent):
    league = bb2025(teams="A")
    adopt(league, "B", rerolls=1, treasury="300k")
    league.as_coach("Coach A").do(StartMatch(["A", "B"], extra={"induce": ["B=Bribes x2"]}))
    asked = answer_all(league, named_inducements=reply)
    assert league.team("B").treasury == 300_000 - spent
    assert ("B", "named inducements") in asked and (("B", "inducement") in asked) == (not spent)
    league.finish(side("A", 1), side("B", 0))
    assert league.amend(match=1, auto=True).data["changes"] == []


def test_empty_orders_for_the_other_team_do_not_take_its_turn(league):
    league.start("A", "B")
    league.as_coach("Coach A").do(report(side("A", 1, hire=[]), side("B", 0, hire=[])))
    asked = answer_all(league)
    assert ("B", "who advances") in asked and ("A", "who advances") not in asked
    assert league.amend(match=1, auto=True).data["changes"] == []


@pytest.mark.parametrize("dice", ["engine", "table"])
def test_two_coaches_need_no_commissioner_for_a_match_or_a_redraft(dice):
    league = bb2025(teams="", redraft=True, config={"dice": dice})
    adopt(league, "A", players=led_by(unspent=14), apothecary=1, treasury="200k")
    adopt(league, "B", "Shambling Undead", {"Zombie Lineman": 10})
    ann = league.as_coach("Coach A")
    ann.do(StartMatch(["A", "B"]))
    asked = answer_all(league)
    hurt = {2: {"injury": "dead"}, 3: {"injury": "lasting injury", "hurt_by": 1}}
    ann.do(report(side("A", 1, hurt), side("B", 0)))
    asked += answer_all(league, use_apothecary="no")
    league.do(NextSeason())
    asked += answer_all(league)
    assert set(asked) >= {
        *(("A", label) for label in ("inducement", "advancement", "hire", "retire", "keep")),
        *(("B", label) for label in ("journeyman", "risen lineman", "sign", "draft")),
    }
    assert player(league, 1)["skills"] and paid(league, "B", "winnings")
