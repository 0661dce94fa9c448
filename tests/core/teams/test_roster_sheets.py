"""Rosters as coaches print them."""

import pytest

from commish import AddTeams, League
from commish.teams.adoption import AdoptTeams
from commish.teams.roster_sheet import RosterOptions, read_teams
from sheet_support import ROSTER, workbook
from support import ROOT, refused

FILES = ROOT.parent / "shared" / "cases" / "files"
FRESH = ROSTER.replace(", Guard;;2;;6", ";;0;;0").replace("Hands;2;;;2", "Hands;;;;0")


@pytest.fixture
def add(tmp_path):
    def add(text, existing=True, base="third_edition", **options):
        league, file = League.in_memory([base]), tmp_path / "roster.csv"
        file.write_text(text, "utf-8")
        with league.view() as view:
            found = read_teams(view, file, {}, existing, RosterOptions(**options)).found
        told = league.do((AdoptTeams if existing else AddTeams)(found), auto=True).text
        return league.team("Oak Owls"), told

    return add


def test_a_printed_roster_loads_with_its_figures(add):
    team, told = add(ROSTER)
    assert (team.coach, team.team_list, team.treasury, len(team.players)) == (
        "Ann",
        "Human",
        40_000,
        11,
    )
    assert team.assets == {"rerolls": 3, "fan_factor": 6, "apothecary": 1}
    first, second = team.players[:2]
    assert (first.name, first.experience, first.skills) == ("Åsa", 6, ["Block", "Guard"])
    assert (first.career, second.career) == ({"touchdowns": 2}, {"completions": 2})
    assert "printed" not in told and "as written" not in told


def test_figures_that_disagree_are_named(add):
    team, told = add(ROSTER.replace("Thrower;6", "Thrower;7").replace("90 000", "95 000"))
    assert team.player(2).stats["ma"] == 7
    assert "#2 Pim has MA 7, where his position and injuries give 6" in told
    assert "#1 Åsa's value is printed as 95,000; the rules make it 90,000" in told


def test_a_new_teams_profiles_are_checked(add):
    team, told = add(FRESH, existing=False)
    assert team.treasury == 1_000_000 - 610_000 - 150_000 - 60_000 - 50_000
    assert "The treasury is printed as 40,000; the rules make it 130,000" in told
    with refused("printed_figure") as caught:
        add(FRESH.replace("Thrower;6;3", "Thrower;6;4"), existing=False)
    assert "line 6: ST is printed as 4, and a new Thrower has 3" in str(caught.value)
    with refused("not_a_new_team") as caught:
        add(ROSTER, existing=False)
    assert "--existing" in str(caught.value)


def test_an_amount_in_thousands_is_questioned(add, cli, monkeypatch):
    text = ROSTER.replace("40 000", "80")
    command = ("team", "add", "--existing", cli.write("owls.csv", text))
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdin.isatty", lambda: True)
        assert "--amounts thousands" in cli.text(*command, code=1)
    assert "owls.csv, treasury: 80 looks like an amount in thousands" in cli.text(*command)
    assert add(text, amounts="thousands")[0].treasury == 80_000
    assert add(text, amounts="exact")[0].treasury == 80


@pytest.mark.parametrize(
    ("good", "bad", "code"),
    [
        ("Treasury", "Tresury", "unknown_key"),
        ("Skills", "Skils", "unknown_column"),
        ("L11;Lineman", "L11;", "missing_key"),
        ("L11;Lineman", "Coach;Linemn", "unknown_position"),
        (";Total;", ";Coach;Bo", "bad_value"),
    ],
)
def test_a_slip_loses_nothing_in_silence(add, good, bad, code):
    with refused(code):
        add(ROSTER.replace(good, bad))


def test_details_under_their_labels_and_beside_the_table(add):
    text = "Team,Race,Head coach\nOak Owls,Human,Ann\n\nPos,SPP,Skill 1,Skill 2,MNG,,,\n"
    text += "Lineman,20,Block,+MA,x,,Gold,10k\nLineman,0,,,,,Rerolls,2\n"
    team, _ = add(text, base="jaded_pbbl")
    first = team.players[0]
    assert (first.experience, first.skills, first.stats["ma"], first.misses) == (
        20,
        ["Block"],
        7,
        1,
    )
    assert (team.treasury, team.has("rerolls")) == (10_000, 2)


