from datetime import datetime
from random import Random

import pytest

from commish import League
from commish.autoplay.season import Autoplay
from commish.testing import side
from support import sized

VETERANS = """
name = "Old Guard"
coach = "Ann"
list = "Human"
treasury = "120k"
rerolls = 3
fan_factor = 12

[[players]]
position = "Blitzer"
name = "Zoë Łęcka"
experience = 12
skills = ["Guard", "Tackle"]
injuries = ["Smashed Collar Bone"]
misses = 1

[[players]]
position = "Lineman"
count = 9
"""
ROSTER = """Team,Coach,List,Treasury,Re-rolls,Fan factor,#,Name,Position,SPPs,Skills,Injuries,Misses
Old Guard,Ann,Human,"120,000",3,12,1,Zoë Łęcka,Blitzer,12,"Block, Guard, Tackle",Smashed Collar Bone,1
""" + "".join(f",,,,,,{number},,Lineman,,,,\n" for number in range(2, 11))
KEPT = ("number", "name", "position", "list", "experience", "stats", "value", "advances")


@pytest.mark.parametrize(("name", "text"), [("old.toml", VETERANS), ("old.csv", ROSTER)])
def test_an_existing_team_is_entered_as_it_stands(cli, name, text):
    cli.text("team", "add", "--existing", cli.write(name, text))
    team = cli.data("team", "show", "Old Guard")
    zoe = team["players"][0]
    assert (team["treasury"], team["assets"]["fan_factor"], len(team["players"])) == (
        120_000,
        12,
        10,
    )
    assert (zoe["experience"], zoe["skills"]) == (12, ["Block", "Guard", "Tackle"])
    assert (zoe["stats"]["st"], zoe["absent"], zoe["advances"]) == (2, True, ["Guard", "Tackle"])
    cli.text("verify")
    cli.text("undo")
    assert cli.codes("team", "show", "Old Guard") == ["unknown_team"]


def test_without_the_option_the_refusal_names_it(cli):
    assert "--existing" in cli.text("team", "add", cli.write("old.toml", VETERANS), code=1)


@pytest.mark.parametrize(
    ("good", "bad", "told"),
    [
        ("experience = 12", "experience = 2.5", "old.toml, Blitzer, experience"),
        ("experience = 12", "experience = -1", "old.toml, Blitzer, experience"),
        ("misses = 1", "ma = -1", "old.toml, Blitzer, ma"),
        ("misses = 1", 'peaked = "false"', "old.toml, Blitzer, peaked"),
        ("misses = 1", "mises = 1", 'Did you mean "misses"'),
        ('"Guard"', '"Gaurd"', 'Did you mean "Guard"'),
        ("count = 9", "count = 17", "at most"),
        ("rerolls = 3", "apothecary = 2", "at most 1"),
    ],
)
def test_a_bad_figure_is_refused_with_its_place(cli, good, bad, told):
    file = cli.write("old.toml", VETERANS.replace(good, bad))
    assert told in cli.text("team", "add", "--existing", file, code=1)


def test_a_plain_sheet_founds_a_new_team(cli):
    file = cli.write("new.csv", "position,count,fan factor\nLineman,11,5\n")
    assert "--coach" in cli.text("team", "add", file, code=1)
    cli.text("team", "add", file, "--name", "C", "--coach", "Cas", "--list", "human")
    assert cli.data("team", "show", "C")["treasury"] == 1_000_000 - 11 * 50_000 - 5 * 10_000


def test_a_fault_in_a_sheet_names_its_line(cli):
    file = cli.write("old.csv", ROSTER.replace(",3,,Lineman", ",3.5,,Lineman"))
    assert "old.csv, line 4, number" in cli.text("team", "add", "--existing", file, code=1)


def test_jaded_works_out_rank_and_value(nowhere):
    nowhere.text("init", ".", "--rules", "jaded_pbbl")
    player = {"position": "Lineman", "experience": 20, "skills": ["Block", "Dodge"]}
    file = {"name": "A", "coach": "Ann", "list": "Human", "players": [player]}
    told = nowhere.text("team", "add", "--existing", nowhere.write("a.toml", file))
    assert "due an improvement" not in told
    # 50,000 for the Lineman, 20,000 for a normal skill and 30,000 for a double.
    assert nowhere.data("team", "show", "A")["players"][0]["value"] == 100_000


@pytest.mark.parametrize("base", ["third_edition", "jaded_pbbl", "team_manager_cards"])
def test_teams_with_a_season_behind_them_round_trip(nowhere, base):
    with League.create("old", [base], seed=1) as league:
        coaches = Autoplay(league, Random(1), datetime(2001, 1, 1))
        coaches.found_teams(sized(4, 8))
        coaches.play_season()
    nowhere.text("init", "new", "--rules", base)
    for name in [team["name"] for team in nowhere.data("-C", "old", "team", "list")]:
        text = nowhere.text("-C", "old", "team", "show", name, "--toml")
        nowhere.text("-C", "new", "team", "add", "--existing", nowhere.write("team.toml", text))
        old, new = (nowhere.data("-C", where, "team", "show", name) for where in ("old", "new"))
        for key in ("coach", "list", "treasury", "value", "rating", "assets"):
            assert new[key] == old[key], key
        for was, now in zip(old["players"], new["players"], strict=True):
            assert [now[key] for key in KEPT] == [was[key] for key in KEPT]
            assert sorted(now["skills"] + now["injuries"]) == sorted(
                was["skills"] + was["injuries"]
            )
    nowhere.text("-C", "new", "verify")


def test_a_team_joins_and_another_withdraws_mid_season(cli):
    cli.add_teams("C")
    cli.text("schedule")
    cli.text("match", "finish", cli.report(side("A", 1), side("B")), "--auto")
    cli.text("team", "add", "--existing", cli.write("old.toml", VETERANS))
    cli.text("schedule", "--redraw")
    cli.text("team", "retire", "B")
    states = [fixture["status"] for fixture in cli.data("fixtures")]
    assert [states.count(state) for state in ("played", "dropped", "unplayed")] == [1, 2, 3]
    points = {row["team"]: row["points"] for row in cli.data("standings")}
    assert points == {"A": 3, "B": 0, "C": 0, "Old Guard": 0}
