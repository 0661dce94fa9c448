"""Correcting a match by its own number, from its report or by prompts."""

import tomllib

import pytest

from commish.testing import side

TIP = "from commish import *\n@hookimpl\ndef winnings(): return Line('tip', {})"


def play_by_report(cli):
    scored = side("A", 2, {1: {"touchdowns": 1}}, mvp=5)
    cli.text("match", "finish", cli.report(scored, side("B", 1), played="2001-10-20"), "--auto")


def play_by_prompts(cli):
    words = ["match", "finish", "--team", "A", "--team", "B", "--score", "2-1"]
    reply = cli.json(*words, "--played", "2001-10-20", code=3)
    cli.text("answer", reply["id"], "1", "--auto")


@pytest.mark.parametrize("play", [play_by_report, play_by_prompts])
def test_match_report_gives_the_report_as_it_stands_to_edit_and_give_back(cli, play):
    play(cli)
    printed, file = cli.text("match", "report", 1), cli.folder / "reports" / "match-1.toml"
    written = tomllib.loads(file.read_text())
    assert written == tomllib.loads(printed) and str(written["played"]) == "2001-10-20"
    assert [team["score"] for team in written["teams"]] == [2, 1]
    assert [line["touchdowns"] for line in written["teams"][0]["players"]] == [1] + [0] * 10
    assert cli.data("amend", "--match", 1, file)["changes"] == []

    file.write_text(file.read_text().replace("score = 1", "score = 2"))
    cli.text("amend", "--match", 1, file, "--auto")
    assert [row["drawn"] for row in cli.data("standings")] == [1, 1]
    again = tomllib.loads(cli.data("match", "report", 1)["toml"])
    assert [team["score"] for team in again["teams"]] == [2, 2]


def test_a_match_is_corrected_by_prompts_that_start_from_what_it_says(cli):
    play_by_report(cli)
    reply = cli.json("amend", "--match", 1, code=3)
    for expected, typed in [
        ("nothing more", "A"),
        ("score", "touchdowns"),
        ("1", "2 2"),
        ("nothing more", "B"),
        ("score", "injury"),
        ("none", "3=Smashed Knee"),
        ("nothing more", "A"),
        ("score", "winnings"),
        ("none", "40k"),
    ]:
        assert reply["question"]["default"] == expected
        if typed == "2 2":
            assert cli.codes("answer", reply["id"], "44") == ["bad_answer"]
        reply = cli.json("answer", reply["id"], typed, code=3)
    cli.text("answer", reply["id"], "--auto")
    team = cli.data("team", "show", "A")
    assert [player["experience"] for player in team["players"][:2]] == [0, 6]
    assert team["treasury"] == 340_000 and cli.data("team", "show", "B")["players"][2]["absent"]


def test_the_log_tells_a_corrected_match_from_an_undone_one(cli):
    play_by_report(cli)
    cli.text("amend", "--match", 1, cli.report(side("A", 3), side("B")), "--auto")
    assert "corrected" in cli.text("log") and "undone" not in cli.text("log") + cli.text("log", 3)
    assert cli.data("log", 3)["status"] == "replaced"
    cli.text("undo")
    assert not [
        row for row in cli.text("log").splitlines() if "match finish" in row and "undone" in row
    ]
    cli.text("void", "--match", 1)
    assert "undone by" in cli.text("log", 3) and cli.data("log", 3)["status"] == "undone"


def test_a_match_with_no_report_says_why(cli):
    cli.text("match", "forfeit", "A", "B")
    cli.text("match", "start", "A", "B", "--auto")
    for id, why in ((1, "forfeited"), (2, "started")):
        assert why in cli.text("match", "report", id, code=1)
    assert cli.codes("amend", "--match", 9) == ["unknown_match"]
    cli.text("amend", code=2)
    cli.text("void", 3, "--match", 1, code=2)


def test_played_and_friendly_need_no_file(cli):
    words = ["--team", "A", "--team", "B", "--score", "1-0", "--played", "2001-10-20", "--friendly"]
    cli.text("match", "finish", *words, "--auto")
    [match] = cli.data("match", "list")
    assert (match["stage"], match["played"]) == ("friendly", "2001-10-20")


