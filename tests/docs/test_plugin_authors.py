"""The examples for those who write rules and programs, and who simulate them."""

import re
import tomllib

from commish.testing import check_conformance, side
from support import ROOT, blocks, commands, needs_posix, shell

TUTORIAL = "docs/house_rules.md"


def test_a_dry_run_shows_the_first_house_rule_at_work(club):
    club.write("first_meeting.py", blocks(TUTORIAL, "python")[0])
    club.configure(**tomllib.loads(blocks(TUTORIAL, "toml")[2]))
    checked, tried = (club.text(*words) for words in commands(blocks(TUTORIAL, "sh")[0]))
    assert "first_meeting" in checked
    assert tried.count("+10,000 first meeting (first_meeting)") == 2
    assert club.data("match", "list") == []


def test_plugin_new_writes_what_the_page_lists(nowhere):
    [words] = commands(blocks(TUTORIAL, "sh")[1])
    nowhere.text(*words)
    package = nowhere.folder / "pay_day"
    project = tomllib.loads((package / "pyproject.toml").read_text())["project"]
    assert list(project["entry-points"]["commish"]) == ["pay_day"]
    assert (package / "README.md").exists() and list(package.rglob("test_*.py"))


def test_a_report_key_is_on_the_form_and_an_invariant_notices_a_second_mascot(cli, plugin):
    """The page's two fragments, with the state and the step that they leave to the reader."""
    keys, invariant = blocks(TUTORIAL, "py")[3:]
    rest = """
@define
class Mascots:
    number: int = 0

def adopt(ctx, match):
    for team in match.teams:
        team.state(Mascots).number += match.report_of(team).keys(Found).mascot_found

@hookimpl
def steps():
    return Step("post_match", "adopt", adopt, after="winnings")
"""
    source = "\n".join(["from attrs import define, frozen", keys, invariant, rest])
    cli.configure(rules=["third_edition", plugin("mascots", source)])
    cli.text("match", "start", "A", "B", "--auto")
    assert "mascot_found = false" in (cli.folder / "reports" / "match-1.toml").read_text("utf-8")
    found = cli.report(side("A", 1, mascot_found=True), side("B"))
    for second in (False, True):
        cli.text("match", "finish", found, "--auto")
        assert ("A has two mascots." in cli.text("rules", "check")) == second


def test_the_python_api_pages_code_runs(nowhere):
    exec("".join(blocks("docs/python_api.md", "python")), {})
    assert nowhere.data("-C", "my-league", "standings")[0]["team"] == "Anvils"


def test_the_page_on_bases_gives_a_whole_one(nowhere):
    [base] = blocks("docs/bases.md", "python")
    nowhere.write("street_bowl.py", base)
    check_conformance("street_bowl.py", folder=nowhere.folder, mischief=0)
    for words in commands("".join(blocks("docs/bases.md", "sh"))):
        nowhere.text(*words)
    winners = nowhere.data("team", "show", "Alley Cats")
    assert winners["treasury"] > 100 and winners["players"][0]["experience"] == 2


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
    [script] = blocks("examples/playtest/README.md", "sh")
    move, study = script.splitlines()
    monkeypatch.chdir(ROOT / move.removeprefix("cd "))
    [words] = commands(study)
    rows = nowhere.data(*words, "--seasons", 1, "--rounds", 3, "--teams", 4, "--jobs", 1)
    labels = {measure["label"] for row in rows for measure in row["measures"]}
    page = (ROOT / "examples" / "playtest" / "README.md").read_text("utf-8")
    quoted = set(re.findall(r"^\| ([^|]+) \| [^|]*±", page, re.MULTILINE))
    assert quoted and quoted <= labels
