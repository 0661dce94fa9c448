"""Sheets of results as leagues keep them."""

import zipfile
from datetime import date, datetime

import pytest

from commish import League
from commish.formats.cells import amount
from commish.formats.dates import read_date
from sheet_support import read, workbook
from support import refused


@pytest.fixture(scope="module")
def empty():
    return League.in_memory(["third_edition"])


def scores(reading):
    return [(r.home, r.home_score, r.away_score, r.away) for r in reading.found]


@pytest.mark.parametrize(
    "text",
    [
        "Team 1,Score,Team 2\nOak,2–1,Elm",
        "HomeTeam;AwayTeam;Home TDs;Away TDs;Result\nOak;Elm;2;1;H",
        "Team,TD,CAS,Team,TD,CAS\nOak,2,0,Elm,1,3",
        "Home,Score,,Score,Away\nOak,2,-,1,Elm",
        "Home,Score,,Away\nOak,2,1,Elm",
        "Home,Away,TD\nOak,Elm,2,-,1",
        "Home,Score,,Away\nOak,2-1,,Elm",
        "Away,TD,Home,TD\nElm,1,Oak,2",
        "Away,Score,,Home\nElm,1,2,Oak",
        "Fixture,Result\nOak vs Elm,2:1 (aet)",
        "Our league\n\nHome:,Away:,Score (TD)\nOak,Elm,2 - 1\nAsh,Yew,\nFir,bye,\nTotal,,3",
        "team_a,team_b,td_a,td_b,cas_a,cas_b\nOak,Elm,2,1,0,0\n\nKept by Ann",
    ],
)
def test_usual_headings_are_known(empty, tmp_path, text):
    assert scores(read(empty, tmp_path, text)) == [("Oak", 2, 1, "Elm")]


def test_one_cell_does_not_say_who_won_if_the_visitors_stand_first(empty, tmp_path):
    text = "Away,Score,Home\nOak,2-1,Elm"
    with refused("bad_csv") as caught:
        read(empty, tmp_path, text)
    assert '--column "home=Away" --column "away=Home"' in str(caught.value)
    reading = read(empty, tmp_path, text, columns=["home=Away", "away=Home"])
    assert scores(reading) == [("Oak", 2, 1, "Elm")]


def test_only_the_columns_that_are_lacking_are_asked_for(empty, tmp_path):
    with refused("missing_column") as caught:
        read(empty, tmp_path, "Us,Them,Score\nOak,Elm,2-1")
    assert "has no column home or away." in str(caught.value)


def test_other_columns_are_named_or_listed(empty, tmp_path):
    text = "Div,HomeTeam,AwayTeam,FTHG,FTAG,Referee\nD1,Oak,Elm,3,1,Al"
    with refused("missing_column") as caught:
        read(empty, tmp_path, text)
    assert "FTHG" in str(caught.value) and "--column home_score=HEADING" in str(caught.value)
    reading = read(empty, tmp_path, text, columns=["home_score=fthg", "away score=FTAG"])
    assert scores(reading) == [("Oak", 3, 1, "Elm")]
    assert reading.page.data[0]["passed_over"] == ["Div", "Referee"]


@pytest.mark.parametrize("slip", ["home_casualtys", "Dtae", "Outcom", "Competiton"])
def test_a_near_miss_is_refused_until_it_is_ignored(empty, tmp_path, slip):
    text = f"home,away,score,{slip}\nOak,Elm,1-0,1"
    with refused("unknown_column"):
        read(empty, tmp_path, text)
    assert len(read(empty, tmp_path, text, columns=[f"ignore={slip}"]).found) == 1


@pytest.mark.parametrize(
    ("column", "code"),
    [("home", "bad_value"), ("hom=home", "unknown_column"), ("played=When", "missing_column")],
)
def test_a_wrong_column_option(empty, tmp_path, column, code):
    with refused(code):
        read(empty, tmp_path, "home,away,score\nOak,Elm,1-0", columns=[column])


@pytest.mark.parametrize(
    "text",
    ["2025-08-09", "2025/8/9 19:30", "Sat Aug 9 2025", "9th August 2025", "09-Aug-25", "20250809"],
)
def test_dates_in_any_spelling(text):
    assert {read_date(text, first) for first in (None, "day", "month")} == {date(2025, 8, 9)}


@pytest.mark.parametrize(
    ("text", "why"),
    [("Aug 9", "a year"), ("45878", "count of days"), ("9/8/25", "month first"), ("x", "a date")],
)
def test_a_date_is_never_guessed(text, why):
    with pytest.raises(ValueError, match=why):
        read_date(text)


def test_the_whole_file_settles_day_or_month(empty, tmp_path):
    def first(other, **options):
        text = f"date,home,away,score\n01/09/2025,Oak,Elm,1-0\n{other},Ash,Yew,0-0"
        return read(empty, tmp_path, text, **options).found[0].played

    assert first("24.08.25") == first("02/09/2025", day_first=True) == date(2025, 9, 1)
    assert first("8/24/2025") == first("2025-08-24", month_first=True) == date(2025, 1, 9)
    with refused("ambiguous_date") as caught:
        first("02/09/2025")
    assert "line 2" in str(caught.value) and "--day-first or --month-first" in str(caught.value)
    with refused("bad_value"):
        first("24/08/2025", month_first=True)
    with refused("mixed_dates"):
        first("24/08/2025,Fir,Box,1-1\n08/24/2025")


@pytest.mark.parametrize("cell", ["40 000", "40.000", "40,000 gp", "40'000", "40k", "40000.0"])
def test_amounts(cell):
    assert amount(cell) == amount("40", thousands=True) == 40_000


def test_a_workbook_with_merged_rounds_and_other_sheets(empty, tmp_path):
    day = datetime(2025, 8, 9)
    rows = [["Round", "Date", "Home", "Away", "Score"], [1, day, "Oak", "Elm", "2-1"]]
    rows += [[None, day, "Ash", "Yew", "0-0"], [2.0, day, "Oak", "Ash", "1-0"]]
    file = workbook(tmp_path / "a.xlsx", Notes=[["Hello"]], Games=rows)
    found = read(empty, file).found
    assert [(r.round, r.played) for r in found] == [(n, day.date()) for n in "112"]
    assert found[1].where.endswith("a.xlsx, Games, line 3")
    workbook(file, One=rows[:2], Two=rows)
    with refused("which_sheet"):
        read(empty, file)
    assert len(read(empty, file, sheets=["one", "Two"]).found) == 4
    with refused("bad_value") as caught:
        read(empty, workbook(file, One=[rows[0], [1, day, "Oak", "Elm", datetime(2025, 1, 2)]]))
    assert "Format the column as text" in str(caught.value)


def test_a_workbook_past_its_limits_is_not_unpacked(empty, tmp_path, monkeypatch):
    file = workbook(tmp_path / "a.xlsx", Far=[{1: "home", 300: "away"}])
    with refused("too_large"):
        read(empty, file)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/tags.xml", "<c/>" * 500_000)
    with refused("too_large") as caught:
        read(empty, file)
    assert "200,000 cells" in str(caught.value)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", " " * 10_000_001)
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_, **__: pytest.fail("unpacked"))
    with refused("too_large") as caught:
        read(empty, file)
    assert "10 MB" in str(caught.value)


def test_a_damaged_workbook(empty, tmp_path):
    file = workbook(tmp_path / "a.xlsx", One=[["home"]])
    file.write_bytes(file.read_bytes()[:900])
    with refused("bad_file"):
        read(empty, file)
