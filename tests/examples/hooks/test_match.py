from contextlib import suppress
from datetime import UTC, datetime

from commish import FinishMatch, PlayCard, Refused, fixtures
from commish.display.forms import describe
from commish.testing import refused, side
from support import report, third_edition


def cash(league):
    return [league.team(name).treasury for name in "AB"]


def stages(league):
    with league.view() as view:
        return [result.stage for result in view.league.results()]


def test_arrange_match(example):
    league = third_edition(example, teams="ABC")
    for home, away in ("AB", "AC", "BA"):
        league.finish(side(home), side(away))
    assert stages(league) == ["regular", "regular", "friendly"]
    drawn = third_edition(example)
    drawn.command("schedule", legs=2)
    for home, away in ("AB", "BA"):
        drawn.finish(side(home), side(away))
    assert stages(drawn) == ["regular", "regular"]


def test_check_fixture(example):
    league = third_edition(example, teams="ABC")

    def play(away, day, **keys):
        action = FinishMatch(report(side("A"), side(away), **keys))
        league.do(action, auto=True, now=datetime(2101, 5, day, 12, tzinfo=UTC))

    play("B", 1)
    with refused("one_a_day"):
        play("C", 1)
    play("C", 1, friendly=True)
    play("C", 2)


def test_casualty(example):
    league = third_edition(example)
    for friendly, left in ((True, 11), (False, 10)):
        league.command("match start", teams=["A", "B"], friendly=friendly)
        league.command("match casualty", team="A", number=1, extra={"injury": "dead"})
        league.finish(side("A"), side("B"))
        assert len(league.team("A").players) == left


def test_cards(example):
    league = third_edition(example)
    league.adjust("A", "treasury=0")
    league.start("A", "B")
    with league.view() as view:
        [card] = [one for one in describe(PlayCard) if one.name == "card"]
        offered = ["Whip-Round" in card.legal(view, team) for team in view.league.teams()]
    assert offered == [True, False]
    league.command("match card", team="A", card="Whip-Round")
    with refused("not_broke"):
        league.command("match card", team="B", card="Whip-Round")
    assert cash(league) == [20_000, 300_000]


def test_card_played(example):
    league = third_edition(example)
    league.adjust("B", "treasury=25k")
    league.start("A", "B")
    for roll, after in ((4, [320_000, 5_000]), (6, [325_000, 0])):
        with league.scripted(pickpocket=roll), suppress(Refused):
            league.command("match card", team="A", card="pickpocket")
        assert cash(league) == after
    assert "A play Robbed" in league.command("match card", team="A", card="Robbed").text


def test_ask_report(example):
    league = third_edition(example)
    with league.scripted(other_casualties=[2, 0]):
        league.auto(FinishMatch(teams=["A", "B"], score="0-0"))
    caused = {row.team: row.tallies_for.get("casualties", 0) for row in league.standings()}
    assert caused == {"A": 2, "B": 0}


def test_report_received(example):
    league = third_edition(example)
    for name in "AB":
        league.command("team hire", team=name, position="Lineman")
    eleven, ten = ({number: {} for number in range(1, last + 1)} for last in (11, 10))
    league.finish(side("A", 0, eleven), side("B", 0, ten))
    assert [league.team(name).player(12).career.get("appearances", 0) for name in "AB"] == [0, 1]


def test_check_report(example):
    league = third_edition(example)
    with refused("no_scorer"):
        league.finish(side("A", 2, {1: {"touchdowns": 1}}), side("B"))
    league.finish(side("A", 2, {1: {"touchdowns": 1}, 2: {"touchdowns": 1}}), side("B"))
    league.finish(side("A", 2), side("B", conceded=True))


def test_settle_draw(example):
    league = third_edition(example)
    league.adjust("B", "treasury=0")
    assert league.finish(side("A", 1), side("B", 1)).data["winner"] is None
    league.command("season playoffs", teams=2)
    with suppress(Refused):
        league.finish(side("A", 1), side("B", 1))
    with league.view() as view:
        assert view.league.season.champion == view.league.team("B").id


def test_match_finished(example):
    league, earned = third_edition(example), []
    for score in (1, 1, 1, 0, 1):
        league.finish(side("A", score, winnings=0), side("B", winnings=0))
        earned.append(league.team("A").treasury - 300_000)
    assert earned == [0, 0, 30_000, 30_000, 30_000]


def test_result_imported(example, nowhere):
    nowhere.text("init", ".", "--rules", "third_edition")
    nowhere.configure(rules=["third_edition", example])
    nowhere.add_teams(*"ABC")
    past = "home,away,score,outcome\nA,B,2-0,\nC,A,,home forfeit\n"
    nowhere.text("results", "import", nowhere.write("past.csv", past))
    treasuries = [nowhere.data("team", "show", name)["treasury"] for name in "ABC"]
    assert treasuries == [340_000, 340_000, 300_000]


def test_match_cancelled(example):
    league = third_edition(example)
    league.command("schedule")
    with league.view() as view:
        home, away = (view.league.names[id] for id in fixtures(view)[0].teams)
    league.start(away, home)
    league.command("match cancel", id=1)
    assert (league.team(home).treasury, league.team(away).treasury) == (290_000, 310_000)
