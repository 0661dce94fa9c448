"""Odd figures, odd bytes and odd places to write to: each works, or is plainly refused."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from commish import quoted
from commish.cli import run

COMMISH = [sys.executable, "-m", "commish"]
HUGE, LONG = "9" * 30, "x" * 5000
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes, bytes and time zones")


@pytest.mark.parametrize(
    "words",
    [
        "standings --now 0001-01-01T00:00",
        "team buy A cheerleader --now 9999-12-31T23:59",
        f"log --last {HUGE}",
        f"log {HUGE}",
        f"answer {HUGE}",
        f"match report {HUGE}",
        f"void --match {HUGE}",
        f"amend {HUGE}",
        f"-C {LONG} standings",
        *(f"{command} {LONG}" for command in ("team add", "match finish", "publish", "amend 1")),
        *(f"{command} {LONG}" for command in ("export", "backup", "results import")),
        f"init {LONG} --rules third_edition",
    ],
    ids=lambda words: words[:30],
)
def test_it_is_refused_in_plain_words(cli, words):
    assert run([*words.split(), "--json"]) in (1, 2)
    [reason] = json.loads(cli._capsys.readouterr().out)["reasons"]
    assert reason["code"] not in ("internal_error", "plugin_error", "damaged_journal")


def test_a_crowd_of_any_size_is_rolled_for(cli):
    cli.text("adjust", "A", "fan_factor=999", "--why", "a test")
    cli.text("match", "start", "A", "B", "--auto")
    cli.text("match", "finish", "--score", "1-0", "--auto")


def test_a_double_forfeit_that_a_plugin_calls_a_draw_is_listed_and_published(cli):
    rule = "def draw(ctx, match):\n    for side in match.sides: side.outcome = 'draw'\n"
    rule += "@hookimpl\ndef steps(): return Step('forfeit', 'draw', draw)\n"
    cli.write("kind.py", f"from commish import *\n{rule}")
    cli.configure(rules=["third_edition", "kind.py"])
    cli.text("match", "forfeit", "A", "B", "--both")
    assert cli.data("match", "list")[0]["outcomes"] == ["draw", "draw"]
    cli.text("publish", "site")


def test_a_plugin_that_prints_does_not_spoil_json(cli):
    cli.write("loud.py", "import commish\nprint(1)\n@commish.hookimpl\ndef bought(): print(2)")
    cli.configure(rules=["third_edition", "loud.py"])
    done = subprocess.run(
        [*COMMISH, "team", "buy", "A", "cheerleader", "--json"], capture_output=True
    )
    assert json.loads(done.stdout)["status"] == "done"


@posix
@pytest.mark.parametrize(("item", "code"), [("cheerleader", 0), ("unicorn", 1)])
@pytest.mark.parametrize("how", [[], ["--json"]])
def test_a_reader_that_has_gone_does_not_change_the_exit_code(cli, item, code, how):
    reader, writer = os.pipe()
    os.close(reader)
    words = [*COMMISH, "team", "buy", "A", item, *how]
    done = subprocess.run(words, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == code and b"Error" not in done.stderr
    assert len(cli.data("log")) == 3 - code


def test_redirected_output_is_utf_8_whatever_the_code_page(cli):
    cli.add_teams("Łęcka")
    environment = os.environ | {"PYTHONIOENCODING": "cp1250"}
    assert "Łęcka" in subprocess.check_output([*COMMISH, "team", "list"], env=environment).decode()


def test_a_byte_that_is_not_utf_8_is_refused(cli):
    cli.configure(rules=["third_edition", "house_rules_2001"])
    assert cli.codes("dispute", "toss", "A", "B", "caf\udce9") == ["bad_text"]
    cli.text("publish", "site")


@posix
def test_the_deadline_that_is_shown_is_the_one_enforced_when_the_clocks_go_back(cli):
    def commish(*words):
        berlin = os.environ | {"TZ": "CET-1CEST,M3.5.0,M10.5.0/3"}
        return subprocess.run([*COMMISH, "challenge", *words], env=berlin, capture_output=True)

    cli.configure(
        rules=["third_edition", "house_rules_2001"], house_rules_2001={"response_hours": 24}
    )
    issued = commish("issue", "A", "B", "--now", "2026-10-24T20:00")
    assert b"by 2026-10-25 19:00" in issued.stdout
    late = ["accept", "1", "--now", "2026-10-25T21:00", "--answered"]
    assert commish(*late, "2026-10-25T19:01").returncode == 1
    assert commish(*late, "2026-10-25T19:00").returncode == 0


def test_hints_are_quoted_as_windows_needs(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("os.name", "nt")
        typed = [quoted(name) for name in ("Rats!", "Ann's Lot", "Ca$h Cows")]
    assert typed == ['"Rats!"', '"Ann\'s Lot"', "'Ca$h Cows'"]


def test_a_hint_for_a_team_that_begins_with_a_dash_can_be_run(cli):
    reply = cli.json("adjust", "A", "name=-Dash", "--why", "a test")
    assert "-Dash" in cli.text(*shlex.split(reply["next"][0]))


def test_publish_does_not_replace_a_file_that_differs_only_in_case(cli):
    cli.write("site/Index.html", "mine")
    assert cli.codes("publish", "site") == ["would_overwrite"]


def test_many_faults_are_folded_into_a_few_lines(cli):
    team = {"name": "C", "coach": "C", "list": "Human"}
    file = cli.write("c.toml", team | {f"key{n}": 1 for n in range(500)})
    assert len(cli.text("team", "add", file, code=1).splitlines()) < 40
