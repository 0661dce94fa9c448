"""Short names, searching, completion, help and the terminal's width."""

import re
import sys

import click
import pytest

from commish.cli import run
from support import needs_posix


@pytest.fixture
def cli(nowhere):
    nowhere.text("init", ".", "--rules", "third_edition,house_rules_2001", "--seed", "1")
    for name, coach in (("Ashford Anvils", "Cy"), ("Ashby Rats", "Bo"), ("Ash", "Bo Two")):
        nowhere.text("team", "new", name, "--list", "Human", "--coach", coach, "--auto")
    return nowhere


@pytest.fixture
def at_terminal(monkeypatch):
    """Sits a person at a terminal 50 wide, with his answers. Gives those that he has not used."""

    def sit(*answers):
        left = list(answers)
        monkeypatch.setenv("COLUMNS", "50")
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True, raising=False)
        monkeypatch.setattr(click, "prompt", lambda _, default, **__: left.pop(0) or default)
        return left

    return sit


def test_the_beginning_of_a_name_or_a_coach_is_enough(cli):
    meant = {"ashf": "Ashford Anvils", "rats": "Ashby Rats", "cy": "Ashford Anvils", "ash": "Ash"}
    assert {typed: cli.data("team", "show", typed)["name"] for typed in meant} == meant
    assert cli.data("team", "show", "Bo")["name"] == "Ashby Rats"
    [reason] = cli.reasons("team", "show", "As")
    assert (
        reason["code"] == "unknown_team"
        and "Ashford Anvils, Ashby Rats or Ash" in reason["message"]
    )
    cli.text("adjust", "ashf", "treasury=100k", "--why", "a test")
    cli.text("team", "hire", "ashf", "catc", "--name", "Zoë Marsh")
    assert cli.data("log")[-1]["request"]["position"] == "Catcher"
    assert "Zoë Marsh" in cli.text("team", "fire", "ashf", "marsh")


def test_a_list_can_be_searched_and_a_new_team_is_named(cli, at_terminal):
    left = at_terminal("elf", "wood", "Di", "", "Ida, , Una")
    shown = cli.text("team", "new", "Oaks")
    team = cli.data("team", "show", "Oaks")
    assert left == [] and team["list"] == "Wood Elf"
    assert [player["name"] for player in team["players"]][:3:2] == ["Ida", "Una"]
    assert shown.count("High Elf") == 2 and shown.count("Skaven") == 1


def test_a_script_is_asked_what_it_always_was(cli):
    asked = cli.json("team", "new", "Oaks", "--coach", "Di", code=3)
    asked = cli.json("answer", asked["id"], "skav", code=3)
    assert cli.json("answer", asked["id"], "yes")["status"] == "done"


def test_nothing_is_wider_than_the_terminal(cli, at_terminal):
    at_terminal()
    shown = cli.text("match", "start", "ashf", "ashb", "--auto") + cli.text("team", "show", "ashf")
    shown += cli.text("challenge", "list") + cli.text("challenge", "list", "ashf")
    shown += cli.text("team", "hire", "ashf", "Wardancer", code=1) + cli.text("log")
    assert [line for line in click.unstyle(shown).splitlines() if len(line) > 50] == []


def test_help_lists_an_options_choices(cli):
    assert "--questions [line|each]" in cli.text("match", "finish", "--help")


@needs_posix
def test_an_example_fits_the_terminal(cli, at_terminal):
    example = cli.text("results", "import", "--help").partition("Example:")[2]
    at_terminal()
    broken = cli.text("results", "import", "--help").partition("Example:")[2]
    assert max(map(len, broken.splitlines())) <= 50
    assert broken.replace("\\\n", "").split() == example.split()


def test_help_groups_commands_and_has_a_sentence_for_each(cli):
    text = cli.text("--help").partition("Commands:")[2].partition("\n\n")[0]
    assert text.index(" Playing\n") < text.index("  match ") < text.index("  challenge ")
    entries = [" ".join(one.split()) for one in re.findall(r"^  \S+ +(.*(?:\n   .*)*)", text, re.M)]
    assert len(entries) > 25 and all(re.fullmatch(r"[A-Z].* .*[^.]\.", one) for one in entries)


def test_the_shell_completes_commands_and_teams(cli, monkeypatch, capsys):
    def offered(line):
        monkeypatch.setenv("COMP_WORDS", line)
        monkeypatch.setenv("COMP_CWORD", str(len(line.split()) - 1))
        with pytest.raises(SystemExit):
            run([])
        return [one.partition(",")[2] for one in capsys.readouterr().out.splitlines()]

    assert "compdef" in cli.text("completion", "zsh")
    monkeypatch.setenv("_COMMISH_COMPLETE", "bash_complete")
    assert "--json" in offered("commish nonsense --js")
    assert offered("commish chal") == ["challenge"]
    assert offered("commish team show ashf") == ["'Ashford Anvils'"]
    assert offered("commish team hire Ash Thr") == ["Thrower"]
