"""`commish simulate`, through the command line."""

import json
import os
import subprocess
import sys

import pytest

from support import ROOT

HEAD = "from commish import *\n"
SMALL = ("--teams", 4, "--seasons", 3, "--jobs", 1)


@pytest.fixture
def lab(nowhere):
    nowhere.write("plain.toml", {"rules": ["third_edition"]})
    return nowhere


def with_plugin(lab, source, **config):
    lab.write("rules/ours.py", HEAD + source)
    return lab.write("rules/ours.toml", {"rules": ["third_edition", "./ours.py"], **config})


def measure(row, label):
    [found] = [one for one in row["measures"] if one["label"] == label]
    return found


def timeless(rows):
    return [row | {"seconds": None} for row in rows]


@pytest.mark.parametrize(
    ("teams", "rounds", "matches"),
    # The play-offs of four are three matches, of three two, and of two one.
    [(4, None, 6 + 3), (4, 5, 10 + 3), (5, 2, 4 + 3), (3, None, 3 + 2), (2, 4, 4 + 1)],
)
def test_a_season_is_its_rounds_and_the_play_offs(lab, teams, rounds, matches):
    more = ["--rounds", rounds] if rounds else []
    [row] = lab.data("simulate", "plain.toml", "--seasons", 2, "--jobs", 1, "--teams", teams, *more)
    assert (row["config"], row["matches"]) == ("plain.toml", 2 * matches)
    assert [one["round"] for one in row["by_round"]["treasury"]] == [*range((rounds or 3) + 1)]


def test_a_strangers_rule_is_simulated_and_compared_on_the_same_seeds(lab):
    bonus = lab.write("bonus.py", (ROOT / "examples" / "first_meeting.py").read_text())
    lab.write("bonus.toml", {"rules": ["third_edition", bonus]})
    plain, richer = lab.data("simulate", "plain.toml", "bonus.toml", *SMALL, "--rounds", 1)
    # One round of first meetings, at 10,000 a team, and no time yet to spend it.
    change = measure(richer, "Treasury")["change"]
    assert [change[end] for end in ("low", "mean", "high")] == pytest.approx([10_000] * 3)
    assert measure(plain, "Treasury")["change"] is None
    assert measure(plain, "Treasury")["high"] > measure(plain, "Treasury")["low"]
    assert "+10,000 ± 0 *" in lab.text(
        "simulate", "plain.toml", "bonus.toml", *SMALL, "--rounds", 1
    )


def test_the_coaches_the_model_and_the_measures_are_hooks(lab):
    source = """
@hookimpl
def imagine_report(match, report):
    for team, part in zip(match.teams, report.teams):
        part.players, part.score = [], 0
        part.line(team.players[0].number).extra.update(injury="dead")
    report.teams[0].score = 3

@hookimpl
def full_roster():
    return 17

@hookimpl
def measures(view):
    yield Measure("Coaches", len(view.league.teams()))
    yield Measure("Unicorns", None)

@hookimpl
def assumptions():
    return "The home side always wins."
"""
    [row] = lab.data("simulate", with_plugin(lab, source), *SMALL)
    assert measure(row, "Touchdowns a side")["mean"] == 1.5
    assert measure(row, "Deaths a team")["mean"] == 2 * 9 / 4
    assert measure(row, "Kick-offs short of a full roster")["mean"] == 1
    assert (measure(row, "Coaches")["mean"], measure(row, "Coaches")["plugin"]) == (4, "ours")
    assert (measure(row, "Unicorns")["mean"], measure(row, "Unicorns")["seasons"]) == (None, 0)
    assert row["assumptions"][0].startswith("Matches are modelled, not played.")
    assert "The home side always wins." in row["assumptions"]


