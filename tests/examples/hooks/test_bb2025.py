from bb2025_support import adopt, bb2025, play
from support import shown


def test_current_value(example):
    league = bb2025(example)
    league.adjust("A", "treasury=130k")
    league.adjust("B", "treasury=100k")
    assert [shown(league, name)["current_value"] for name in "AB"] == [550_000 + 30_000, 550_000]


def test_petty_cash(example):
    league = bb2025(example)
    adopt(league, "C", players={"Human Lineman": 16})  # 250,000 ahead
    adopt(league, "D", players={"Human Lineman": 14})  # 150,000 ahead
    assert "petty cash 200,000" in league.start("A", "C").text
    assert "petty cash 150,000" in league.start("B", "D").text


def test_redraft_budget(example):
    league = bb2025(example, redraft=True)
    play(league, score=(2, 0))
    play(league, score=(1, 0))
    play(league, score=(1, 1), friendly=True)
    text = league.command("season next").text
    assert text.count("touchdowns (redraft_budget)") == 1
    assert "+15,000 touchdowns" in text
