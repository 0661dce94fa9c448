"""`commish forecast --post`, and the site's page of odds."""

import shlex
from types import SimpleNamespace

import pytest

from serve_support import Site, found, text_of
from support import blocks

FEW = ("--seasons", 4, "--jobs", 1)


def beat(cli, winner, loser):
    cli.text("match", "finish", "--team", winner, "--team", loser, "--score", "1-0", "--auto")


@pytest.fixture
def four(cli):
    """A and B have won twice, and C and D have lost twice. Two go through, and one round is left."""
    cli.add_teams("C", "D")
    cli.configure(season={"playoff_teams": 2})
    cli.text("schedule")
    for pair in ("AC", "AD", "BC", "BD"):
        beat(cli, *pair)
    return cli


def published(cli, name="odds.html"):
    cli.text("publish", "site")
    path = cli.folder / "site" / name
    return text_of(SimpleNamespace(text=path.read_text("utf-8"))) if path.exists() else None


def test_the_pages_commands_put_the_odds_on_the_site(four):
    assert published(four) is None
    assert "Odds" not in published(four, "index.html")
    log = four.data("log")
    post, publish = (
        shlex.split(one)[1:] for one in blocks("docs/forecast.md", "sh")[1].splitlines()
    )
    [row] = four.data(*post, *FEW)
    four.text(*publish)
    assert four.data("log") == log
    page = published(four)
    assert "after 4 results, the rest of the season was played out 4 times." in page
    assert "since" not in page
    for team in row["teams"]:
        through = "100%" if team["team"] in "AB" else "0%"
        assert f"{team['team']} {team['points']:.1f} {through} {team['champion']:.0%}" in page
    assert "Odds" in published(four, "index.html")


def test_only_the_leagues_own_rules_are_posted(four):
    four.write("ten.toml", 'rules = ["third_edition"]\n[standings]\npoints = { win = 10 }\n')
    other, own = four.data("forecast", "ten.toml", "league.toml", "--post", *FEW)
    assert f" {own['teams'][0]['points']:.1f} " in published(four)
    assert f" {other['teams'][0]['points']:.1f} " not in published(four)


def test_the_page_says_how_old_it_is_and_follows_a_new_name(four):
    four.text("forecast", "--post", *FEW)
    four.configure(season={"playoff_teams": 4})
    assert "The league has changed since." in published(four)
    four.text("forecast", "--post", *FEW)
    assert "since" not in published(four)
    four.text("adjust", "A", "name=<b>Aces", "--why", "a sponsor")
    assert "The league has changed since." in published(four)
    assert "<b>Aces" in published(four)
    beat(four, "C", "D")
    assert "These odds leave out 1 later result." in published(four)


def test_the_odds_come_down_with_their_file_or_their_season(four):
    four.text("forecast", "--post", *FEW)
    (four.folder / "odds_1.toml").unlink()
    assert published(four) is None
    four.text("forecast", "--post", *FEW)
    four.text("season", "playoffs", "--drop-unplayed", "--auto")
    assert published(four)
    beat(four, "A", "B")
    assert published(four) is None
    assert "Season 1 is over" in four.text("forecast", "--post", *FEW, code=1)
    four.text("season", "next")
    assert published(four) is None


def test_nothing_is_posted_unasked_or_in_a_dry_run(four):
    four.text("forecast", *FEW)
    assert "was not written" in four.text("forecast", "--post", "--dry-run", *FEW)
    assert not list(four.folder.glob("odds*"))


@pytest.mark.parametrize(
    ("old", "new"),
    [("seasons = 4", "seasons ="), ("playoffs = 1.0", "playoffs = 7"), ("made", "x")],
)
def test_a_spoilt_file_is_named_with_the_way_out(four, old, new):
    four.text("forecast", "--post", *FEW)
    path = four.folder / "odds_1.toml"
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    told = four.text("publish", "site", code=1)
    assert "odds_1.toml" in told
    assert "forecast --post" in told


def test_a_file_that_cannot_be_written_is_named(four):
    (four.folder / "odds_1.toml").mkdir()
    assert "odds_1.toml: could not be written" in four.text("forecast", "--post", *FEW, code=1)


def test_the_server_shows_them_and_outlasts_a_spoilt_file(nowhere):
    folder = found(nowhere.folder / "club", season={"divisions": ["North", "South"]})
    nowhere.text("-C", folder, "forecast", "--post", *FEW)
    page = text_of(Site(folder).visitor().get("/odds.html"))
    assert all(word in page for word in ("North", "South", "Anvils", "Drakes", "Champion"))
    (folder / "odds_1.toml").write_text("?", "utf-8")
    assert "Anvils" in text_of(Site(folder).visitor().get("/index.html"))
    assert str(folder) not in Site(folder).visitor().client.get("/odds.html").text