@pytest.mark.parametrize(
    "rules", ["third_edition", "jaded_pbbl,mixed_race,house_rules_2001", "team_manager_cards"]
)
def test_results_depend_on_the_seed_and_not_on_the_jobs_or_the_process(lab, rules):
    lab.write("ours.toml", {"rules": rules.split(",")})
    words = ["simulate", "ours.toml", "--teams", "4", "--seasons", "5"]
    alone = timeless(lab.data(*words, "--jobs", 1))
    other = [sys.executable, "-m", "commish", *words, "--jobs", "3", "--json"]
    printed = subprocess.check_output(other, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert timeless(json.loads(printed)["data"]) == alone
    assert lab.data(*words, "--jobs", 1, "--seed", 1)[0]["measures"] != alone[0]["measures"]


def test_nothing_of_a_season_outlives_it(lab):
    source = """
import gc, itertools
seasons = itertools.count(1)

@hookimpl
def measures():
    if (season := next(seasons)) in (1, 41):
        gc.collect()
        kinds = ("Measure", "Sample", "Team", "Result", "Payment", "Books")
        held = sum(type(one).__name__ in kinds for one in gc.get_objects())
        return Measure(f"in season {season}", held)
"""
    [row] = lab.data("simulate", with_plugin(lab, source), *SMALL, "--teams", 2, "--seasons", 41)
    # The batch before is still at hand, with its measures; forty seasons' would be over 300.
    assert measure(row, "in season 41")["mean"] - measure(row, "in season 1")["mean"] < 120


def test_what_a_rule_refuses_is_counted_and_the_season_goes_on(lab):
    source = """
@hookimpl
def check_fixture(match):
    if match.round == "2":
        return Objection("holiday", "Nobody plays in the second week.")
"""
    config = with_plugin(lab, source)
    [row] = lab.data("simulate", config, *SMALL)
    assert row["matches"] == 3 * (4 + 3)
    assert [(one["code"], one["plugin"], one["times"]) for one in row["refusals"]] == [
        ("holiday", "ours", 3 * 2)
    ]
    assert 'refused "match start" 6 times' in lab.text("simulate", config, *SMALL)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def winnings(): return 1 // 0", "ours.py, line 3: ZeroDivisionError"),
        ("def measures(): return Measure('Luck', 'good')", "ours.py, line 3: TypeError"),
        ("def measures(): return 3", "It must give Measure"),
        ("def measures(): return [Measure('Luck', 1)] * 2", '"Luck" is one too many'),
    ],
)
def test_a_plugin_that_fails_is_named(lab, jobs, source, said):
    config = with_plugin(lab, f"@hookimpl\n{source}")
    [reason] = lab.reasons("simulate", "plain.toml", config, *SMALL, "--jobs", jobs)
    assert reason["plugin"] == "ours"
    assert said in reason["message"]


def test_money_that_moves_outside_the_ledger_is_caught_here_too(lab):
    config = with_plugin(lab, "@hookimpl\ndef winnings(team): team.treasury += 1")
    [reason] = lab.reasons("simulate", config, *SMALL)
    assert "It must use ctx.pay" in reason["message"]


def test_a_worker_that_dies_is_explained(lab):
    config = with_plugin(lab, "import os\n@hookimpl\ndef measures(): os._exit(9)")
    assert lab.codes("simulate", config, *SMALL, "--jobs", 2) == ["worker_lost"]


def test_every_bad_configuration_is_named_before_anything_is_played(lab):
    lab.write("typo.toml", {"rules": ["third_edition"], "third_edition": {"startng_cash": 1}})
    typo, missing = lab.reasons("simulate", "plain.toml", "typo.toml", "gone.toml")
    assert typo["message"].startswith("typo.toml, third_edition")
    assert "starting_cash" in typo["message"]
    assert missing["message"].startswith("gone.toml: there is no such file")


def test_more_rounds_than_the_rules_allow(lab):
    lab.write("house.toml", {"rules": ["third_edition", "house_rules_2001"]})
    [reason] = lab.reasons("simulate", "house.toml", *SMALL, "--rounds", 30)
    assert "30 rounds of 4 teams take 10 legs" in reason["message"]
    assert "--legs" not in reason["message"]
    assert lab.codes("simulate", "plain.toml", *SMALL, "--rounds", 61) == ["too_many_rounds"]


@pytest.mark.parametrize("option", ["--seasons", "--teams", "--rounds", "--jobs"])
def test_a_count_of_nothing_is_wrong_usage(lab, option):
    assert option in lab.text("simulate", "plain.toml", option, 0, code=2)


def test_it_takes_the_league_that_it_is_in_and_leaves_it_alone(cli):
    journal = (cli.folder / "league.db").read_bytes()
    own, folder = cli.data("simulate", *SMALL) + cli.data("simulate", ".", *SMALL)
    assert own["measures"] == folder["measures"]
    assert (cli.folder / "league.db").read_bytes() == journal


