from commish.testing import side
from support import third_edition


def test_winnings(example):
    outcome = third_edition(example).finish(side("A", 1), side("B", 0))
    assert outcome.text.count("+10,000 clean sheet") == 1
