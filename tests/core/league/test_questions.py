"""Actions that wait, and follow-ups that hold only one team."""

import pytest

from commish import FinishMatch, Hire, Improve, Report, StartMatch
from commish.testing import side
from support import adjust, refused, third_edition


def report_with_skills(league, *teams):
    """Each team's #1 earns 8 SPPs, and then has a skill to choose."""
    sides = [side(name, 1, {1: {"touchdowns": 1}}, mvp=1) for name in teams]
    with league.scripted(star_player_roll=[(3, 4)] * len(teams)):
        return league.do(FinishMatch(Report.parse({"teams": sides})))


def choose(league, job, skill):
    return league.answer(job.id, skill)


def test_a_question_rolls_back_and_holds_only_its_teams():
    league = third_edition(teams="CAB")
    before = league.documents()
    outcome = league.do(StartMatch(["A", "B"]))
    assert outcome.entry is None and league.documents() == before
    assert outcome.waiting[0].question.coach == "Coach of A"
    with refused("team_waiting"):
        league.auto(Hire("B", "Lineman"))
    with refused("action_waiting"):
        league.undo()
    assert league.auto(Hire("C", "Lineman")).entry


def test_a_wrong_or_late_answer_is_refused_and_the_question_stays(league):
    [first] = league.do(StartMatch(["A", "B"])).waiting
    with refused("bad_answer"):
        league.answer(first.id, "Wardancer")
    [second] = league.answer(first.id, "none").waiting
    with refused("unknown_question"):
        league.answer(first.id, "Blitzer")
    assert league.answer(second.id, "blitzer", auto=True).data["id"] == 1
    assert [p.position for p in league.team("B").players if p.temporary] == ["Blitzer"]
    assert league.pending() == []


def test_an_answer_that_is_no_longer_legal_is_asked_again(cli):
    first = cli.json("match", "start", "A", "B", code=3)
    second = cli.json("answer", first["id"], "Apothecary", code=3)
    cli.configure(third_edition={"apothecary_price": "900k"})
    again = cli.json("answer", second["id"], "none", code=3)["question"]
    assert again["team"] == "A" and "Apothecary" in again["problem"]
    assert "Apothecary" not in again["options"]


def test_a_result_commits_while_each_coach_picks_his_skill(league):
    outcome = report_with_skills(league, "A", "B")
    assert outcome.entry and [row.played for row in league.standings()] == [1, 1]
    first, second = outcome.waiting
    choose(league, second, "block")
    assert league.team("B").players[0].skills == ["Block"]
    league.auto(Hire("B", "Lineman"))
    with refused("team_waiting"):
        league.auto(Hire("A", "Lineman"))
    choose(league, first, "Tackle")
    assert league.team("A").players[0].skills == ["Tackle"]


@pytest.mark.parametrize("answered", [0, 1, 2])
def test_undo_takes_a_command_with_its_follow_ups(league, answered):
    before = league.documents()
    for job in report_with_skills(league, "A", "B").waiting[:answered]:
        choose(league, job, "Block")
    league.undo()
    assert (league.documents(), league.pending(), league.verify()) == (before, [], [])


def test_a_follow_up_answered_later_is_undone_alone_and_owed_again(league):
    before = league.documents()
    first, second = report_with_skills(league, "A", "B").waiting
    choose(league, second, "Block")
    league.auto(Hire("B", "Lineman"))
    choose(league, first, "Block")
    league.undo()
    assert league.team("A").players[0].skills == []
    assert len(league.team("B").players) == 12
    assert [job.action for job in league.pending()] == ["team improve"]
    league.undo()
    league.undo()
    assert (league.documents(), league.pending()) == (before, [])


def test_a_cancelled_follow_up_is_on_the_record_and_can_be_taken_later(league):
    first, second = report_with_skills(league, "A", "B").waiting
    league.cancel(first.id)
    assert league.log()[-1].skipped
    assert [job.id for job in league.pending()] == [second.id]
    league.auto(Improve("A"))
    assert len(league.team("A").players[0].advances) == 1


def test_real_dice_are_questions_and_are_marked(cli):
    reply = cli.json(
        "--dice", "table", "match", "finish", cli.report(side("A", 1), side("B")), code=3
    )
    typed = {"weather": "6 6", "gate": "15", "winnings": "4", "mvp": "3", "fan factor": "roll"}
    asked = []
    while reply["status"] == "waiting":
        question = reply["question"]
        asked.append(question["dice"])
        last = len(asked) == 9
        reply = cli.json("answer", reply["id"], typed[question["label"]], code=0 if last else 3)
    assert asked == ["2d6", "5d6", "5d6", "d6", "d6", None, None, "d6", "d6"]
    assert "Winnings: D6 4, +1 gate, +1 win = 60,000 for A" in reply["story"]
    assert "MVP for B: #3 Lineman 3" in reply["story"]
    draws = cli.data("log", reply["entry"])["draws"]
    assert [d["label"] for d in draws if d["kind"] == "roll" and not d["typed"]] == [
        "fan factor"
    ] * 2
    assert "typed-in dice" in cli.text("log")


def test_a_total_that_might_be_a_double_is_asked_about(league):
    adjust(league, "A", "experience=6", player=1)
    [job] = league.do(Improve("A"), dice="table").waiting
    [job] = league.answer(job.id, 8).waiting
    assert job.question.kind == "confirm"
    [job] = league.answer(job.id, "yes").waiting
    assert "Dodge" in job.question.options


def test_pending_lists_by_coach_and_cancels(cli):
    waiting = cli.json("match", "start", "A", "B", code=3)
    assert set(waiting["question"]) >= {"kind", "prompt", "dice", "options", "default"}
    assert [(row["id"], row["coach"]) for row in cli.data("pending")] == [
        (waiting["id"], "Coach A")
    ]
    assert "Coach A" in cli.text("pending")
    cli.text("pending", "cancel", waiting["id"])
    assert cli.data("pending") == cli.data("match", "list") == []


def test_an_answer_is_not_taken_for_an_earlier_question_that_had_one_option(cli, plugin):
    source = """
        from attrs import define
        @define
        class Dine(Action):
            command = "dine"
            def run(self, ctx):
                menus = ["soup"], ["pie", "fish"], ["tea"]
                return {"meal": [ctx.ask("dish", "Which?", menu) for menu in menus]}
        @hookimpl
        def commands(): return Dine
    """
    cli.configure(rules=["third_edition", plugin("dinner", source)])
    asked = cli.json("dine", code=3)
    assert cli.data("answer", asked["id"], "fish")["meal"] == ["soup", "fish", "tea"]