def test_gold_is_not_compared_with_dollars(lab):
    lab.write("cards.toml", {"rules": ["team_manager_cards"]})
    _, cards = lab.data("simulate", "plain.toml", "cards.toml", *SMALL, "--html", "report.html")
    assert measure(cards, "Treasury")["change"] is None
    assert measure(cards, "Fans a side")["change"] is None
    assert measure(cards, "Deaths a team")["change"]["mean"] < 0
    assert (lab.folder / "report.html").read_text("utf-8").count("<svg") == 2 * 3


def test_the_report_replaces_only_a_report(lab):
    words = ["simulate", "plain.toml", *SMALL, "--html"]
    lab.text(*words, "report.html", "--dry-run")
    assert not (lab.folder / "report.html").exists()
    for _ in range(2):
        assert "modelled, not played" in lab.text(*words, "report.html")
    assert "modelled, not played" in (lab.folder / "report.html").read_text("utf-8")
    assert lab.codes(*words, "plain.toml") == ["would_overwrite"]
    assert lab.codes(*words, "nowhere/report.html") == ["cannot_write"]


def test_a_terminal_gets_a_progress_bar(lab, monkeypatch):
    monkeypatch.setattr("commish.cli.render._LONG_WAIT", -1)
    assert "Playing" not in lab.text("simulate", "plain.toml", *SMALL)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    shown = lab.text("simulate", "plain.toml", *SMALL)
    assert "Playing 3 seasons" in shown
    assert "33%" in shown


def test_a_plugin_can_answer_for_the_coaches(lab):
    source = """
@hookimpl
def coach_answers():
    return {"skill": lambda view, team, player, options: options[-1], "freebooter": %s}

@hookimpl
def measures(view):
    teams = view.league.teams()
    yield Measure("Block", sum("Block" in p.advances for team in teams for p in team.players))
    fees = [one for team in teams for one in view.league.ledger(team) if "one match" in one.why]
    yield Measure("Freebooters", len(fees))
"""
    humans = {"allowed_lists": ["Human"]}
    hiring = with_plugin(lab, source % "lambda *asked: asked[-1][-1]", teams=humans)
    [row] = lab.data("simulate", hiring, *SMALL)
    assert measure(row, "Block")["mean"] == 0 < measure(row, "Freebooters")["mean"]
    [reason] = lab.reasons("simulate", with_plugin(lab, source % "lambda *_: 'Griff'"), *SMALL)
    assert (reason["plugin"], "gave 'Griff'" in reason["message"]) == ("ours", True)
    [reason] = lab.reasons("simulate", with_plugin(lab, source % "lambda: None"), *SMALL)
    assert (reason["plugin"], "must be a function of" in reason["message"]) == ("ours", True)


def test_lists_that_cannot_be_founded_are_owned_up_to(lab):
    """Eleven Dwarfs cost 770,000, and eleven Halflings 330,000."""
    poor = {"rules": ["third_edition"], "third_edition": {"starting_cash": 500_000}}
    lab.write("poor.toml", poor | {"teams": {"allowed_lists": ["Dwarf", "Halfling"]}})
    assert "Other lists took the place of Dwarf" in lab.text("simulate", "poor.toml", *SMALL)
    lab.write("poor.toml", poor | {"teams": {"allowed_lists": ["Dwarf"]}})
    assert "could found only 0 of 4 teams" in lab.text("simulate", "poor.toml", *SMALL, code=1)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def check_report(): return Objection('fouls', 'Say how many.')", "in `imagine_report`"),
        ("def coach_move(team): return Adjust(team.id, ['treasury=+1'], 'a tip')", "give None"),
    ],
)
def test_a_rule_that_stops_the_season_is_told_the_way_out(lab, source, said):
    [reason] = lab.reasons("simulate", with_plugin(lab, f"@hookimpl\n{source}"), *SMALL)
    assert said in reason["message"]


def test_every_team_may_retire(lab):
    source = """
@hookimpl
def commissioner_move(view):
    return next((Retire(t.id) for t in view.league.teams() if view.league.games_played(t)), None)
"""
    [row] = lab.data("simulate", with_plugin(lab, source), *SMALL)
    assert row["matches"] == 3 * 2


@pytest.mark.parametrize(("least", "most"), [(12, 12), (10, 11)])
def test_a_card_league_with_no_bench(lab, least, most):
    sizes = {"min_players": least, "max_players": most}
    lab.write("cards.toml", {"rules": ["team_manager_cards"], "team_manager_cards": sizes})
    [row] = lab.data("simulate", "cards.toml", *SMALL)
    assert row["matches"] > 3 * 9
