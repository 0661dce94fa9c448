from collections import Counter

import pytest

from commish import CancelMatch, StartMatch
from commish.formats.fields import parse_amount
from commish.model.dice import parse_dice
from commish.testing import side
from support import adjust, third_edition


def dice_of(league):
    return {d.key: d.value for d in league.log()[-1].draws if d.kind in ("roll", "pick")}


def test_undoing_and_trying_again_gives_the_same_dice(league):
    league.start("A", "B")
    first = dice_of(league)
    league.undo()
    adjust(league, "A", "treasury=+1")
    league.start("B", "A")
    assert dice_of(league) == first != {}


def test_cancelling_and_starting_again_gives_the_same_dice(league):
    league.start("A", "B")
    first = dice_of(league)
    league.auto(CancelMatch(1))
    league.start("A", "B")
    assert dice_of(league) == first


def test_a_rematch_and_another_seed_give_other_dice(league):
    league.start("A", "B")
    first = dice_of(league)
    league.finish(side("A"), side("B"))
    league.start("A", "B")
    other = third_edition(seed=1)
    other.start("A", "B")
    assert dice_of(league) != first != dice_of(other)


def test_one_more_roll_moves_no_other(league):
    league.finish(side("A", 1), side("B", players={5: {"injury": "roll"}}))
    fewer = dice_of(league)
    league.undo()
    league.finish(side("A", 1), side("B", players={2: {"injury": "roll"}, 5: {"injury": "roll"}}))
    assert fewer.items() < dice_of(league).items()


def test_a_dry_run_keeps_nothing_and_gives_nothing_away(league):
    adjust(league, "A", "fan_factor=40")
    before, entries = league.documents(), len(league.log())
    rehearsal = league.do(StartMatch(["A", "B"]), dry_run=True)
    assert (league.documents(), len(league.log())) == (before, entries)
    assert rehearsal.text != league.start("A", "B").text


def test_the_dice_are_fair(league):
    faces = Counter()
    league.apply(lambda ctx: [faces.update(ctx.roll("100D6", "x").faces) for _ in range(60)])
    chi_squared = sum((faces[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # the 99.9% point for five degrees of freedom


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [("2D6", "7", 7), ("2D6", "3 4", 7), ("2d6", "3+4", 7), ("D66", "53", 53), ("D68", "5, 8", 58)],
)
def test_real_dice_are_read(dice, typed, total):
    assert parse_dice(dice).read(typed) == total


@pytest.mark.parametrize(
    ("dice", "typed"),
    [("D6", "7"), ("2D6", "1"), ("2D6", "7 1"), ("2D6", "1 1 1"), ("D66", "17"), ("D6", "x")],
)
def test_impossible_dice_are_not(dice, typed):
    with pytest.raises(ValueError, match="cannot come up"):
        parse_dice(dice).read(typed)


def test_amounts():
    assert [parse_amount(a) for a in ("50000", "50,000", "50k", "50K", "2.5k")] == [50_000] * 4 + [
        2500
    ]
    for bad in ("5,0", "2.5", "k", "-5", ""):
        with pytest.raises(ValueError, match="not an amount"):
            parse_amount(bad)


@pytest.mark.parametrize(("script", "says"), [([4], "nothing is scripted"), ([4] * 3, "left over")])
def test_a_script_must_be_used_exactly(league, script, says):
    with pytest.raises(AssertionError, match=says), league.scripted(winnings=script):
        league.finish(side("A"), side("B"))
