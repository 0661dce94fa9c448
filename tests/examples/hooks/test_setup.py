from contextlib import suppress

from commish import DrawSchedule, Fire, Purchase, Refused, ShowTeam, may_buy
from commish.testing import broken_invariants, refused, side
from support import third_edition


def roster(league, team="A"):
    return league.show(ShowTeam(team)).blocks


def test_terms(example):
    text = third_edition(example).finish(side("A", mvp=1, winnings=40_000), side("B")).text
    assert "40,000 crowns" in text
    assert "renown for #1" in text and "SPPs for #1" not in text


def test_characteristics(example):
    league = third_edition(example)
    league.adjust("A", "experience=11", player=1)
    with league.scripted(star_player_roll=[(6, 6), (6, 6)]):
        league.command("team improve", team="A")
    # Two double sixes would take a Lineman from 3 to 5.
    assert league.team("A").player(1).stats["st"] == 4
    [grid] = [block for block in roster(league) if hasattr(block, "columns")]
    assert grid.columns.index("ST") + 1 == grid.columns.index("MA")


def test_tables(example):
    assert "grants" in str(third_edition(example, teams="").command("rules table").data)
    league = third_edition(example)
    texts = [league.finish(side("A"), side("B")).text for _ in range(6)]
    assert [text.count("+30,000 grant") for text in texts] == [2, 2, 2, 2, 2, 0]
    assert texts[5].count("+10,000 grant") == 2
    mean = third_edition(example, tables={"grants": {"change": [{"band": "0-4", "gold": 0}]}})
    assert "grant" not in mean.finish(side("A"), side("B")).text


def test_steps(example):
    league = third_edition(example)
    assert "kick off." not in league.finish(side("A"), side("B")).text
    text = league.start("A", "B").text
    assert ("A kick off." in text) != ("B kick off." in text)


def test_commands(example):
    league = third_edition(example)
    assert "team fine" in league.rules.commands
    league.adjust("A", "treasury=30k")
    league.command("team fine", team="A")
    assert league.team("A").treasury == 10_000
    league.command("team fine", team="A")
    assert (league.team("A").treasury, league.team("A").debt) == (0, 10_000)


def test_keys(example):
    league = third_edition(example)
    [form] = league.start("A", "B").files.values()
    assert form.count("\nlate = false") == 2
    text = league.finish(side("A", late=True), side("B")).text
    assert text.count("-10,000 late") == 1


def test_adjustments(example):
    league = third_edition(example)
    with suppress(Refused):
        league.adjust("A", "motto=Never knowingly tackled")
    assert "Never knowingly tackled" in str(roster(league))
    assert "Never knowingly tackled" not in str(roster(league, "B"))


def test_check_rules(example, cli):
    rules = ["third_edition", example]
    cli.configure(rules=rules, third_edition={"casualty_award": 3})
    assert cli.codes("rules", "check") == ["ball_first"]
    cli.configure(rules=rules, third_edition={"casualty_award": 3, "touchdown_award": 4})
    cli.text("rules", "check")


def test_waive(example):
    league = third_edition(example, teams="A")
    league.add_team("H", "Halfling", {"Halfling": 11}, buy={"fan_factor": 1})
    orc = "Varag Ghoul-Chewer"
    with league.view() as view:
        team = view.league.team("H")
        assert may_buy(view, Purchase(team, view.position(team, orc)))
    league.command("team hire", team="H", position=orc)
    assert broken_invariants(league) == []
    with refused("star_unwilling"):
        league.command("team hire", team="A", position=orc)


def test_may_run(example):
    league = third_edition(example)
    coach = league.as_coach("Coach of A")
    with refused("not_allowed"):
        coach.do(Fire("A", 1))
    assert coach.do(DrawSchedule()).entry
    coach.command("team hire", team="A", position="Lineman")
    league.do(Fire("A", 1))
    assert len(league.team("A").players) == 11