def test_after_an_upgrade_it_says_which_entries_would_differ_and_how(cli):
    cli.write("tip.py", TIP.format(1_000))
    cli.configure(rules=["third_edition", "tip.py"])
    first = cli.json("team", "buy", "B", "cheerleader")["entry"]
    for mvp in (1, 2):
        cli.text("match", "finish", cli.report(side("A", mvp=mvp), side("B", mvp=mvp)))
    held = cli.data("team", "show", "A")["treasury"]
    cli.write("tip.py", TIP.format(30_000))
    [reason] = cli.reasons("void", first)
    for words in ("Entry 4 ", "Entry 5 ", "+1,000 tip", "+30,000 tip"):
        assert words in reason["message"]
    assert f"treasury {held:,} → {held + 58_000:,}" in reason["message"]


def test_a_long_correction_reports_its_progress(league):
    entries = [league.finish(side("A", mvp=n), side("B", mvp=n)).entry for n in range(1, 5)]
    seen = []
    league.progress = lambda work, done, total: seen.append((done, total))
    league.void(entries[0])
    assert seen == [(done, 4) for done in range(4)] * 2


def test_the_base_cannot_change_once_there_are_teams(cli):
    cli.configure(rules=["team_manager_cards"])
    for words in ("rules check", "verify", "standings", "match start A B"):
        assert cli.codes(*words.split()) == ["base_changed"]
    cli.text("backup", "copy.db")
    cli.configure(rules=["third_edition", "house_rules_2001"])
    cli.text("rules", "check")


def test_a_refusal_sends_whoever_is_correcting_by_prompts_back_to_them(cli):
    play_by_report(cli)
    reply = cli.json("amend", "--match", 1, code=3)
    for typed in ("B", "touchdowns", "4 4"):
        reply = cli.json("answer", reply["id"], typed, code=3)
    [reason] = cli.reasons("answer", reply["id"], "nothing more")
    assert reason["code"] == "bad_answer" and reason["message"].startswith("B: its players have 2")
    for typed in ("B", "score", "2"):
        reply = cli.json("answer", reply["id"], typed, code=3)
    cli.text("answer", reply["id"], "--auto")
    assert [row["drawn"] for row in cli.data("standings")] == [1, 1]


def test_only_looking_at_the_prompts_records_nothing(cli):
    play_by_report(cli)
    before = cli.data("log")
    cli.text("answer", cli.json("amend", "--match", 1, code=3)["id"], "nothing more")
    assert cli.data("log") == before and cli.data("pending") == []


def test_the_report_takes_the_place_of_a_form_that_was_never_filled_in(cli):
    cli.text("match", "start", "A", "B", "--auto")
    cli.text("match", "finish", "--score", "2-1", "--auto")
    assert cli.data("match", "report", 1)["report"] == "reports/match-1.toml"


def test_a_late_report_that_is_given_twice_is_pointed_out(cli):
    play_by_report(cli)
    late = cli.report(side("A", 1), side("B"), played="2001-10-10")
    cli.text("match", "finish", late, "--auto")
    assert "Match 2 has the same date and score" in cli.text("match", "finish", late, "--auto")


def test_the_report_keeps_its_lines_in_the_order_that_the_apothecary_saw_them(cli):
    hurt = side("A", 0, {7: {"injury": "roll"}, 5: {"injury": "roll"}})
    cli.text("match", "finish", cli.report(hurt, side("B")), "--auto")
    lines = tomllib.loads(cli.text("match", "report", 1))["teams"][0]["players"]
    assert [line["number"] for line in lines[:3]] == [7, 5, 1]


def test_a_form_that_was_never_filled_in_amends_nothing(cli):
    cli.text("match", "start", "A", "B", "--auto")
    cli.text("match", "finish", "--score", "2-1", "--auto")
    assert cli.codes("amend", "--match", 1, "reports/match-1.toml") == ["blank_form"]
