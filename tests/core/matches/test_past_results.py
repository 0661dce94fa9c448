import csv
import io
from collections import defaultdict

import pytest

from commish import League, TeamFile
from commish.competitions.recorded_order import SettleTie
from commish.matches.past_results import ImportResults, read_results
from commish.teams.adoption import AdoptTeams
from support import ROOT

HEADER = "home,away,home_score,away_score,home_casualties,away_casualties,outcome\n"
CASES = ROOT.parent / "shared" / "cases"


def load(cli, rows, *options, code=0):
    return cli.text(
        "results", "import", cli.write("results.csv", HEADER + rows), *options, code=code
    )


def order(cli):
    return [row["team"] for row in cli.data("standings")]


def test_results_reach_the_table_and_nothing_else(cli):
    before = cli.data("team", "show", "A")
    load(cli, "A,B,2,1,3,0,\nb,a,1,1,,,played\nA,B,1,0,,,home conceded\nA,B,,,,,away_forfeit\n")
    keys = ("team", "played", "won", "drawn", "lost", "points", "score_for")
    table = [[row[key] for key in keys] for row in cli.data("standings")]
    assert table == [["A", 4, 2, 1, 1, 7, 4], ["B", 4, 1, 1, 2, 4, 2]]
    assert cli.data("team", "show", "A") == before
    assert cli.data("match", "show", 1)["result"] == "2-1"
    cli.text("verify")
    cli.text("undo")
    assert [row["played"] for row in cli.data("standings")] == [0, 0]


def test_a_file_counts_once_unless_asked(cli):
    load(cli, "A,B,2,1\n")
    assert "--again" in load(cli, "A,B,2,1\n", code=1)
    load(cli, "A,B,2,1\n", "--again")
    assert cli.data("standings")[0]["points"] == 6


def test_results_fill_fixtures_and_no_more(cli):
    cli.text("schedule")
    assert "line 3" in load(cli, "B,A,2,1\nA,B,0,0\n", code=1)
    load(cli, "B,A,2,1\n")
    assert [fixture["status"] for fixture in cli.data("fixtures")] == ["played"]


@pytest.mark.parametrize(
    "row",
    [
        "A,B,2.5,1",
        "A,B,1,1,-1,0",
        "A,B,1,",
        "A,A,1,0",
        "A,Z,1,0",
        "A,B,1,0,,,won",
        "A,B,2,0,,,away_forfeit",
        "A,B,1,0,,,,9",
        'A,B,1,0,,,"played',
    ],
)
def test_a_bad_row_is_refused_with_its_line(cli, row):
    assert "results.csv, line 3" in load(cli, f"A,B,1,0\n{row}\n", code=1)
    assert cli.data("match", "list") == []


def test_a_recorded_order_parts_only_level_teams(cli):
    cli.text("season", "tiebreak", "B", "A")
    assert order(cli) == ["B", "A"]
    load(cli, "A,B,1,0\n")
    assert order(cli) == ["A", "B"]


def test_a_toss_cannot_be_taken_again_for_another_result(cli):
    cli.add_teams("C")
    tossed = cli.data("season", "tiebreak", "A", "B", "C", "--toss")["order"]
    assert order(cli) == tossed
    cli.text("undo")
    assert cli.data("season", "tiebreak", "C", "B", "A", "--toss")["order"] == tossed


def test_the_table_for_spreadsheets_and_forums(cli):
    cli.text("adjust", "A", "name==SUM(1)|[b]*", "--why", "a test")
    load(cli, "=SUM(1)|[b]*,B,2,1\n")
    rows = list(csv.reader(io.StringIO(cli.text("standings", "--format", "csv"))))
    assert rows[1] == ["1", "'=SUM(1)|[b]*", "1", "1", "0", "0", "2", "1", "3"]
    markdown = cli.text("standings", "--format", "markdown")
    assert r"| 1 | =SUM(1)\|\[b\]\* | 1 | 1 | 0 | 0 | 2-1 | 3 |" in markdown
    assert "[tr][td]1[/td][td]=SUM(1)|\uff3bb\uff3d*[/td]" in cli.text(
        "standings", "--format", "bbcode"
    )


def test_stats_for_spreadsheets_and_forums(cli):
    scorers = {"name": "A", "score": 2, "players": [{"number": 1, "touchdowns": 2}]}
    cli.text("match", "finish", cli.report(scorers, {"name": "B", "score": 0}), "--auto")
    assert "Touchdowns,Lineman 1,A,2\n" in cli.text("stats", "--format", "csv")
    assert "| Lineman 1 | A | 2 |" in cli.text("stats", "--format", "markdown")
    assert "[td]Lineman 1[/td][td]A[/td][td]2[/td]" in cli.text("stats", "--format", "bbcode")


def test_fractional_points_are_shown_rounded(cli):
    cli.configure(rules=["third_edition", str(ROOT / "examples" / "weighted_table.py")])
    load(cli, "A,B,1,0\n")
    # (1,750 + 10) / (1 + 2)
    assert cli.text("standings", "--format", "csv").splitlines()[1].endswith(",586.67")


def by_tournament(name):
    grouped = defaultdict(list)
    with (CASES / name).open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            grouped[row["tournament"]].append(row)
    return grouped


@pytest.mark.skipif(not CASES.is_dir(), reason="the CIBBL tables are not beside this checkout")
def test_all_the_published_cibbl_tables(nowhere):
    """The data is the CIBBL league's: github.com/FUMBBLPlus/cibblbibbl-data."""
    outcomes = {"CW": "home_conceded", "WC": "away_conceded", "FB": "home_forfeit"}
    outcomes |= {"BF": "away_forfeit", "FF": "double_forfeit", "F-": "double_forfeit"}
    results, tables = by_tournament("cibbl_results.csv"), by_tournament("cibbl_standings.csv")
    assert len(tables) == 195
    ways = ["head_to_head_sweep", "score_difference", "casualty_difference"]
    # In memory and undone after each table: 195 leagues on disk would take minutes.
    league = League.in_memory(["third_edition"], 1, {"standings": {"tie_breaks": ways}})
    for tournament, table in tables.items():
        table.sort(key=lambda row: int(row["rank"]))
        lines = [
            ",".join(row[key] for key in ("team_a", "team_b", "td_a", "td_b", "cas_a", "cas_b"))
            + f",{outcomes.get(row['result_a'] + row['result_b'], 'played')}\n"
            for row in results[tournament]
        ]
        file = nowhere.folder / nowhere.write("results.csv", HEADER + "".join(lines))
        teams = [TeamFile(name, name, "Human") for name in sorted(row["team"] for row in table)]
        actions = [AdoptTeams(teams), ImportResults(read_results(file))]
        if tossed := [row for row in table if row["coin_toss"]]:
            tossed.sort(key=lambda row: -int(row["coin_toss"]))
            actions.append(SettleTie([row["team"] for row in tossed]))
        for action in actions:
            league.do(action)
        ours = [(row.team, row.points) for row in league.standings()]
        assert ours == [(row["team"], int(row["points"])) for row in table], tournament
        for _ in actions:
            league.undo()


def test_the_summary_says_what_it_counts(cli):
    assert "Games for each team: A 2, B 2." in load(cli, "A,B,2,1\nB,A,0,0\n")
