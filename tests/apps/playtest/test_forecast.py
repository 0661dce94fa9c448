"""`commish forecast`, on leagues in every state."""

import pickle
import shlex
from datetime import datetime
from random import Random

import pytest

from cards_support import cards
from commish import DrawSchedule, FinishMatch, League, Report, StartMatch, StartPlayoffs
from commish.autoplay.scratch import ScratchLeague
from commish.autoplay.season import Autoplay
from commish.autoplay.snapshot import Snapshot
from commish.competitions.fixtures import open_fixtures
from commish.testing import Sandbox, side
from commish_playtest.forecast import play, play_in
from competition_support import club, divide, new, win
from support import blocks, tamper, third_edition

FEW = ("--seasons", 4, "--jobs", 1)
TWO = {"playoff_teams": 2}


def endings(league, times=3):
    snapshot = Snapshot.of(league)
    return [play(league.rules, snapshot, str(seed)) for seed in range(times)]


def seen(found, figure):
    """Every value that each team had."""
    teams = found[0].divisions
    return {team: {one.figures[team, figure] for one in found} for team in teams}


def total(ending, figure):
    return sum(ending.figures[team, figure] for team in ending.divisions)


@pytest.fixture
def four(cli):
    """A and B have won twice, and C and D have lost twice. Two go through, and one round is left."""
    cli.add_teams("C", "D")
    cli.configure(season=TWO)
    cli.text("schedule")
    for winner, loser in ("AC", "AD", "BC", "BD"):
        teams = ("--team", winner, "--team", loser)
        cli.text("match", "finish", *teams, "--score", "1-0", "--auto")
    return cli


def test_a_team_that_cannot_qualify_has_exactly_nothing(four):
    [row] = four.data("forecast", *FEW)
    assert list(row) == ["config", "teams"]
    assert all(list(one) == ["team", "points", "playoffs", "champion"] for one in row["teams"])
    teams = {one["team"]: one for one in row["teams"]}
    assert [teams[name]["playoffs"] for name in "ABCD"] == [1, 1, 0, 0]
    assert [teams[name]["champion"] for name in "CD"] == [0, 0]
    assert teams["A"]["champion"] + teams["B"]["champion"] == 1
    assert 6 <= teams["A"]["points"] <= 9


def test_it_leaves_the_league_alone_and_owes_nothing_to_its_dice(four):
    four.text("match", "start", "A", "B", code=3)
    before = {path.name: path.read_bytes() for path in four.folder.iterdir() if path.is_file()}
    first = four.data("forecast", *FEW)
    assert before == {p.name: p.read_bytes() for p in four.folder.iterdir() if p.is_file()}
    tamper(four, "UPDATE meta SET value = 'a secret seed' WHERE key = 'seed'")
    assert four.data("forecast", *FEW) == first != four.data("forecast", *FEW, "--seed", 1)
    with League.open(four.folder) as league:
        assert b"a secret seed" not in pickle.dumps(Snapshot.of(league))


def test_other_rules_are_compared_with_the_leagues_own_on_the_same_luck(four):
    four.write("same.toml", {"rules": ["third_edition"], "season": TWO})
    four.write("wide.toml", {"rules": ["third_edition"], "standings": {"points": {"win": 30}}})
    own, same, wide = four.data("forecast", "same.toml", "wide.toml", *FEW)
    assert [one["config"] for one in (own, same, wide)] == ["league.toml", "same.toml", "wide.toml"]
    assert same["teams"] == own["teams"]
    assert [one["playoffs"] for one in wide["teams"]] == [1] * 4
    assert wide["teams"][0]["points"] >= 60
    assert len(four.data("forecast", "league.toml", "wide.toml", *FEW)) == 2
    assert "+100% *" in four.text("forecast", "wide.toml", *FEW)


def test_what_cannot_be_forecast_is_refused(cli):
    cli.write("cards.toml", {"rules": ["team_manager_cards"]})
    assert cli.codes("forecast", "cards.toml") == ["base_changed"]
    assert cli.codes("forecast", "--as", "Coach A") == ["not_allowed"]
    cli.text("init", "empty", "--rules", "third_edition")
    assert cli.codes("-C", "empty", "forecast") == ["no_teams"]