def test_a_2025_profile_has_targets(add):
    text = "Team,Oak Owls,Race,Human,Coach,Ann\nPosition,Qty,MA,AG,PA,AV,Skills\n"
    text += "Human Lineman,11,6,3+,4+,9+,\n"
    assert len(add(text, existing=False, base="bb2025")[0].players) == 11
    with refused("printed_figure"):
        add(text.replace("3+", "2+"), existing=False, base="bb2025")
    team, _ = add(text + "Human Lineman,1,,,,,+AG\n", base="bb2025")
    assert team.player(12).stats["ag"] == 2


SKAVEN = "Team,Oak Owls,Race,Skaven,Coach,Ann\nPosition,MA,AG,Skills,Injuries,MNG\n"


@pytest.mark.parametrize("profile", ["6,2+", ","])
def test_increases_and_injuries_explain_a_profile(add, profile):
    text = f'{SKAVEN}Skaven Clanrat,{profile},+1 AG,"Niggling, -MA",Y\n'
    team, told = add(text, base="bb2025")
    [player] = team.players
    assert (player.stats["ma"], player.stats["ag"], player.misses) == (6, 2, 1)
    assert len(player.injuries) == 2 and "as written" not in told


def test_an_increase_that_the_profile_lacks_is_named(add):
    _, told = add(f"{SKAVEN}Skaven Clanrat,7,3+,+2 MA\n", base="bb2025")
    assert "has MA 7, where his position, +MA and injuries give 9" in told
    with refused("not_a_new_team"):
        add(FRESH.replace("Sure Hands", "Sure Hands, +MA"), existing=False)


def test_a_position_may_leave_off_its_list(add):
    team, _ = add(f"{SKAVEN}Blitzer\nclanrat\n", base="bb2025")
    assert [one.position for one in team.players] == ["Skaven Blitzer", "Skaven Clanrat"]
    with refused("unknown_position"):
        add(f"{SKAVEN}Ogre\n", base="bb2025")


@pytest.mark.parametrize(("cell", "injuries"), [("MNG", 0), ("mng; Niggling", 1)])
def test_mng_among_the_injuries_is_a_match_to_miss(add, cell, injuries):
    [player] = add(f"{SKAVEN}Clanrat,,,,{cell}\n", base="bb2025")[0].players
    assert (player.misses, len(player.injuries)) == (1, injuries)


@pytest.mark.parametrize(
    ("line", "rerolls"),
    [
        ("3;Re-rolls", 3),
        ("3;Re-rolls;x;50 000", 3),
        ("Re-rolls;;x;50 000", 0),
        ("Re-rolls;3 x 50 000", 3),
        ("Re-rolls;x", 1),
    ],
)
def test_a_times_sign_is_no_tick(add, line, rerolls):
    team, _ = add(ROSTER.replace("Re-rolls;3;x;50 000", line))
    assert team.has("rerolls") == rerolls


def test_skills_may_be_headed_improvements(add):
    assert "Guard" in add(ROSTER.replace("Skills", "Improvements"))[0].players[0].skills


def test_a_workbook_with_a_team_to_a_sheet(cli):
    rows = [line.split(";") for line in ROSTER.splitlines()]
    other = [[cell.replace("Oak", "Elm") for cell in row] for row in rows]
    file = workbook(cli.folder / "teams.xlsx", Oak=rows, Elm=other)
    command = ("team", "add", "--existing", file, "--sheet", "Oak", "--sheet", "Elm")
    shown = cli.text(*command, "--dry-run")
    assert "SPP          experience" in shown and "Line 16 passed over" in shown
    assert len(cli.data("team", "list")) == 2
    assert len(cli.data(*command)["ids"]) == 2


@pytest.mark.skipif(not FILES.is_dir(), reason="the sample sheets are not beside this checkout")
def test_the_sample_sheets(nowhere):
    nowhere.text("init", ".", "--rules", "third_edition")
    nowhere.text("team", "add", "--existing", FILES / "roster_sheet.csv")
    nowhere.add_teams("Birch", "Cedar", "Damson")
    scores = ("--column", "home_score=FTHG", "--column", "away_score=FTAG")
    nowhere.text("results", "import", FILES / "results_wide.csv", *scores)
    nowhere.text("results", "import", FILES / "results_score.csv")
    table = [(row["team"], row["points"], row["score_for"]) for row in nowhere.data("standings")]
    assert table == [("Cedar", 8, 5), ("Alder Archers", 6, 5), ("Damson", 2, 0), ("Birch", 0, 4)]
