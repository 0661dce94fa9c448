"""Leagues saved in each released format, which every later release must open."""

import gzip
import hashlib
import json
import re
import shlex
import shutil
import tomllib
from collections import Counter

import pytest

from commish.testing import side
from released.driving import reply
from support import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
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


@pytest.fixture(params=["format_1", "format_2", "format_3"])
def format(request):
    return request.param


@pytest.fixture(params=FACTS)
def base(request, nowhere, format):
    shutil.copytree(FIXTURES / format / request.param, nowhere.folder, dirs_exist_ok=True)
    return request.param


def test_a_league_of_each_format_opens_and_plays_on(nowhere, base):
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


def answer_all(cli):
    while jobs := cli.data("pending"):
        code, said = reply("answer", min(job["id"] for job in jobs), "--auto")
        assert code in (0, 3), said  # 3 while another team's follow-up still waits


def snapshot(cli):
    table = cli.data("standings")
    return table, [cli.data("team", "show", row["team"]) for row in table]


def first_entry(cli, action):
    return next(e["id"] for e in cli.data("log") if e["action"] == action and not e["undone_by"])


def points(cli, *options):
    return {row["team"]: row["points"] for row in cli.data("standings", *options)}


def test_a_league_of_each_format_takes_an_amend_and_a_void(nowhere, base):
    cli = nowhere
    answer_all(cli)
    before, entry = snapshot(cli), first_entry(cli, "match finish")

    report = cli.report({"name": "Anvils", "score": 0}, {"name": ODLOR, "score": 1})
    cli.text("amend", entry, report, "--auto")
    assert points(cli) == {"Anvils": 3, ODLOR: 3, "Rats": 0}
    cli.text("verify")
    cli.text("undo")
    assert snapshot(cli) == before

    cli.text("void", entry, "--auto")
    assert points(cli) == {"Anvils": 3, ODLOR: 0, "Rats": 0}
    cli.text("verify")
    cli.text("undo")
    assert snapshot(cli) == before
    cli.text("verify")


def test_what_a_format_2_league_kept_still_stands_and_can_be_corrected(nowhere):
    cli = nowhere
    shutil.copytree(FIXTURES / "format_2" / "third_edition_kept", cli.folder, dirs_exist_ok=True)
    assert cli.data("team", "show", "Anvils")["debt"] == 10_000  # 40,000 won and a 50,000 Lineman
    assert cli.data("amend", "--match", 1, "--auto")["changes"] == []
    cli.text("void", "--match", 1, "--keep-all", "--auto")
    team = cli.data("team", "show", "Anvils")
    assert (team["debt"], team["players"][0]["career"]["touchdowns"]) == (50_000, 1)
    cli.text("verify")


def test_a_format_3_league_keeps_its_competitions_and_can_be_corrected(nowhere):
    cli = nowhere
    shutil.copytree(FIXTURES / "format_3" / "competitions", cli.folder, dirs_exist_ok=True)

    def league():
        return [(row["round"], "".join(row["teams"]), row["due"]) for row in cli.data("fixtures")]

    drawn = [(1, "CD", "2025-03-09"), (2, "BA", "2025-03-16"), (2, "EC", "2025-03-16")]
    assert league() == [*drawn, (3, "AB", "2025-04-01")]
    assert points(cli, "--division", "South") == {"E": 3, "C": 0}
    assert [row["format"] for row in cli.data("competition", "list")][1:] == ["knockout", "swiss"]
    assert cli.data("coach", "show", "Ann")["elo"] == 1516
    before = league()
    cli.text("amend", "--match", 1, cli.report(side("A", 0), side("D", 1)), "--auto")
    assert league() == before
    assert cli.data("fixtures", "--competition", "Cup", "--round", "final")[0]["teams"] == [
        "E",
        None,
    ]
    cli.text("verify")


def test_a_format_1_league_is_its_own_competition_and_takes_a_redraw_and_a_cup(nowhere, seasons):
    cli = nowhere
    answer_all(cli)
    cli.text("match", "finish", "--team", "Rats", "--score", "3-0", "--auto")
    assert [row["name"] for row in cli.data("competition", "list")] == ["League"]
    teams = cli.data("team", "list")
    assert {row["name"] for row in cli.data("coach", "list")} >= {row["coach"] for row in teams}
    before = cli.data("fixtures")
    cli.text("competition", "new", "Cup", "--format", "knockout")
    if before:
        cli.text("schedule", "--redraw", "--start", "2025-04-01")
    kept = [(row["id"], row["round"], row["teams"], row["match"]) for row in before if row["match"]]
    now = [(row["id"], row["round"], row["teams"], row["match"]) for row in cli.data("fixtures")]
    assert all(row in now for row in kept)
    cli.text("void", PAINTING_PRIZE, "--auto")
    cli.text("verify")


