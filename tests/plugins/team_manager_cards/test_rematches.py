"""The limits on meeting again, and how they give way to a drawn season."""

from random import Random

import pytest

from cards_support import cards, games
from commish import DrawSchedule, ForfeitMatch, Refused, Retire, StartPlayoffs, fixtures
from commish.testing import broken_invariants
from support import refused
from team_manager_cards.tournaments import ListTournaments


@pytest.mark.parametrize("between", ["AC", "BC"])
def test_each_manager_must_have_played_somebody_else(between):
    league = cards(teams="ABCD")
    games(league, "AB", between)
    with refused("rematch_too_soon") as caught:
        games(league, "AB")
    idle = "B" if between == "AC" else "A"
    assert f"{idle} must play somebody else first" in str(caught.value)
    with refused("rematch_too_soon"):
        league.auto(ForfeitMatch("A", "B"))
    games(league, idle + "D", "AB")


def test_an_overlay_with_the_same_rule_says_it_once():
    league = cards("house_rules_2001", teams="ABC")
    games(league, "AB", "AC")
    with refused("twice_running"):
        games(league, "AB")


def test_as_an_option_one_of_them_is_enough():
    league = cards(teams="ABC", both_play_between=False)
    games(league, "AB")
    with refused("rematch_too_soon"):
        games(league, "AB")
    games(league, "AC", "AB")


def test_in_free_play_a_friendly_is_no_game_between():
    league = cards(teams="ABC")
    games(league, "AB")
    games(league, "AC", "BC", "AB", friendly=True)
    with refused("rematch_too_soon"):
        games(league, "AB")


def test_a_league_of_two_is_held_only_to_two_games(league):
    games(league, "AB", "AB")
    with refused("rematch_limit"):
        games(league, "AB")


def drawn(teams, legs, **options):
    league = cards(teams=teams, **options)
    league.auto(DrawSchedule(legs))
    return league


def test_a_third_leg_needs_no_tournament():
    league = drawn("ABC", 3)
    games(league, *["AB", "BC", "CA"] * 3)
    league.auto(StartPlayoffs())


def test_a_drawn_rematch_waits_only_while_both_have_others_to_play():
    league = drawn("ABC", 2)
    games(league, "AC")
    with refused("rematch_too_soon"):
        games(league, "AC")
    games(league, "AB", "BC", "AC", "AB", "BC")
    league = drawn("ABCD", 2)
    games(league, "AC", "BD", "AD", "BC", "AC", "BD", "AD", "AB")
    games(league, "AB")  # B has C still to play, but A has nobody else


def test_a_drawn_rematch_may_follow_friendlies_against_others():
    league = drawn("ABC", 2)
    games(league, "AB")
    games(league, "AB", friendly=True)
    with refused("rematch_too_soon"):
        games(league, "AB")
    games(league, "AC", "BC", friendly=True)
    games(league, "AB")


def test_a_game_outside_the_draw_keeps_the_limits():
    league = drawn("ABC", 2)
    games(league, *["AB", "BC", "CA"] * 2)
    with refused("not_scheduled", "rematch_limit"):
        games(league, "AB")


def open_pairs(league):
    with league.view() as view:
        return [[view.league.names[id] for id in one.teams] for one in fixtures(view) if one.open]


def settle_any(league, rng, pairs):
    for pair in rng.sample(pairs, len(pairs)):
        try:
            return league.auto(ForfeitMatch(*pair))
        except Refused as refusal:
            assert refusal.codes == ["rematch_too_soon"]
    raise AssertionError(f"stranded: {pairs}")


def hold_if_due(league):
    for start in league.show(ListTournaments()).next:
        teams = list(start.fields["teams"])
        league.start(*teams, tournament=start.fields["tournament"], absent=teams[1:])


@pytest.mark.parametrize("seed", range(8))
def test_a_drawn_season_can_be_finished_in_any_order(seed):
    rng, legs = Random(seed), 1 + seed % 4
    calendar = [{"tournament": "Far Albion", "after_games": rng.randint(1, 12)}] * (seed % 3)
    league = drawn("ABC", legs, calendar=calendar)
    joins, retires, turn = rng.randint(1, 6), rng.randint(1, 20), 0
    while pairs := open_pairs(league):
        settle_any(league, rng, pairs)
        turn += 1
        if turn == joins:
            league.add_team("D", "Humans")
            league.auto(DrawSchedule(redraw=True))
        if turn == retires:
            league.auto(Retire(rng.choice("ABC")))
        if calendar and rng.random() < 0.3:
            hold_if_due(league)
    for _ in calendar:
        hold_if_due(league)
    assert not broken_invariants(league)
    league.auto(StartPlayoffs())
