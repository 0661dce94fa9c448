from datetime import datetime
from random import Random

from commish import RecordCasualty
from commish.autoplay.season import Autoplay
from commish.testing import side
from support import third_edition


def stand_ins(league):
    return Autoplay(league, Random(1), datetime(2100, 1, 1))


def simulated(cli, example, teams=2, **config):
    file = cli.write("trial.toml", {"rules": ["third_edition", example], **config})
    [report] = cli.data("simulate", file, "--seasons", 1, "--teams", teams, "--jobs", 1)
    return report


def means(report):
    return {one["label"]: one["mean"] for one in report["measures"]}


def test_suggest_roster(example):
    usual = third_edition(teams="").add_team("A", "Human")
    ours = third_edition(example, teams="").add_team("A", "Human")
    assert ours.has("rerolls") == 1 < usual.has("rerolls")
    assert ours.treasury - usual.treasury == (usual.has("rerolls") - 1) * 50_000


def test_imagine_report(example):
    league = third_edition(example, teams="ABC")
    stand_ins(league).play_season()
    with league.view() as view:
        games = [sorted(one.sides, key=lambda side: side.score) for one in view.league.results()]
    endings = {(high.score - low.score >= 2, low.outcome == "concession") for low, high in games}
    assert endings == {(True, True), (False, False)}


def test_coach_move(example):
    league = third_edition(example)
    stand_ins(league).play_season()
    assert [league.team(name).has("cheerleaders") for name in "AB"] == [2, 2]


def test_coach_answers(example):
    league = third_edition(example)
    league.command("team buy", team="A", item="apothecary")
    league.adjust("A", "experience=1", player=2)
    league.start("A", "B")
    coaches = stand_ins(league)
    told = [coaches.do(RecordCasualty("A", number, {"injury": "dead"})).text for number in (1, 2)]
    assert ["Apothecary" in one for one in told] == [False, True]


def test_commissioner_move(example):
    league = third_edition(example, teams="ABC")
    for winner, loser in ("AB", "AB", "BC", "AC"):
        league.finish(side(winner, 1), side(loser))
    stand_ins(league).next_season()
    assert [name for name in "ABC" if league.team(name).retired] == ["C"]


def test_full_roster(example, nowhere):
    # No team can have thirteen.
    squads = {"third_edition": {"max_players": 12}}
    assert means(simulated(nowhere, example, **squads))["Kick-offs short of a full roster"] == 1


def test_measures(example, nowhere):
    # Three teams have three fixtures, and then a semi-final and a final.
    assert means(simulated(nowhere, example, teams=3)).get("Hall hire") == 12 * (3 + 2)


def test_assumptions(example, nowhere):
    admitted = "Every game is played to the end, though ours stop when the hall closes."
    assert admitted in simulated(nowhere, example)["assumptions"]
