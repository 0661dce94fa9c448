"""`commish simulate --years`."""

import pytest

from commish import League
from commish.autoplay.scratch import ScratchLeague
from commish.journal.database import MemoryDatabase
from commish_playtest.configs import read_config
from commish_playtest.season import Plan, play_in
from support import COMBINATIONS, OVERLAYS

SMALL = ("--teams", 4, "--seasons", 2, "--jobs", 1)
TIERS = {"divisions": ["Upper", "Lower"], "promote": 1}


@pytest.fixture
def lab(nowhere):
    nowhere.write("plain.toml", {"rules": ["third_edition"]})
    return nowhere


def with_plugin(lab, source):
    lab.write("ours.py", "from commish import *\n" + source)
    return lab.write("ours.toml", {"rules": ["third_edition", "./ours.py"]})


def rules_of(lab, names):
    redraft = {"bb2025": {"redraft": True}} if "bb2025" in names else {}
    lab.write("tiers.toml", {"rules": names, "season": TIERS, **redraft})
    return read_config("tiers", lab.folder / "tiers.toml").rules()


def yearly(row, label):
    return [one for one in row["by_year"] if one["label"] == label]


def means(row, label):
    return [one["mean"] for one in yearly(row, label)]


def test_the_first_year_is_the_season_without_years_and_the_measures_are_the_last(lab):
    [one] = lab.data("simulate", "plain.toml", *SMALL)
    [two] = lab.data("simulate", "plain.toml", *SMALL, "--years", 2)
    assert (one["years"], two["years"], two["matches"]) == (1, 2, 2 * one["matches"])
    assert two["by_year"] == [
        {"year": year} | measure
        for year, row in ((1, one), (2, two))
        for measure in row["measures"]
    ]
    first, second = means(two, "Team value")
    assert first < second == two["by_round"]["team_value"][-1]["mean"]


@pytest.mark.parametrize(
    "names", [*COMBINATIONS, *(["bb2025", *more] for more in OVERLAYS)], ids="+".join
)
def test_teams_go_up_and_down_and_are_redrafted_under_every_rule_set(lab, names):
    league = ScratchLeague(rules_of(lab, names), "1")
    sample = play_in(league, Plan(years=2, teams=4), "1")
    assert (len(sample.by_year), sample.refusals) == (2, [])
    first, second = (league.present.document(f"season/{year}") for year in (1, 2))
    assert first["teams"] == second["teams"]
    assert len(set(first["divisions"]["Upper"]) & set(second["divisions"]["Lower"])) == 1
    assert len(league.present.results(1)) == len(league.present.results(2))
    for team in second["teams"]:
        redrafted = any(one.why == "redraft budget" for one in league.present.ledger(team))
        assert redrafted == ("bb2025" in names)


def test_a_league_that_keeps_its_journal_comes_to_the_same_figures(lab):
    rules, plan = rules_of(lab, ["bb2025"]), Plan(years=2, teams=4)
    quick = play_in(ScratchLeague(rules, "1"), plan, "1")
    assert quick == play_in(League(MemoryDatabase("1"), rules), plan, "1")


def test_a_years_figures_leave_out_the_years_before(lab):
    source = """
@hookimpl
def imagine_report(view, match, report):
    first = view.league.season.number == 1
    for team, part in zip(match.teams, report.teams):
        part.players, part.score, part.extra = [], 0, {}
        if first:
            part.line(view.league.lineup(match, team)[0].number).extra.update(injury="dead")
    report.teams[0].score = 3 if first else 1

@hookimpl
def coach_answers():
    return {"use apothecary": lambda *_: False}

@hookimpl
def full_roster(view):
    return 99 if view.league.season.number == 1 else 1
"""
    [row] = lab.data("simulate", with_plugin(lab, source), *SMALL, "--years", 2)
    assert means(row, "Touchdowns a side") == [1.5, 0.5]
    assert means(row, "Teams that were ever short") == [1, 0]
    first, second = means(row, "Deaths a team")
    assert first > 0 == second


def test_a_change_is_taken_year_by_year_and_shown(lab):
    source = """
@hookimpl
def season_started(ctx):
    for team in ctx.league.teams():
        ctx.pay(5_000_000, "a windfall", to=team)

@hookimpl
def measures(view):
    return Measure("Age", view.league.season.number)
"""
    command = ("simulate", "plain.toml", with_plugin(lab, source), *SMALL, "--years", 2)
    plain, ours = lab.data(*command)
    first, second = (one["change"]["mean"] for one in yearly(ours, "Treasury"))
    assert first == 0
    assert second == pytest.approx(means(ours, "Treasury")[1] - means(plain, "Treasury")[1])
    assert second > 1_000_000
    text = lab.text(*command, "--html", "report.html")
    for said in ("2 leagues for 2 years", "Treasury by year", "Measures in year 2"):
        assert said in text
    html = (lab.folder / "report.html").read_text()
    for said in ("Age by year", "Treasury by round in year 2", "none joins", "Special Play cards"):
        assert said in html


def test_a_season_that_cannot_be_closed_stops_the_run(lab):
    source = """
@hookimpl
def season_ended(ctx):
    ctx.refuse("no_dinner", "The dinner has not been held.")
"""
    [reason] = lab.reasons("simulate", with_plugin(lab, source), *SMALL, "--years", 2)
    assert reason["code"] == "no_dinner"
    assert 'could not be closed: "The dinner has not been held."' in reason["message"]


@pytest.mark.parametrize("years", [0, 51])
def test_the_years_are_bounded(lab, years):
    assert "50" in lab.text("simulate", "plain.toml", "--years", years, code=2)


@pytest.mark.parametrize(
    "rule",
    [
        "@hookimpl\ndef season_started(ctx):\n    ctx.do(DrawSchedule())",
        "@hookimpl\ndef competition_won(ctx):\n    ctx.do(NextSeason())",
    ],
    ids=["draws", "closes"],
)
def test_a_rule_may_move_the_season_on_by_itself(nowhere, plugin, rule):
    nowhere.write("ours.toml", {"rules": ["third_edition", plugin("ours", rule)]})
    small = ("--years", 2, "--seasons", 1, "--teams", 4, "--jobs", 1)
    [row] = nowhere.data("simulate", "ours.toml", *small)
    assert row["matches"] == 2 * (6 + 3)
    scored = [one["mean"] for one in row["by_year"] if one["label"] == "Touchdowns a side"]
    assert len(scored) == 2 and all(scored)