# Each `BASE_seasons` is in its second season, with overlays, corrections behind it, a match under
# way and a follow-up waiting. `printed.json` is what the release printed of it, by command.
LAST_PLAYED = "2025-03-09T19:00:00+00:00"
PAINTING_PRIZE = 7  # the entry that gave the Rats a league point


@pytest.fixture(params=FACTS)
def seasons(request, nowhere):
    home = FIXTURES / "format_1" / f"{request.param}_seasons"
    for name in ("league.toml", "first_report.toml"):
        shutil.copy(home / name, nowhere.folder)
    for name in ("league.db", "export.jsonl"):
        (nowhere.folder / name).write_bytes(gzip.decompress((home / f"{name}.gz").read_bytes()))
    return json.loads((home / "printed.json").read_text("utf-8"))


def known_part(value, like):
    """A value without the keys that were added after `like` was printed."""
    if isinstance(value, dict) and isinstance(like, dict):
        return {key: known_part(value[key], like[key]) for key in value if key in like}
    if isinstance(value, list) and isinstance(like, list) and len(value) == len(like):
        return [known_part(*pair) for pair in zip(value, like, strict=True)]
    return value


def assert_as_printed(cli, printed, folder="."):
    for command, then in printed.items():
        now = cli.data("-C", folder, *shlex.split(command), "--now", LAST_PLAYED)
        assert known_part(now, then) == then, command
    cli.text("-C", folder, "verify")


def test_two_seasons_open_as_they_were_and_play_on(nowhere, seasons):
    cli = nowhere
    assert_as_printed(cli, seasons)
    assert cli.data("pending")
    answer_all(cli)
    before = points(cli)
    cli.text("match", "finish", "--team", "Rats", "--score", "3-0", "--auto")
    assert points(cli) == before | {"Rats": before["Rats"] + 3}
    cli.text("verify")


def test_a_format_1_export_imports(nowhere, seasons):
    nowhere.text("import", "export.jsonl", "copy")
    assert_as_printed(nowhere, seasons, "copy")
    assert nowhere.data("-C", "copy", "pending") == nowhere.data("pending")


def test_two_seasons_can_be_exported_and_imported(nowhere, seasons):
    nowhere.text("export", "today.jsonl")
    nowhere.text("import", "today.jsonl", "copy")
    assert_as_printed(nowhere, seasons, "copy")
    assert nowhere.data("-C", "copy", "log") == nowhere.data("log")


def test_two_seasons_take_an_amend_of_the_first_match(nowhere, seasons):
    cli = nowhere
    answer_all(cli)
    before, entry = snapshot(cli), first_entry(cli, "match finish")
    first = seasons["match list --season 1"][0]
    report = tomllib.loads((cli.folder / "first_report.toml").read_text("utf-8"))
    report["teams"][0]["score"] += 1
    cli.text("amend", entry, cli.write("report.toml", report), "--auto")
    amended = cli.data("match", "list", "--season", 1)[0]
    assert amended["scores"] == [first["scores"][0] + 1, first["scores"][1]]
    cli.text("verify")
    cli.text("undo")
    assert snapshot(cli) == before


def test_two_seasons_take_a_void_of_an_early_entry(nowhere, seasons):
    cli = nowhere
    answer_all(cli)
    before, table = snapshot(cli), points(cli, "--season", 1)
    cli.text("void", PAINTING_PRIZE, "--auto")
    assert points(cli, "--season", 1) == table | {"Rats": table["Rats"] - 1}
    cli.text("verify")
    cli.text("undo")
    assert snapshot(cli) == before
    cli.text("verify")


def test_no_fixture_is_ever_remade(format):
    lines = (FIXTURES / format / "SHA256SUMS").read_text("utf-8").splitlines()
    recorded = {name: digest for digest, name in map(str.split, lines)}
    found = {
        file.relative_to(FIXTURES / format).as_posix(): hashlib.sha256(
            file.read_bytes()
        ).hexdigest()
        for file in FIXTURES.glob(f"{format}/*/*")
    }
    assert found == recorded


def test_a_format_3_league_of_the_2025_edition_plays_on_and_can_be_corrected(nowhere):
    cli = nowhere
    shutil.copytree(FIXTURES / "format_3" / "bb2025", cli.folder, dirs_exist_ok=True)
    answer_all(cli)
    assert points(cli) == {"Anvils": 6, ODLOR: 0, "Rats": 0}
    before, entry = snapshot(cli), first_entry(cli, "match finish")
    report = cli.report({"name": "Anvils", "score": 0}, {"name": ODLOR, "score": 1})
    cli.text("amend", entry, report, "--auto")
    assert points(cli) == {"Anvils": 3, ODLOR: 3, "Rats": 0}
    cli.text("undo")
    assert snapshot(cli) == before
    cli.text("verify")
