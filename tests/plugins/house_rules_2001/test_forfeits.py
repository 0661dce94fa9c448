import pytest

from cards_support import kick_off
from commish import ForfeitMatch, StartPlayoffs, standings
from commish.testing import Sandbox, side
from house_support import (
    BASES,
    CARDS,
    HOUSE,
    JADED,
    THIRD,
    cash,
    fans,
    found,
    house,
    leave_fit,
    record,
)
from jaded_support import make_star, quirks
from support import adjust, refused


def concede(league, able, **keys):
    """B gives up. The coaches' own rolls would give each 40,000 and a point of fan factor."""
    rolled = {"winnings": 40_000, "fan_factor_change": 1}
    return league.finish(
        side("A", 0, **rolled), side("B", 1, conceded=True, able_players=able, **rolled | keys)
    )


def mvps(league):
    return [sum(p.career.get("mvps", 0) for p in league.team(name).players) for name in "AB"]


def gains(league, before):
    return [now - then for now, then in zip(cash(league), before, strict=True)]


def test_giving_up_with_three_players_has_every_penalty(on_miniatures):
    league, before = on_miniatures, cash(on_miniatures)
    concede(league, 3)
    assert (gains(league, before), fans(league), mvps(league)) == ([40_000, 0], [6, 4], [1, 0])
    assert (record(league, "A"), record(league, "B")) == ((1, 1, 0), (1, 0, 2))


def test_with_two_it_is_an_ordinary_loss(on_miniatures):
    league, before = on_miniatures, cash(on_miniatures)
    concede(league, 2, fan_factor_change=0)
    assert (gains(league, before), fans(league), mvps(league)) == ([40_000] * 2, [6, 5], [1, 1])
    assert record(league, "B") == (1, 0, 1)


def test_the_forfeiter_cannot_name_an_mvp(league):
    with refused("too_many_mvps"):
        concede(league, 3, mvp=1)


def test_nobody_deserts(league):
    adjust(league, "B", "experience=150", "rolls=9", player=1)
    with league.scripted() as asked:
        concede(league, 11)
    assert "desertion" not in [question.label for question in asked]
    assert len(league.team("B").players) == 11


def test_a_game_not_played_costs_the_same_and_earns_only_the_win(on_miniatures):
    league, before = on_miniatures, cash(on_miniatures)
    leave_fit(league, "B", 3)
    league.auto(ForfeitMatch("B", "A"))
    assert (cash(league), fans(league), mvps(league)) == (before, [5, 4], [0, 0])
    assert (record(league, "A"), record(league, "B")) == ((1, 1, 0), (1, 0, 2))


@pytest.mark.parametrize(("base", "journeymen_count"), [(THIRD, True), (JADED, False)])
def test_and_nothing_with_two_fit_players(base, journeymen_count):
    league = house(base, journeymen_count=journeymen_count)
    leave_fit(league, "B", 2)
    league.auto(ForfeitMatch("B", "A"))
    assert (record(league, "B"), fans(league)) == ((1, 0, 1), [5, 5])


def test_both_teams_can_forfeit(on_any_base):
    before = cash(on_any_base)
    on_any_base.auto(ForfeitMatch("A", "B", both=True))
    assert [record(on_any_base, name) for name in "AB"] == [(1, 0, 2)] * 2
    assert cash(on_any_base) == before


@pytest.mark.parametrize(("base", "floor"), [(THIRD, 1), (JADED, 0)])
def test_fan_factor_stops_at_the_floor_of_the_base(base, floor):
    league = house(base)
    adjust(league, "B", f"fan_factor={floor}")
    concede(league, 11)
    league.auto(ForfeitMatch("B", "C"))
    assert fans(league, "B") == [floor]


def test_league_points_are_given_once():
    league = Sandbox.in_memory([THIRD, HOUSE], 0, {"standings": {"points": {"forfeit": -1}}})
    for name in "AB":
        found(league, name)
    league.auto(ForfeitMatch("B", "A"))
    with league.view() as view:
        assert [(row.team, row.points) for row in standings(view)] == [("A", 3), ("B", -1)]


def test_in_the_play_offs_it_costs_fans_and_leaves_the_table_alone(league):
    league.auto(StartPlayoffs(4))
    league.auto(ForfeitMatch("D", "A"))
    assert (record(league, "D"), fans(league, "D")) == ((0, 0, 0), [4])


@pytest.mark.parametrize("played", [True, False])
def test_jaded_stars_still_roll_to_be_disillusioned(played):
    league = house(JADED)
    make_star(league, "B", 1)
    with league.scripted(concession=6):
        concede(league, 11) if played else league.auto(ForfeitMatch("B", "A"))
    assert "Disillusioned" in quirks(league, "B", 1)


@pytest.mark.parametrize(("fit", "paid", "losses"), [(3, 0, 2), (2, 50, 1)])
def test_in_the_card_game_the_winner_keeps_his_150(fit, paid, losses):
    league = house(CARDS)
    before = cash(league)
    leave_fit(league, "B", fit)
    league.auto(ForfeitMatch("B", "A"))
    assert (gains(league, before), record(league, "B")) == ([150, paid], (1, 0, losses))
    assert not any(player.misses for player in league.team("B").players)


def test_a_card_game_given_up_late_pays_nothing_for_fans():
    league = house(CARDS)
    kick_off(league)
    story = league.finish(side("A", 10), side("B", 7, conceded=True, rounds_played=2)).text
    assert "= $120" in story
    assert (cash(league, "B"), record(league, "B")) == ([60], (1, 0, 2))


def test_the_numbers_are_options():
    league = house(forfeit_free_below=5, forfeit_losses=3, forfeit_fan_factor=2)
    concede(league, 5)
    leave_fit(league, "C", 4)
    league.auto(ForfeitMatch("C", "D"))
    assert [record(league, name) for name in "BC"] == [(1, 0, 3), (1, 0, 1)]
    assert fans(league, "BC") == [3, 5]


@pytest.mark.parametrize("base", BASES)
def test_switched_off_a_forfeit_is_the_bases(base):
    league = house(base, off=["forfeits"])
    before, crowd = cash(league), fans(league)
    league.auto(ForfeitMatch("B", "A"))
    assert (record(league, "B"), fans(league)) == ((1, 0, 1), crowd)
    assert gains(league, before) == ([150, 50] if base == CARDS else [0, 0])


def test_and_so_is_a_concession():
    league = house(off=["forfeits"])
    concede(league, 3)
    assert (cash(league), mvps(league)) == ([380_000, 300_000], [2, 0])
    assert record(league, "B") == (1, 0, 1)