def test_any_workers_give_the_same_odds(four):
    from distributed import LocalCluster

    here = four.data("forecast", *FEW)
    assert four.data("forecast", "--seasons", 4, "--jobs", 2) == here
    local = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    with LocalCluster(n_workers=1, threads_per_worker=1, processes=False, **local) as cluster:
        assert four.data("forecast", *FEW, "--scheduler", cluster.scheduler_address) == here


def test_where_the_rules_allow_no_play_offs_the_table_decides_and_it_says_so(four):
    rule = "@hookimpl\ndef check_playoffs():\n    return Objection('none', 'We hold none.')"
    four.write("none.py", f"from commish import *\n{rule}")
    four.configure(rules=["third_edition", "./none.py"])
    [row] = four.data("forecast", *FEW)
    assert [one["playoffs"] for one in row["teams"]] == [0] * 4
    assert sum(one["champion"] for one in row["teams"][:2]) == 1
    assert "We hold none." in " ".join(four.text("forecast", *FEW).split())


@pytest.mark.parametrize("base", ["third_edition", "jaded_pbbl", "bb2025", "team_manager_cards"])
def test_every_base_plays_on_from_a_match_under_way_as_a_journal_would(base):
    league = Sandbox.in_memory([base])
    coaches = Autoplay(league, Random(1), datetime(2001, 1, 1))
    coaches.found_teams(3)
    coaches.do(DrawSchedule())
    next(coaches.rounds())
    with league.view() as view:
        teams = open_fixtures(view)[0].teams
    league.start(*teams)
    snapshot, rules = Snapshot.of(league), league.rules
    quick = play_in(ScratchLeague(rules, "1", snapshot), snapshot, "1")
    assert quick == play_in(League(snapshot.database(rules, "1"), rules), snapshot, "1")
    assert quick == play(rules, snapshot, "1")  # and so neither has changed the snapshot
    assert (total(quick, "playoffs"), total(quick, "champion")) == (3, 1)


def test_nobody_whose_casualty_has_been_entered_is_hurt_again():
    league = third_edition()
    league.start("A", "B")
    for number in range(1, 10):
        league.command("match casualty", team="A", number=number)
    assert all(total(one, "champion") == 1 for one in endings(league))


def test_a_fixture_that_a_rule_puts_off_is_played_later(plugin):
    rule = plugin(
        "last",
        """
        from commish import Objection, hookimpl

        @hookimpl
        def check_fixture(view, match):
            if match.round == "1" and len(view.league.results()) < 4:
                return Objection("too_soon", "The first round comes last.")
        """,
    )
    [ending] = endings(club("ABCD", rule, standings={"points": {"win": 2}}), 1)
    assert (total(ending, "points"), ending.refusals) == (6 * 2, [])


def test_a_card_league_plays_on_while_a_team_rests():
    league = cards(teams="ABC")
    league.command("team rest", team="C")
    [ending] = endings(league, 1)
    assert (set(ending.divisions), total(ending, "champion")) == ({"A", "B"}, 1)


def test_a_report_that_waits_on_a_question_keeps_its_score():
    league = third_edition()
    league.auto(DrawSchedule())
    league.start("A", "B")
    report = Report.parse({"teams": [side("A", 0), side("B", 1)]})
    assert league.do(FinishMatch(report), dice="table").waiting
    assert seen(endings(league), "points") == {"A": {0}, "B": {3}}


def test_a_report_that_waits_to_be_confirmed_counts():
    league = third_edition()
    league.auto(DrawSchedule())
    league.start("A", "B")
    report = Report.parse({"teams": [side("A", 0), side("B", 1)]})
    assert league.as_coach(league.team("B").coach).do(FinishMatch(report)).waiting
    assert seen(endings(league), "points") == {"A": {0}, "B": {3}}


def test_an_offer_that_nobody_has_taken_up_is_left_out():
    league = third_edition()
    before = endings(league)
    assert league.as_coach(league.team("B").coach).do(StartMatch(["B", "A"])).waiting
    assert endings(league) == before


def test_a_correction_that_waits_is_left_out():
    league = club("ABC")
    league.finish(side("A", 1), side("B", 0))
    before = endings(league, 1)
    assert league.amend(match=1).waiting
    assert endings(league, 1) == before


