"""The examples in the commissioner's guide."""

import os
import select
import subprocess
import sys
import tomllib

import pytest

from support import blocks, commands, needs_posix

PAGE = "docs/guide.md"


@pytest.fixture
def started(club):
    club.text("match", "start", "Ashford Anvils", "Brine Rats", "--auto")
    return club


def scores(cli):
    return [(row["team"], row["score_for"]) for row in cli.data("standings")]


def player(cli, team, number):
    players = cli.data("team", "show", team)["players"]
    return next(one for one in players if one["number"] == number)


def test_a_league_is_a_folder(nowhere):
    listing, founding = commands(blocks(PAGE, "sh")[0])
    assert "third_edition" in nowhere.text(*listing)
    nowhere.text(*founding)
    assert {"league.toml", "league.db"} <= {one.name for one in nowhere.folder.glob("my-league/*")}
    assert "Thursday Night League" in nowhere.text("-C", "my-league", "standings")


def test_the_guides_team_file_and_report_go_in(nowhere):
    team, report, *_ = blocks("docs/guide.md", "toml")
    nowhere.text("init", ".", "--rules", "third_edition")
    nowhere.text("team", "add", nowhere.write("anvils.toml", team))
    nowhere.text("team", "new", "Brine Rats", "--list", "Skaven", "--coach", "Bo", "--auto")
    assert (
        nowhere.data("match", "finish", nowhere.write("r.toml", report), "--auto")["winner"]
        == "Ashford Anvils"
    )


def test_a_match_is_finished_by_answering_a_line_about_each_team(started, typing):
    [exchange] = blocks(PAGE, "")
    question, answer = exchange.strip().split("? ")
    left = typing("2", "1", answer, "none")
    assert question in started.text(*commands(blocks(PAGE, "sh")[1])[0])
    assert left == [] and scores(started) == [("Ashford Anvils", 2), ("Brine Rats", 1)]
    assert player(started, "Ashford Anvils", 7)["career"]["touchdowns"] == 2
    assert player(started, "Ashford Anvils", 3)["career"]["casualties"] == 1
    assert player(started, "Ashford Anvils", 5)["absent"]


def test_a_match_is_finished_with_only_its_score(started):
    assert "names no scorer" in started.text(*commands(blocks(PAGE, "sh")[1])[1])
    assert scores(started) == [("Ashford Anvils", 2), ("Brine Rats", 1)]


def test_a_match_is_finished_from_the_form_that_was_written_for_it(started):
    words = commands(blocks(PAGE, "sh")[1])[2]
    form = started.folder / words[-1]
    form.write_text(form.read_text("utf-8").replace("score = 0", "score = 3", 1), "utf-8")
    started.text(*words)
    assert scores(started) == [("Ashford Anvils", 3), ("Brine Rats", 0)]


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


@pytest.mark.parametrize("way", ["answer", "cancel"])
def test_a_waiting_question_is_listed_and_then_answered_or_cancelled(club, way):
    listing, answer, cancel = commands(blocks(PAGE, "sh")[2])
    club.text("adjust", "Ashford Anvils", "--player", 3, "experience=6", "--why", "a test")
    while (asked := club.json("team", "improve", "Ashford Anvils", code=3)["id"]) < 4:
        club.text("pending", "cancel", asked)
    assert club.text(*listing).startswith("Ann\n  4: ")
    club.text(*(answer if way == "answer" else cancel))
    assert club.data("pending") == []
    assert ("Block" in player(club, "Ashford Anvils", 3)["skills"]) == (way == "answer")


def test_the_points_and_tie_breaks_order_the_table(cli):
    """A and B end level. B has the better score difference, but A beat B."""
    cli.configure(**tomllib.loads(blocks(PAGE, "toml")[2]))
    cli.add_teams("C")
    cli.text("results", "import", cli.write("games.csv", "home,away,score\nA,B,1-0\nB,C,5-0\n"))
    table = [(row["team"], row["points"]) for row in cli.data("standings")]
    assert table == [("A", 3), ("B", 3), ("C", 0)]


def test_a_team_and_a_player_are_adjusted(club):
    def figures():
        [row] = [row for row in club.data("standings") if row["team"] == "Brine Rats"]
        return club.data("team", "show", "Brine Rats")["treasury"], row["points"]

    (treasury, points), skills = figures(), player(club, "Brine Rats", 3)["skills"]
    for words in commands(blocks(PAGE, "sh")[3]):
        club.text(*words)
    assert figures() == (treasury + 20_000, points - 1)
    after = player(club, "Brine Rats", 3)
    assert (after["name"], after["experience"]) == ("Skritch", 6)
    assert after["skills"] == [*skills, "Block"]
