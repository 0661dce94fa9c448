"""The examples on moving in, files, correcting, backups, upgrading and the web site."""

import shutil
import tomllib

import attrs
import pytest

from commish import League
from support import blocks, commands


def test_a_league_moves_in_from_one_page(nowhere, monkeypatch):
    roster, season = blocks("docs/moving.md", "csv")
    for line in "".join(blocks("docs/moving.md", "sh")).splitlines():
        if not line.startswith("cd "):
            nowhere.text(*commands(line)[0])
            continue
        monkeypatch.chdir(folder := line[3:])
        nowhere.write(f"{folder}/season.csv", season)
        teams = {"owls": "Oak Owls", "elms": "Elm Elks", "firs": "Fir Foxes", "yews": "Yew Yaks"}
        for file, name in teams.items():
            nowhere.write(f"{folder}/{file}.csv", roster.replace("Oak Owls", name))
    table = [(row["team"], row["played"], row["points"]) for row in nowhere.data("standings")]
    assert table[:2] == [("Fir Foxes", 1, 3), ("Oak Owls", 1, 3)]
    fixtures = nowhere.data("fixtures")
    assert [(one["round"], one["due"]) for one in fixtures if one["match"]] == [
        (1, "2025-09-06"),
        (2, "2025-09-13"),
    ]
    owls = nowhere.data("team", "show", "Owls")
    assert (owls["treasury"], owls["players"][1]["absent"]) == (50_000, True)


def test_a_team_that_has_played_comes_in_as_it_stands(cli):
    [file] = blocks("docs/files.md", "toml")
    cli.text("team", "add", "--existing", cli.write("old.toml", file))
    team = cli.data("team", "show", "Old Guard")
    assert team["treasury"] == 120_000
    assert (team["assets"]["rerolls"], team["assets"]["fan_factor"]) == (3, 12)
    blitzer, *linemen = team["players"]
    assert (blitzer["name"], blitzer["experience"], len(linemen)) == ("Zoë Łęcka", 12, 10)
    assert blitzer["skills"] == ["Block", "Guard", "Tackle"]
    assert blitzer["absent"] and blitzer["stats"]["st"] == 2


def test_level_teams_are_put_in_order_or_tossed_for(club):
    [block] = blocks("docs/files.md", "sh")
    ordering, tossing = commands(block)

    def table():
        return [row["team"] for row in club.data("standings")]

    club.text("season", "tiebreak", "Brine Rats", "Ashford Anvils")
    assert table() == ["Brine Rats", "Ashford Anvils"]
    club.text(*ordering)
    assert table() == ["Ashford Anvils", "Brine Rats"]
    told = club.text(*tossing)
    assert "toss" in told and ", then ".join(table()) in told


@pytest.mark.parametrize(("line", "kept", "debt"), [(0, [12], 70_000), (1, [12, 13], 140_000)])
def test_a_correction_keeps_or_drops_later_purchases(cli, line, kept, debt):
    """Match 4 paid for two Catchers, in entries 19 and 23. It turns out to have paid nothing."""

    def report(winnings):
        sides = [{"name": "A", "score": 1, "winnings": winnings}, {"name": "B", "score": 0}]
        return cli.write("reports/match-4.toml", {"teams": sides})

    cli.text("results", "import", cli.write("old.csv", "home,away,score\n" + "A,B,0-0\n" * 3))
    cli.text("adjust", "A", "treasury=0", "--why", "a test")
    cli.text("match", "finish", report(140_000), "--auto")
    for entry in range(cli.data("log")[-1]["id"] + 1, 24):
        words = "team hire A Catcher" if entry in (19, 23) else "rules note Dice Flat"
        assert cli.json(*words.split())["entry"] == entry

    refusal = cli.text("amend", "--match", 4, report(0), code=1)
    assert "--keep 19" in refusal and "--keep 23" in refusal
    cli.text(*commands(blocks("docs/corrections.md", "sh")[0])[line])
    team = cli.data("team", "show", "A")
    assert ([one["number"] for one in team["players"][11:]], team["debt"]) == (kept, debt)


def test_an_objection_is_overruled_and_the_log_says_why(club):
    club.configure(rules=["third_edition", "house_rules_2001"])
    [words] = commands(blocks("docs/corrections.md", "sh")[1])
    assert club.codes(*words[: words.index("--waive")]) == ["too_soon_to_retire"]
    club.text(*words)
    assert club.data("team", "show", "Brine Rats")["retired"]
    assert "Bo has moved away" in club.text("log")


def test_a_backup_can_take_the_place_of_the_league(cli):
    [words] = commands(blocks("docs/safety.md", "sh")[0])
    before = cli.data("log")
    cli.text(*words)
    cli.text("team", "retire", "A")
    shutil.copy("october.db", "league.db")
    cli.text("verify")
    assert cli.data("log") == before


def test_an_export_comes_back_as_a_league_with_the_same_dice(club):
    (club.folder / "my-league").mkdir()
    for file in ("league.toml", "league.db"):
        shutil.move(file, "my-league")
    for words in commands(blocks("docs/safety.md", "sh")[1]):
        club.text(*words)
    start = ("match", "start", "Ashford Anvils", "Brine Rats", "--auto")
    original, restored = (club.json("-C", one, *start) for one in ("my-league", "restored"))
    assert original["story"][:-1] == restored["story"][:-1]  # the last line names the folder


def test_each_old_reading_is_an_option_that_is_not_the_default():
    [block] = blocks("docs/upgrading.md", "toml")
    for name, old in tomllib.loads(block).items():
        overlay = name in ("house_rules_2001", "mixed_race")
        rules = ["third_edition", name] if overlay else [name]
        usual, kept = (
            attrs.asdict(League.in_memory(rules, 0, config).rules.options_of(name))
            for config in ({}, {name: old})
        )
        assert {key: value for key, value in kept.items() if value != usual[key]} == old


def test_the_site_is_written_inside_the_leagues_folder(cli, monkeypatch, tmp_path_factory):
    [words] = commands(blocks("docs/site.md", "sh")[0])
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    cli.text("-C", cli.folder, *words)
    home = (cli.folder / "site" / "index.html").read_text("utf-8")
    assert "The Club" in home and "<script" not in home