@pytest.mark.parametrize("asked", [False, True])
def test_teams_that_are_dead_level_toss_for_the_place(asked):
    league = club("ABC", season=TWO)
    league.auto(DrawSchedule())
    win(league, "AB", "BC", "CA")
    if asked:
        assert league.do(StartPlayoffs()).waiting
    assert seen(endings(league, 12), "playoffs") == {team: {0, 1} for team in "ABC"}


def test_play_offs_that_have_begun_go_on_and_those_that_are_over_stand():
    league = club()
    league.command("season playoffs")
    win(league, "AD")
    league.start("B", "C")
    found = endings(league, 6)
    assert seen(found, "champion")["D"] == {0}
    assert seen(found, "playoffs") == {team: {1} for team in "ABCD"}
    assert all(total(one, "champion") == 1 and not one.refusals for one in found)
    league.finish(side("B", 1), side("C", 0))
    win(league, "BA")
    assert seen(endings(league), "champion") == {"A": {0}, "B": {1}, "C": {0}, "D": {0}}


def test_divisions_and_a_cup_with_no_schedule_and_a_retired_team():
    league = club("ABCDEF", season=TWO)
    divide(league, East="ABC", West="DEF")
    new(league, "knockout")
    league.command("team retire", team="F")
    for ending in endings(league):
        through = [team for team in "ABCDE" if ending.figures[team, "playoffs"]]
        assert [ending.divisions[team] for team in through] == ["East", "West"]
        assert ending.figures["F", "playoffs"] == ending.figures["F", "points"] == 0
        assert total(ending, "champion") == 1


def test_the_pages_commands_run(cli):
    script, _ = blocks("docs/forecast.md", "sh")
    for line in script.splitlines():
        program, *words = shlex.split(line)
        if program == "printf":
            cli.write(words[-1], words[0].replace("\\n", "\n"))
        else:
            printed = cli.text(*words, *FEW)
    assert "Change" in printed


def test_a_league_without_play_offs_goes_to_the_top_of_its_table(four):
    four.configure(season={"playoff_teams": 0})
    assert four.codes("season", "playoffs", "--drop-unplayed") == ["no_playoffs"]
    for winner, loser in ("AB", "CD"):
        told = four.text(
            "match", "finish", "--team", winner, "--team", loser, "--score", "1-0", "--auto"
        )
    assert "season next" in told and "season playoffs" not in told
    [row] = four.data("forecast", *FEW)
    assert [(one["playoffs"], one["champion"]) for one in row["teams"]] == [(0, 1), *[(0, 0)] * 3]
    assert "refused" not in four.text("forecast", *FEW) + four.text("simulate", *FEW)
    assert len(four.data("season", "playoffs", "--teams", 2)["seeds"]) == 2


def test_a_team_that_a_rule_keeps_out_of_the_play_offs_has_no_chance(four, plugin):
    rule = (
        "@hookimpl\ndef check_seed(team):\n    if team.name == 'A': return Objection('ban', 'No.')"
    )
    four.configure(rules=["third_edition", plugin("ban", rule)], season=TWO)
    [row] = four.data("forecast", *FEW)
    chances = {one["team"]: one["playoffs"] for one in row["teams"]}
    assert (chances["A"], chances["B"], chances["C"] + chances["D"]) == (0, 1, 1)


@pytest.mark.parametrize(
    ("hook", "told"), [("check_schedule", "none can be drawn"), ("check_closing", "never be ended")]
)
def test_a_season_that_cannot_be_played_out_gives_no_odds(cli, plugin, hook, told):
    rule = plugin("never", f"@hookimpl\ndef {hook}():\n    return Objection('no', 'Not today.')")
    cli.configure(rules=["third_edition", rule])
    said = " ".join(cli.text("forecast", "--post", *FEW, code=1).split())
    assert told in said and "Not today." in said and "--waive" not in said
    assert not list(cli.folder.glob("odds*"))


def test_a_report_that_waits_for_the_other_coachs_part_counts(cli):
    cli.text("schedule")
    teams = ("--team", "A", "--team", "B")
    cli.text("--as", "Coach A", "match", "finish", *teams, "--score", "5-0", "--auto", code=3)
    [row] = cli.data("forecast", *FEW)
    assert [(one["team"], one["points"]) for one in row["teams"]] == [("A", 3), ("B", 0)]
