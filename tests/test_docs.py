"""The docs' own commands and code, run as written. The README's are run by real processes."""

import os
import re
import select
import shlex
import subprocess
import sys

import pytest

from commish.testing import check_conformance
from support import ROOT, blocks, follow, needs_posix, shell


@needs_posix
def test_the_readme_takes_a_newcomer_to_the_standings(tmp_path):
    [first_league] = [block for block in blocks("README.md", "sh") if "commish init" in block]
    printed = shell(first_league, tmp_path)
    assert re.search(r"1 +Ashford Anvils +1 +1 +0 +0 +2-1 +0-0 +3\n", printed)


def test_ci_runs_the_readmes_test_command():
    [command] = [block.strip() for block in blocks("README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci" / "run").read_text()


def test_the_guides_team_file_and_report_go_in(nowhere):
    team, report, *_ = blocks("docs/guide.md", "toml")
    nowhere.text("init", ".", "--rules", "third_edition")
    nowhere.text("team", "add", nowhere.write("anvils.toml", team))
    nowhere.text("team", "new", "Brine Rats", "--list", "Skaven", "--coach", "Bo", "--auto")
    assert (
        nowhere.data("match", "finish", nowhere.write("r.toml", report), "--auto")["winner"]
        == "Ashford Anvils"
    )


def test_the_python_api_pages_code_runs(nowhere):
    exec("".join(blocks("docs/python_api.md", "python")), {})
    assert nowhere.data("-C", "my-league", "standings")[0]["team"] == "Anvils"


def test_the_page_on_bases_gives_a_whole_one(nowhere):
    [base] = blocks("docs/bases.md", "python")
    nowhere.write("street_bowl.py", base)
    check_conformance("street_bowl.py", folder=nowhere.folder, mischief=0)
    for line in "".join(blocks("docs/bases.md", "sh")).splitlines():
        nowhere.text(*shlex.split(line)[1:])
    winners = nowhere.data("team", "show", "Alley Cats")
    assert winners["treasury"] > 100 and winners["players"][0]["experience"] == 2


@needs_posix
def test_at_a_terminal_it_asks_and_can_be_told_later(cli):
    import pty

    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "commish", "match", "start", "A", "B"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            screen = ""
            for asked, reply in enumerate(["wardancer", "blitzer", "", "later"], 1):
                while screen.count("(or 'later'") < asked:
                    assert select.select([ours], [], [], 60)[0], screen
                    screen += os.read(ours, 4096).decode()
                os.write(ours, f"{reply}\n".encode())
            assert process.wait(60) == 3
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert '"wardancer" is not one of the choices' in screen
    assert screen.count("A hire Blitzer as #12") == 1
    assert [row["coach"] for row in cli.data("pending")] == ["Coach B"]


@needs_posix
@pytest.mark.parametrize("page", ["jaded_pbbl", "team_manager_cards", "house_rules_2001", "bb2025"])
def test_a_rule_sets_walk_through_runs(nowhere, page):
    assert "Match 1" in follow(nowhere, f"docs/{page}.md")


@needs_posix
def test_the_page_on_simulation_runs(nowhere):
    script, years = blocks("docs/simulate.md", "sh")
    printed = shell(script.replace("--seasons 20", "--seasons 2"), nowhere.folder)
    assert "report.html" in printed
    printed = shell(years.replace("--seasons 4", "--seasons 1"), nowhere.folder)
    assert "Measures in year 3" in printed
    [plugin] = blocks("docs/simulate.md", "python")
    nowhere.write("ours.toml", {"rules": ["third_edition", nowhere.write("ours.py", plugin)]})
    assert "Teams with under 50,000" in nowhere.text("simulate", "ours.toml", "--seasons", 1)


def test_the_playtest_of_jaded_runs(nowhere, monkeypatch):
    monkeypatch.chdir(ROOT / "examples" / "playtest")
    [script] = blocks("examples/playtest/README.md", "sh")
    words = script.splitlines()[-1].split()[1:]
    rows = nowhere.data(*words, "--seasons", 1, "--rounds", 3, "--teams", 4, "--jobs", 1)
    labels = {measure["label"] for row in rows for measure in row["measures"]}
    page = (ROOT / "examples" / "playtest" / "README.md").read_text("utf-8")
    quoted = set(re.findall(r"^\| ([^|]+) \| [^|]*±", page, re.MULTILINE))
    assert quoted and quoted <= labels


def test_a_league_moves_in_from_one_page(nowhere, monkeypatch):
    roster, season = blocks("docs/moving.md", "csv")
    for line in "".join(blocks("docs/moving.md", "sh")).splitlines():
        if not line.startswith("cd "):
            nowhere.text(*shlex.split(line)[1:])
            continue
        monkeypatch.chdir(folder := line[3:])
        nowhere.write(f"{folder}/season.csv", season)
        teams = {"owls": "Oak Owls", "elms": "Elm Elks", "firs": "Fir Foxes", "yews": "Yew Yaks"}
        for file, name in teams.items():
            nowhere.write(f"{folder}/{file}.csv", roster.replace("Oak Owls", name))
    table = [(row["team"], row["played"], row["points"]) for row in nowhere.data("standings")]
    assert table[:2] == [("Fir Foxes", 1, 3), ("Oak Owls", 1, 3)]
    fixtures = nowhere.data("fixtures")
    assert [(one["round"], one["due"]) for one in fixtures if one["match"]] == [
        (1, "2025-09-06"),
        (2, "2025-09-13"),
    ]
    owls = nowhere.data("team", "show", "Owls")
    assert (owls["treasury"], owls["players"][1]["absent"]) == (50_000, True)
