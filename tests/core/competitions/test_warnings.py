"""What a commissioner is told when something looks wrong, or cannot go on."""

import re

import pytest

from commish import DrawSchedule, NextSeason
from competition_support import club, divide, new, play

LEVEL = ("match", "finish", "--team", "A", "--team", "B", "--score", "1-1", "--competition", "Cup")


def test_a_level_tie_is_given_its_winner_by_a_flag(cli):
    cli.text("competition", "new", "Cup", "--format", "knockout")
    assert "add --winner A or --winner B" in cli.text(*LEVEL, "--auto", code=1)
    assert cli.codes(*LEVEL, "--score", "2-1", "--winner", "B", "--auto") == ["wrong_winner"]
    assert cli.data(*LEVEL, "--winner", "b", "--auto")["winner"] == "B"
    assert 'winner = "B"' in cli.data("match", "report", 1)["toml"]


def test_a_level_tie_that_waits_says_how_to_go_on(cli):
    cli.text("competition", "new", "Cup", "--format", "knockout")
    asked = cli.json(*LEVEL, code=3)
    told = cli.text("answer", asked["id"], "--auto", code=1)
    assert f"commish pending cancel {asked['id']}" in told and "winner =" not in told
    while asked["question"]["label"] != "winner":
        asked = cli.json("answer", asked["id"], asked["question"]["default"], code=3)
    told = cli.text("answer", asked["id"], "--auto", code=1)
    words = re.findall(r"`commish (answer \d+ B)`", told)[0].split()
    assert "B are the champions" in cli.text(*words, "--auto")


@pytest.mark.parametrize(
    ("old", "typed", "warned"),
    [
        ("Premier", "Premeir", True),
        ("Division 1", "Divsion 1", True),
        ("Premier", "premier", False),
        ("East", "West", False),
        ("Division 1", "Division 2", False),
    ],
)
def test_a_new_division_that_looks_like_a_slip_is_queried(old, typed, warned):
    league = club()
    divide(league, **{old: "ABC"})
    done = league.command("division set", name=typed, teams=["D"])
    assert (f'If you meant "{old}"' in done.text) == warned


def test_a_team_alone_in_its_division_is_named():
    league = club()
    divide(league, North="ABC", South="D")
    assert re.findall(r"\w+ are alone in \w+", league.auto(DrawSchedule()).text) == [
        "D are alone in South"
    ]


def test_the_list_says_what_a_played_out_competition_needs(cli):
    cli.text("schedule")
    cli.text("competition", "new", "Cup", "--format", "round_robin")
    cli.text(*LEVEL, "--auto")
    cli.text("match", "forfeit", "A", "B")
    listed = cli.text("competition", "list")
    assert "needs a tie-break" in listed and "competition close Cup" in listed
    assert "next draw" not in listed


@pytest.mark.parametrize("verb", ["move", "add"])
@pytest.mark.parametrize(
    ("due", "told"), [("2000-10-07", "long before"), ("2001-10-08", "past"), ("2001-10-20", None)]
)
def test_a_doubtful_date_is_taken_with_a_warning(cli, verb, due, told):
    cli.text("schedule", "--start", "2001-10-07")
    said = cli.text("fixture", verb, "A", "B", "--due", due, "--now", "2001-10-10T12:00")
    assert f"due {due}" in said
    assert told in said if told else "Check the date" not in said


def test_the_leagues_end_is_told_apart_from_a_cups():
    league = club(season={"awards": [{"name": "Top Scorer", "player": "touchdowns"}]})
    new(league, "round_robin")
    play(league, "AB", competition="Cup")
    story = [told.text for told in league.auto(NextSeason(drop_unplayed=True)).story]
    at = story.index("The league ends")
    assert story[at - 1] == "A are the champions of Cup!"
    assert story[at + 1 : at + 3] == [
        "Top Scorer: nobody has won it.",
        "The league has no champion this season.",
    ]


@pytest.mark.parametrize("award", [{"team": "winz"}, {"player": "tuchdowns"}])
def test_rules_check_names_a_misspelt_award(cli, award):
    cli.configure(season={"awards": [{"name": "Best", **award}]})
    [reason] = cli.reasons("rules", "check")
    assert "awards" in reason["message"] and "Did you mean" in reason["message"]


@pytest.mark.parametrize("answer", ["Cup", "1", "2"])
@pytest.mark.parametrize("command", [("drop",), ("move", "--due", "2999-01-01")])
def test_an_answer_does_not_land_on_the_only_fixture_left(cli, command, answer):
    cli.text("schedule")
    cli.text("competition", "new", "Cup", "--format", "round_robin")
    asked = cli.json("fixture", command[0], "A", "B", *command[1:], code=3)
    cli.text("competition", "close", "Cup", "--drop-unplayed")
    before = cli.data("fixtures")
    if answer != "1":
        assert cli.codes("answer", asked["id"], answer, "--auto") == ["bad_answer"]
        assert cli.data("fixtures") == before
    cli.text("answer", asked["id"], "1")
    assert cli.data("fixtures") != before
