from commish.testing import side
from support import HUMANS, third_edition


def test_winnings(example):
    outcome = third_edition(example).finish(side("A", 1), side("B", 0))
    assert outcome.text.count("+10,000 clean sheet") == 1


def test_starting_cash(example):
    league = third_edition(example)
    for _ in range(2):
        league.command("season next")
    league.add_team("C", "Human", **HUMANS)
    assert [league.team(name).treasury for name in "AC"] == [300_000, 300_000 + 2 * 50_000]


def test_price(example):
    league = third_edition(example)
    league.command("team fire", team="A", number=1)
    league.command("team buy", team="A", item="apothecary")
    for _ in range(2):
        league.command("team hire", team="A", position="Lineman")
    assert league.team("A").treasury == 300_000 - 50_000 - 25_000 - 50_000


def test_paid(example):
    league = third_edition(example)
    league.command("team buy", team="B", item="apothecary")
    league.finish(side("A", 1, winnings=40_000), side("B", winnings=40_000))
    league.command("season next")
    pot = (2 * 700_000 + 50_000) // 100
    assert [league.team(name).treasury for name in "AB"] == [340_000 + pot, 290_000]
