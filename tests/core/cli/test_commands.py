import re
import shlex

import pytest

from commish import League, Refused
from commish.testing import side

COMMANDS = """init, demo, rules list, rules check, rules sequence, rules hooks, rules table, team new,
team add, team show, team list, team explain, team retire, team hire, team fire, team buy, schedule,
standings, stats, season playoffs, season next, match start, match half, match casualty, match card,
match finish, match list, match show, match cancel, match forfeit, pending, pending cancel, answer,
log, undo, adjust, verify"""


@pytest.mark.parametrize("command", re.split(r",\s", COMMANDS))
def test_help_has_an_example_even_outside_a_league(nowhere, command):
    assert f"Example:\n    commish {command}" in nowhere.text(*command.split(), "--help")


def test_every_command_answers_in_json_and_in_words(cli):
    cli.report(side("A", 1), side("B"))
    session = """rules list; rules check; rules sequence; rules hooks; rules hooks waive; rules table;
    rules table team_lists; team new C --list orc --coach Cas; team list; team show C; team explain A;
    team prices A; team hire A thrower; team fire A 12; team buy A Re-Rolls; team dismiss A reroll;
    team retire C; team improve A; fixtures; schedule; match start A B; match show 1; match half B;
    match casualty A 2; match card A will; match cancel 1; match finish report.toml; match list;
    match show 2; standings; stats; season playoffs; match forfeit A B; season next; pending; log; log 3;
    adjust A treasury=5k --why test; verify"""
    for command in session.split(";"):
        reply = cli.json(*shlex.split(command), "--auto")
        assert reply["status"] == "done" and "data" in reply, command
        if "entry" in reply:
            cli.text("undo")
        assert cli.text(*shlex.split(command), "--auto").strip(), command


def test_team_show_has_the_fixed_keys(cli):
    reply = cli.json("team", "show", "a")
    team = reply["data"]
    assert "entry" not in reply
    expected = {"name": "A", "coach": "Coach A", "list": "Human", "treasury": 300_000}
    assert team.items() >= (expected | {"value": 1_000_000, "rating": 100}).items()
    assert team["assets"].items() >= {"fan_factor": 5, "rerolls": 2}.items()
    lineman = {"number": 1, "position": "Lineman", "experience": 0, "skills": [], "absent": False}
    stats = {"stats": {"ma": 6, "st": 3, "ag": 3, "av": 8}, "value": 50_000}
    assert team["players"][0].items() >= (lineman | stats).items()


def test_exit_codes(cli):
    assert cli.reasons("team", "hire", "A", "Blitser") == [
        {
            "code": "unknown_position",
            "message": 'There is no position called "Blitser". Did you mean "Blitzer"?',
            "plugin": "commish",
        }
    ]
    assert "Missing argument" in cli.text("team", "hire", "A", code=2)
    assert 'Did you mean "standings"' in cli.text("standing", code=2)
    assert cli.json("--now", "soon", "log", code=2)["reasons"][0]["code"] == "usage"
    assert "commish answer 1 VALUE" in cli.text("match", "start", "A", "B", code=3)


def test_shared_options_work_before_and_after_the_command(nowhere):
    nowhere.text("init", "x", "--rules", "third_edition")
    assert nowhere.codes("standings") == ["no_league"]
    nowhere.text("-C", "x", "--auto", "team", "new", "A", "--list", "Orc", "--coach", "Ann")
    nowhere.text("team", "fire", "A", 1, "--as-coach", "-C", "x", "--now", "2001-10-31T19:30+00:00")
    assert nowhere.data("log", "-C", "x")[-1]["time"] == "2001-10-31T19:30:00+00:00"


def test_init_never_overwrites_and_leaves_nothing_when_refused(cli):
    assert cli.codes("init", ".", "--rules", "third_edition") == ["league_exists"]
    assert cli.codes("init", "new", "--rules", "nonsense") == ["unknown_plugin"]
    cli.text("init", "new", "--rules", "third_edition", "--dry-run")
    assert not (cli.folder / "new").exists()


def test_a_dry_run_writes_nothing(cli):
    before = {path: path.read_bytes() for path in cli.folder.iterdir()}
    assert "dry run" in cli.text("match", "start", "A", "B", "--dry-run")
    assert {path: path.read_bytes() for path in cli.folder.iterdir()} == before


def test_case_10_names_survive_saving_and_printing(cli):
    name, player = "Skärgård's Ödlor & Co", "Zoë Łęcka"
    players = [{"position": "Saurus", "name": player}, {"position": "Skink", "count": 10}]
    file = {"name": name, "coach": "[bold]Åsa", "list": "lizardmen", "players": players}
    cli.text("team", "add", cli.write("ö.toml", file | {"buy": {"fan_factor": 1}}))
    team = cli.data("team", "show", "skärgård’s  ödlor & co")
    assert (team["name"], team["players"][0]["name"]) == (name, player)
    assert player in cli.text("team", "show", name) and "[bold]Åsa" in cli.text("team", "list")
    form = cli.data("match", "start", name, "A", "--auto")["report"]
    assert player in (cli.folder / form).read_text("utf-8")
    cli.text("match", "finish", form, "--auto")
    assert name in cli.text("standings")


def test_team_add_is_all_or_nothing_and_lists_every_reason(cli):
    def team(name, *players, **buy):
        entries = [{"position": position, "count": count} for position, count in players]
        return cli.write(
            f"{name}.toml",
            {"name": name, "coach": "X", "list": "Human", "players": entries, "buy": buy},
        )

    good = team("Good", ("Lineman", 11), fan_factor=1)
    dear = team("Dear", ("Blitzer", 6), ("Lineman", 12), fan_factor=10)
    thin = team("a", ("Lineman", 3), ("Cacher", 1), fan_factor=1, rerols=1)
    assert sorted(cli.codes("team", "add", good, dear, thin, "missing.toml")) == [
        "name_taken",
        "no_file",
        "over_budget",
        "position_limit",
        "roster_full",
        "starting_fan_factor",
        "unknown_item",
        "unknown_position",
    ]
    assert len(cli.data("team", "list")) == 2


def test_the_demo_plays_a_season_and_crowns_a_champion(nowhere):
    demo = nowhere.data("demo", "demo")
    assert demo["matches"] == 28 + 3
    assert [row["played"] for row in nowhere.data("standings", "-C", "demo")] == [7] * 8
    assert demo["champion"] in [row["team"] for row in demo["standings"][:4]]
    nowhere.text("verify", "-C", "demo")


def test_naming_a_teams_coach_is_not_acting_as_him(cli):
    said = cli.text("team", "new", "Rats", "--list", "Skaven", "--coach", "Newcomer", code=3)
    assert "--as" not in said


def test_an_unknown_rule_set_is_met_with_the_bases_and_no_guess_among_them(tmp_path):
    with pytest.raises(Refused) as caught:
        League.create(tmp_path / "new", ["third season"])
    message = str(caught.value)
    assert "bb2025: Blood Bowl's Third Season rules" in message and "third_edition: " in message
    assert "Did you mean" not in message and "mixed_race" not in message
    with pytest.raises(Refused, match='Did you mean "mixed_race"'):
        League.create(tmp_path / "new", ["bb2025", "mixed_rase"])
