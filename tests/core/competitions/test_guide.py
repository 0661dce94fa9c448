"""The page on competitions, run as it is written; and the same things on the site and in a simulation."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

from commish import ForfeitMatch, League, fixtures
from commish_playtest.season import Plan, play_in
from support import ROOT, blocks

PAGE = "docs/competitions.md"


def play_all():
    """By forfeits, which are quick. The earlier name wins."""
    with League.open() as league:
        for name in ("League", "Tin Cup"):
            while True:
                with league.view() as view:
                    found = [one for one in fixtures(view, competition=name) if one.open]
                    pairs = [sorted(map(view.league.names.get, one.teams)) for one in found]
                if not pairs:
                    break
                for winner, loser in pairs:
                    league.do(ForfeitMatch(loser, winner, competition=name), auto=True)


def test_a_big_club_plays_two_seasons(nowhere, monkeypatch):
    cli, lines = nowhere, "".join(blocks(PAGE, "sh")).splitlines()
    names = [name for line in lines if "division set" in line for name in line.split()[4:]]
    assert len(names) == 24
    for name in names:
        team = {"name": name, "coach": f"Coach {name}", "list": "Human", "buy": {"fan_factor": 1}}
        cli.write(f"teams/{name}.toml", team | {"players": [{"position": "Lineman", "count": 11}]})
    for line in lines:
        if line.startswith("#"):
            play_all()
        elif line.startswith("cd "):
            monkeypatch.chdir(line[3:])
            written = tomllib.loads(Path("league.toml").read_text("utf-8"))
            cli.write("big-club/league.toml", written | tomllib.loads(blocks(PAGE, "toml")[0]))
        else:
            words = [sorted(Path().glob(w)) if "*" in w else [w] for w in shlex.split(line)[1:]]
            cli.text(*(word for each in words for word in each))

    first = cli.data("standings", "--season", 1)
    # Seven wins, and both bonuses for the 3-0.
    assert (first[0]["team"], first[0]["points"]) == ("Anvils", 22.5)
    assert {row["played"] for row in first if row["team"] != "Yaks"} == {7}
    second = {row["name"]: set(row["teams"]) for row in cli.data("division", "list", "--season", 2)}
    assert second["Premier"] == {*names[:6], "Imps", "Jackals"} and len(second["Third"]) == 7
    for season in (1, 2):
        won = [
            (row["trophy"], row["champion"])
            for row in cli.data("competition", "list", "--season", season)
        ]
        assert won == [("Gold Boot", "Anvils"), ("Tin Cup", "Anvils")]
    assert cli.data("coach", "list")[0]["titles"] == 4
    cli.text("verify")

    site = {page.name: page.read_text("utf-8") for page in Path("site").glob("*.html")}
    for page, words in {
        "index-1.html": ("Premier", "Second", "Third place", "Best Attack", "Zebras took over"),
        "index-2.html": ("Sitting out: Zebras",),
        "competition-1-tin-cup.html": ("Round of 32", "Champions", "80,000"),
        "coach-coach-anvils.html": ("Head to head", "Gold Boot"),
        "records.html": ("Tin Cup", "Awards"),
    }.items():
        assert all(word in site[page] for word in words), page
    links = {link for text in site.values() for link in re.findall(r'href="([^"#]+\.html)', text)}
    assert links <= site.keys()


def test_its_own_pairings_go_in_and_the_site_shows_what_is_overdue(cli):
    cli.add_teams("Anvils", "Bats", "Crows")
    cli.text("schedule", "--from", cli.write("ours.csv", blocks(PAGE, "csv")[0]))
    cli.text("publish", "site", "--now", "2001-09-20")
    page = (cli.folder / "site" / "fixtures.html").read_text("utf-8")
    assert page.count("Overdue") == 1 and "Due 30 Sep 2001" in page


@pytest.mark.parametrize(
    "rules", [["third_edition"], ["jaded_pbbl", "house_rules_2001"], ["team_manager_cards"]]
)
def test_a_simulation_plays_all_of_it(rules):
    formats = ("knockout", "swiss", "ladder", "king_of_the_hill")
    competitions = [{"name": format, "format": format} for format in formats]
    competitions.append({"name": "groups", "format": "round_robin", "groups": 2})
    season = {"divisions": ["East", "West"], "games_across": 1, "third_place": True}
    config = {"name": "X", "rules": [*rules, str(ROOT / "examples" / "king_of_the_hill.py")]}
    config["season"] = season | {"competitions": competitions}
    league = League.in_memory(config["rules"], 0, config)
    sample = play_in(league, Plan(teams=6), "0")
    with league.view() as view:
        assert all(one.champion for one in view.league.competitions())
        assert len(view.league.season.divisions) == 2
        assert not any(one.open for one in fixtures(view))
    assert sample.matches > 9 + 4 + 5 + 9 + 5 + 9
