from commish.testing import side
from support import third_edition


def improve(league, number, spps, **script):
    """Gives the last question that was asked."""
    league.adjust("A", f"experience={spps}", player=number)
    with league.scripted(**script) as asked:
        league.command("team improve", team="A")
    return asked[-1]


def test_experience(example):
    league = third_edition(example)
    league.finish(side("A", 5, {1: {"touchdowns": 3}, 2: {"touchdowns": 2}}, mvp=3), side("B"))
    assert [one.experience for one in league.team("A").players[:2]] == [3 * 3 + 2, 2 * 3]


def test_advance_due(example):
    league = third_edition(example)
    improve(league, 1, 101)  # five rolls
    improve(league, 2, 11)  # two
    assert [len(one.advances) for one in league.team("A").players[:3]] == [3, 2, 0]


def test_advance(example):
    league = third_edition(example)
    ankle = {"injury": "Smashed Ankle"}  # -1 MA
    league.finish(side("A", 0, {1: ankle, 2: ankle}, mvp=3), side("B"))
    assert improve(league, 1, 6, recover="no", star_player_roll=(1, 2)).label == "skill"
    improve(league, 2, 6, recover="yes")
    rolled, healed = league.team("A").players[:2]
    assert (rolled.stats["ma"], len(rolled.injuries), len(rolled.skills)) == (5, 1, 1)
    assert (healed.stats["ma"], healed.injuries, healed.skills) == (6, [], [])


def test_check_advance(example):
    league = third_edition(example)
    for number in (1, 2):
        improve(league, number, 6, star_player_roll=(1, 2), skill="Block")
    offered = improve(league, 3, 6, star_player_roll=(1, 2)).options
    assert "Tackle" in offered and "Block" not in offered


def test_advanced(example):
    league = third_edition(example)
    improve(league, 1, 11)  # two rolls
    assert league.team("A").treasury == 300_000 - 2 * 10_000
