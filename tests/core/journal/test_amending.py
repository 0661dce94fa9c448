"""Correcting old entries. Cases 1, 2, 3 and 11 are faults reported against other league managers."""

import re
from datetime import datetime
from random import Random

import pytest

from commish import DrawSchedule, FinishMatch, Hire, Refused
from commish.autoplay.season import Autoplay
from commish.journal.corrections.plans import draw_names
from commish.model.state import from_plain
from commish.testing import Sandbox, broken_invariants, side
from support import COMBINATIONS, adjust, refused, report, sized, third_edition

VOIDS = 4


def table(league):
    return {row.team: (row.played, row.points) for row in league.standings()}


def test_case_1_voiding_a_match_gives_back_what_was_spent_before_it(league):
    adjust(league, "A", "treasury=50k")
    before = league.documents()
    with league.scripted(freebooter=["Lineman", "none", "none"]):
        league.start("A", "B")
    assert league.team("A").treasury == 25_000
    hurt = {2: {"injury": "dead"}, 3: {"injury": "Smashed Knee"}}
    result = league.finish(side("A", 1, hurt, winnings=60_000, fan_factor_change=1), side("B"))
    outcome = league.void(result.entry)
    assert league.team("A").treasury == 50_000 and "treasury 85,000 → 50,000" in outcome.text
    assert league.documents() == before and table(league) == {"A": (0, 0), "B": (0, 0)}
    assert league.verify() == []


def test_case_2_a_voided_result_reopens_its_fixture():
    league = third_edition(teams="ABCD")
    league.auto(DrawSchedule())
    wrong = league.finish(side("A", 1), side("B")).entry
    league.finish(side("C", 1), side("D"))
    league.void(wrong)
    assert league.finish(side("A", 0), side("B", 2)).data["id"] == 3
    assert table(league) == {"A": (1, 0), "B": (1, 3), "C": (1, 3), "D": (1, 0)}


def test_case_3_winnings_that_were_spent_stop_the_void_until_the_purchase_is_dropped(league):
    adjust(league, "A", "treasury=0")
    result = league.finish(side("A", 2, {1: {"touchdowns": 2}}, winnings=60_000), side("B")).entry
    bought = league.auto(Hire("A", "Lineman")).entry
    assert len(league.team("A").player(1).advances) == 1
    before = league.documents()
    with refused("no_longer_holds", "later_entries") as caught:
        league.void(result)
    assert "hire Lineman" in str(caught.value) and f"--drop {bought}" in str(caught.value)
    assert league.documents() == before

    league.void(result, drop=[bought])
    team = league.team("A")
    assert (team.treasury, len(team.players), team.player(1).advances) == (0, 11, [])


def test_case_11_a_death_in_the_first_of_fifteen_matches_and_its_undoing(league):
    entries = [
        league.finish(side("A", 0, {1: {"completions": 1}}), side("B")).entry for _ in range(15)
    ]
    before, death = league.documents(), report(side("A", 0, {1: {"injury": "dead"}}), side("B"))
    with refused("no_longer_holds", "later_entries") as caught:
        league.amend(entries[0], death, auto=True)
    assert caught.value.codes.count("no_longer_holds") == 14

    league.amend(entries[0], death, drop=entries[1:], auto=True)
    assert table(league)["A"] == (1, 1) and len(league.team("A").players) == 10
    league.undo()
    assert league.documents() == before and table(league)["A"] == (15, 15)
    assert league.team("A").player(1).career["appearances"] == 15 and league.verify() == []


def test_typed_dice_and_old_options_are_kept(cli):
    cli.text("match", "finish", "--team", "A", "--team", "B", "--score", "1-0", "--auto")
    cli.text("team", "buy", "A", "apothecary")
    cli.write(
        "league.toml",
        {"name": "X", "rules": ["third_edition"], "third_edition": {"apothecary_price": 1}},
    )
    key = "winnings.1"
    assert key in cli.text("log", "3")
    cli.text("amend", "3", "--answer", f"{key}=1")
    low = cli.data("team", "show", "A")["treasury"]
    assert "→" in cli.text("amend", "3", "--answer", f"{key}=6")
    assert cli.data("team", "show", "A")["treasury"] == low + 50_000
    assert "50,000" in cli.data("log")[-1]["summary"]
    cli.text("amend", "3", cli.write("r.toml", {"teams": [side("A", 3), side("B")]}), "--auto")
    assert "typed-in dice" in cli.text("log") and cli.data("standings")[0]["score_for"] == 3
    assert cli.codes("amend", "3", "--answer", f"{key}=7") == ["bad_answer"]
    assert cli.codes("amend", "3", "--answer", "winings=1") == ["unknown_answer"]
    for _ in range(3):
        cli.text("undo")
    assert cli.data("standings")[0]["score_for"] == 1 and "All is well" in cli.text("verify")


def test_a_wrong_skill_is_amended(league):
    with league.scripted(star_player_roll=(2, 3), skill="Tackle", mvp=[5, 5]):
        entry = league.finish(side("A", 2, {1: {"touchdowns": 2}}), side("B")).entry
    league.auto(Hire("A", "Blitzer"))
    league.amend(entry, answers={"skill": "Block"})
    assert league.team("A").player(1).skills == ["Block"] and len(league.team("A").players) == 12


def test_a_question_that_newly_arises_is_asked_before_anything_changes(league):
    entry = league.finish(side("A", 2, mvp=5), side("B", mvp=5)).entry
    before = league.documents()
    scored = report(side("A", 2, {1: {"touchdowns": 2}}, mvp=5), side("B", mvp=5))
    [job] = league.amend(entry, scored).waiting
    assert job.question.coach == "Coach of A" and league.documents() == before
    with refused("bad_answer"):
        league.answer(job.id, "Juggling")
    choice = job.question.options[-1]
    assert league.answer(job.id, choice).waiting == league.pending() == []
    assert league.team("A").player(1).advances == [choice]


