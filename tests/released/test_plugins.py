"""Plugins written against release 0.1.0 go on working, unedited."""

import shutil
from pathlib import Path

import pytest

from commish.testing import Sandbox, refused, side

PLUGINS = Path(__file__).parent / "plugins"
RULES = ["third_edition", "tavern.py"]


@pytest.fixture
def tavern(nowhere):
    shutil.copy(PLUGINS / "tavern.py", nowhere.folder)
    nowhere.text("init", ".", "--rules", ",".join(RULES), "--seed", 1)
    nowhere.configure(rules=RULES, tavern={"takings": "4k"})
    nowhere.add_teams("A", "B")
    return nowhere


def test_its_action_and_its_query(tavern):
    done = tavern.json("tavern", "stock", "A", 2, "--each", "5k")
    assert done["data"] == {"barrels": 2}
    assert done["story"] == ["A lay in 2."]
    assert done["next"] == ["tavern list A", "ask the landlord"]
    assert tavern.data("team", "show", "A")["treasury"] == 290_000
    assert "Barrels: 2" in tavern.text("team", "show", "A")
    assert "commish tavern list B" in tavern.text("tavern", "stock", "B", 1)

    [reason] = tavern.reasons("tavern", "stock", "A", 4)
    assert (reason["code"], reason["plugin"]) == ("cellar_full", "tavern")
    assert reason["message"] == "A: The cellar is full."

    tavern.text("adjust", "B", "casks=+2", "--why", "a gift")
    assert tavern.data("tavern", "list") == [["A", "2", ""], ["B", "3", ""]]
    page = " ".join(tavern.text("tavern", "list", "B").split())
    for words in ("Mind the step.", "Cellars", "Team Barrels Toasts", "B 3", "tavern stock TEAM 1"):
        assert words in page


def test_its_keys_lines_step_and_follow_up(tavern):
    tavern.text("tavern", "stock", "A", 2)
    assert "It is happy hour." in tavern.text("match", "start", "A", "B", "--happy-hour", "--auto")
    report = tavern.report(side("A", 1, rounds_bought=3, mvp=1), side("B", 0, mvp=1))
    waiting = tavern.json("match", "finish", report, code=3)
    story = "\n".join(waiting["story"])
    assert "+8,000 bar (tavern)" in story
    assert "+9,500 rounds (tavern)" in story
    assert waiting["question"]["options"] == ["Fans", "Referee"]
    tavern.text("answer", waiting["id"], "Referee")
    assert tavern.data("tavern", "list", "A") == [["A", "2", "Referee"]]
    tavern.text("amend", waiting["entry"], tavern.report(side("A", 2, mvp=1), side("B", 0, mvp=1)))
    assert tavern.data("tavern", "list", "A") == [["A", "2", "Referee"]]
    tavern.text("verify")


def test_its_checks_and_its_team_file_key():
    league = Sandbox.in_memory(RULES, folder=PLUGINS)
    for name in "AB":
        league.add_team(name, "Human", {"Lineman": 11}, buy={"fan_factor": 1}, barrels=4)
    assert league.command("tavern list", name="A").data == [["A", "4", ""]]
    with refused("barred"):
        league.command("team buy", team="A", item="cheerleader", count=21)
    with refused("tab_open"):
        league.command("team retire", team="B")
    league.command("team retire", team="A")
    assert league.team("A").retired == 1


def test_it_loads_where_the_plugin_that_it_uses_is_absent():
    league = Sandbox.in_memory(["team_manager_cards", "tavern.py"], folder=PLUGINS)
    league.add_team("A")
    assert league.command("tavern stock", team="A", barrels=1, price=0).data == {"barrels": 1}


def test_a_package_calls_hooks_of_its_own(tmp_path, monkeypatch):
    shutil.copytree(PLUGINS / "guild", tmp_path / "guild")
    listing = tmp_path / "guild-1.0.dist-info"
    listing.mkdir()
    (listing / "METADATA").write_text("Metadata-Version: 2.1\nName: guild\nVersion: 1.0\n")
    (listing / "entry_points.txt").write_text("[commish]\nguild = guild\n")
    monkeypatch.syspath_prepend(tmp_path)

    league = Sandbox.in_memory(["third_edition", "guild", "apprentice.py"], folder=PLUGINS)
    league.add_team("A", coach="Ann")
    outcome = league.command("guild meet", team="A")
    assert outcome.text.splitlines() == ["The guild hears A.", "The apprentice takes notes."]
    assert outcome.data == {
        "members": ["Smith", "Cooper", "Ann"],
        "master": "Wright",
        "candidates": ["Smith", "Wright"],
        "dues": [["entry_fee", 10, "guild"], ["tithe", 5, "apprentice"]],
        "objections": [["no_seal", "guild"]],
        "mottoes": [["guild", "By hammer"]],
    }
