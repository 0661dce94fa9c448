"""Leagues saved in each released format, which every later release must open."""

import re
import shutil
from collections import Counter

import pytest

from support import ROOT

ODLOR = "Skärgård's Ödlor & Co"
# In the table's order: the team, its points, its treasury and its players.
FACTS = {
    "jaded_pbbl": [
        ("Anvils", 6, 30000, {"Blitzer": 3, "Catcher": 2, "Thrower": 2, "Ogre": 1, "Lineman": 3}),
        (
            ODLOR,
            0,
            10000,
            {
                "Black Orc Blocker": 3,
                "Blitzer": 2,
                "Thrower": 2,
                "Troll": 1,
                "Lineman": 3,
                "Goblin": 1,
            },
        ),
    ],
    "team_manager_cards": [
        ("Anvils", 6, 214, {"Lineman": 4, "Catcher": 2, "Thrower": 2, "Blitzer": 3, "Ogre": 1}),
        (ODLOR, 0, 162, {"Lineman": 4, "Thrower": 2, "Black Orc": 2, "Blitzer": 3, "Da Troll": 1}),
    ],
    "third_edition": [
        ("Anvils", 6, 40000, {"Blitzer": 3, "Catcher": 3, "Thrower": 2, "Lineman": 3}),
        (ODLOR, 0, 60000, {"Black Orc Blocker": 3, "Blitzer": 3, "Thrower": 2, "Lineman": 3}),
    ],
}


@pytest.fixture(params=FACTS)
def base(request, nowhere):
    home = ROOT / "tests" / "fixtures" / "format_1" / request.param
    shutil.copytree(home, nowhere.folder, dirs_exist_ok=True)
    return request.param


def test_a_format_1_league_opens_and_plays_on(nowhere, base):
    cli, found = nowhere, []
    for row in cli.data("standings"):
        team = cli.data("team", "show", row["team"])
        players = Counter(player["position"] for player in team["players"])
        found.append((row["team"], row["points"], team["treasury"], players))
    assert found == FACTS[base]
    assert [entry["action"] for entry in cli.data("log") if entry["undone_by"]] == ["adjust"]
    cli.text("verify")

    [job] = cli.data("pending")
    cli.text("answer", job["id"], "--auto")
    cli.text("match", "finish", "--team", "Rats", "--team", ODLOR, "--score", "3-0", "--auto")
    assert [(row["team"], row["won"]) for row in cli.data("standings")] == [
        ("Anvils", 2),
        ("Rats", 1),
        (ODLOR, 0),
    ]
    cli.text("verify")


def test_a_fixture_is_small_and_holds_no_path(nowhere, base):
    assert (nowhere.folder / "league.db").stat().st_size < 100_000
    nowhere.text("export", "all.jsonl")
    text = (nowhere.folder / "all.jsonl").read_text("utf-8")
    assert not re.findall(r"[\s\"'(]/\w+/\S*|\b[A-Z]:\\\\\S*", text)