def test_a_late_report_goes_in_at_its_date():
    league = third_edition(teams="ABC")
    league.finish(side("A"), side("C"), played="2001-10-20")
    hurt = side("A", 0, {1: {"injury": "Smashed Knee"}})
    late = league.finish(hurt, side("B"), played="2001-10-10")
    with league.view() as view:
        assert [result.match for result in view.league.results()] == [late.data["id"], 1] == [2, 1]
    player = league.team("A").player(1)
    assert (player.misses, player.career["appearances"]) == (0, 1)


def test_changed_or_missing_code_never_rewrites_the_past_unasked(cli):
    rule = "from commish import *\n@hookimpl\ndef winnings(): return Line('tip', {})"
    cli.write("tip.py", rule.format(1_000))
    cli.write("league.toml", {"name": "X", "rules": ["third_edition", "tip.py"]})
    bought = cli.json("team", "buy", "B", "cheerleader")["entry"]
    cli.text("match", "finish", "--team", "A", "--team", "B", "--auto")
    held = cli.data("team", "show", "A")["treasury"]

    cli.write("league.toml", {"name": "X", "rules": ["third_edition"]})
    assert cli.codes("void", bought) == ["rules_changed"]
    cli.write("league.toml", {"name": "X", "rules": ["third_edition"], "former_rules": ["tip.py"]})
    cli.text("void", bought, "--dry-run")
    cli.write("tip.py", rule.format(3_000))
    assert cli.codes("void", bought) == ["rules_changed"]
    cli.text("void", bought, "--accept-changed-rules", "--auto")
    assert cli.data("team", "show", "A")["treasury"] == held + 2_000


@pytest.mark.parametrize("rules", COMBINATIONS, ids="+".join)
def test_amending_an_entry_to_what_it_said_changes_nothing(rules):
    league, rng = Sandbox.in_memory(rules, 7), Random(7)
    coaches = Autoplay(league, rng, datetime(2001, 1, 1))
    coaches.found_teams(sized(4, 6))
    coaches.play_season()
    before, journal = league.documents(), league.log()
    stories = [entry.story for entry in journal]

    first = next(entry for entry in journal if entry.action == "match finish")
    same = from_plain(first.request, FinishMatch).report
    assert league.amend(first.id, same).data["changes"] == []
    entry = rng.choice([one for one in journal if draw_names([one])])
    name, (_, draw) = rng.choice(list(draw_names([entry]).items()))
    assert league.amend(entry.id, answers={name: draw.value}).data["changes"] == []
    assert league.documents() == before and league.verify() == []
    assert [entry.story for entry in league.log() if entry.stands] == stories


@pytest.mark.parametrize("rules", [COMBINATIONS[3], COMBINATIONS[7], COMBINATIONS[9]], ids="+".join)
def test_any_void_leaves_a_sound_league_and_can_be_undone(rules):
    league, rng = Sandbox.in_memory(rules, 3), Random(3)
    coaches = Autoplay(league, rng, datetime(2001, 1, 1))
    coaches.found_teams(sized(3, 4))
    coaches.play_season()
    before = league.documents()
    for entry in rng.sample([one for one in league.log() if not one.cause], VOIDS):
        try:
            league.void(entry.id, auto=True)
        except Refused as refusal:
            assert refusal.codes[-1] == "later_entries" and league.documents() == before
            named = [int(id) for id in re.findall(r"--drop (\d+)", str(refusal))]
            if "There may be more" in str(refusal):
                continue
            league.void(entry.id, drop=named, auto=True)
        assert broken_invariants(league) == []
        # Neither a losing bid nor the acceptance of a challenge since played leaves any trace.
        assert league.documents() != before or entry.action in ("challenge accept", "auction bid")
        league.undo()
        assert league.documents() == before and league.verify() == []


def test_a_late_report_names_what_it_breaks_and_takes_drop(cli):
    def finish(played, line, *more, code=0):
        teams = [side("A", 0, {1: line}), side("B")]
        file = cli.write("r.toml", {"played": played, "teams": teams})
        return cli.json("match", "finish", file, "--auto", *more, code=code)

    later = finish("2001-10-20", {"completions": 1})["entry"]
    death = ("2001-10-10", {"injury": "dead"})
    assert finish(*death, code=1)["reasons"][0]["code"] == "no_longer_holds"
    assert finish(*death, "--drop", later)["data"]["removed"][0] == later
    assert len(cli.data("team", "show", "A")["players"]) == 10


def test_an_amended_report_keeps_its_date_and_may_use_a_teams_new_name(league):
    entry = league.finish(side("A", 2), side("B"), played="2001-10-20").entry
    adjust(league, "A", "name=Zed")
    outcome = league.amend(entry, report(side("Zed", 2), side("B", 1)), auto=True)
    assert "touchdowns 2-0 → 2-1" in outcome.text
    league.finish(side("Zed"), side("B"), played="2001-10-10")
    with league.view() as view:
        assert [result.played.day for result in view.league.results()] == [10, 20]


def test_with_table_dice_a_roll_that_newly_arises_is_asked_for(league):
    entry = league.finish(side("A", 2, mvp=5), side("B")).entry
    scored = report(side("A", 2, {1: {"touchdowns": 2}}, mvp=5), side("B"))
    [job] = league.amend(entry, scored, dice="table").waiting
    assert (job.question.kind, job.question.dice) == ("roll", "2d6")
