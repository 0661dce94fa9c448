"""The Swiss, beside every pairing that there could be."""

from collections import Counter
from datetime import date, timedelta
from itertools import combinations
from random import Random

import pytest

from commish.competitions.swiss import pair_round
from competition_support import (
    champion,
    club,
    drawn,
    join,
    new,
    order,
    play,
    play_out,
    points,
    rows,
    to_play,
    win,
)
from support import adjust, refused


def every_pairing(places):
    if not places:
        yield []
    for other in places[1:]:
        rest = [place for place in places[1:] if place != other]
        yield from ([(places[0], other), *more] for more in every_pairing(rest))


@pytest.mark.parametrize("seed", range(150))
def test_no_pairing_is_better_than_the_one_chosen(seed):
    rng = Random(seed)
    size = rng.randint(2, 9)
    table = sorted((rng.choice([0, 0.5, 1, 3, 4, 6, 9]) for _ in range(size)), reverse=True)
    byes = [rng.choice([0, 0, 1, 2]) for _ in range(size)]
    share = rng.random()
    met = {
        pair: rng.choice([1, 1, 2]) for pair in combinations(range(size), 2) if rng.random() < share
    }

    def faults(pairs):
        """The bye is the place after the last, on the lowest points."""
        had = sum(byes[one] for one, other in pairs if other == size)
        gaps = sum((table[one] - [*table, table[-1]][other]) ** 2 for one, other in pairs)
        return had, sum(met.get(pair, 0) for pair in pairs), gaps

    places = list(range(size + size % 2))
    chosen = pair_round(table, byes, met)
    assert sorted(place for pair in chosen for place in pair) == places
    assert faults(chosen) == min(map(faults, every_pairing(places)))


def next_round(league):
    play_out(league, "Cup")
    league.command("competition next", name="Cup")


def test_winners_meet_winners_until_one_is_unbeaten():
    league = club("ABCDEFGH")
    new(league, "swiss", prizes=[10])
    assert [set(pair) for _, pair in drawn(league, "Cup")] == [
        set(p) for p in ("AE", "BF", "CG", "DH")
    ]
    with refused("unplayed_fixtures"):
        league.command("competition next", name="Cup")
    for number in (2, 3):
        next_round(league)
        table = points(league, "Cup")
        assert all(table[a] == table[b] for _, (a, b) in drawn(league, "Cup", round=number))
    play_out(league, "Cup")
    assert (champion(league, "Cup"), points(league, "Cup")["A"]) == ("A", 9)


def test_five_teams_have_a_bye_each_which_is_worth_a_win():
    league = club("ABCDE")
    new(league, "swiss", rounds=5)
    for _ in range(4):
        next_round(league)
    play_out(league, "Cup")
    assert Counter(
        row["teams"][0] for row in rows(league, "Cup") if row["status"] == "bye"
    ) == Counter("ABCDE")
    assert all(row.points == 3 * row.won + 3 for row in league.standings(None, "Cup"))


def test_opponents_points_part_level_teams():
    league = club()
    new(league, "swiss", rounds=3)
    play(league, "AC", 1, 0, competition="Cup")
    play(league, "BD", 9, 0, competition="Cup")
    league.command("competition next", name="Cup")
    play(league, "AB", 1, 1, competition="Cup")
    play(league, "CD", 1, 0, competition="Cup")
    table = [(row.team, row.points, row.opponents_points) for row in league.standings(None, "Cup")]
    assert table == [("A", 4, 7), ("B", 4, 4), ("C", 3, 4), ("D", 0, 7)]


def test_a_late_entry_joins_the_next_round_and_a_drop_out_does_not():
    league = club("ABCDE")
    new(league, "swiss", "ABCD", rounds=3)
    league.command("competition enter", name="Cup", teams=["E"])
    win(league, "AC", competition="Cup")
    league.command("competition withdraw", name="Cup", team="D")
    league.command("competition next", name="Cup")
    assert sorted("".join(pair for _, pair in drawn(league, "Cup", round=2))) == list("ABCE")


def test_a_round_stays_as_drawn_when_an_earlier_result_is_corrected():
    league = club()
    new(league, "swiss", rounds=3)
    entry = adjust(league, "A", "points=1").entry
    first = win(league, "AC", competition="Cup").entry
    next_round(league)
    second = drawn(league, "Cup", round=2)
    league.void(entry, auto=True)
    league.void(first, auto=True, keep_all=True)
    assert drawn(league, "Cup", round=2) == second
    win(league, "CA", competition="Cup")
    assert points(league, "Cup")["C"] == 3


def test_it_avoids_a_pair_that_an_overlay_would_rather_not_have():
    league = club("ABCD", "house_rules_2001")
    win(league, "AC")
    new(league, "swiss", "ABCD")
    assert {"A", "C"} not in [set(pair) for _, pair in drawn(league, "Cup")]


@pytest.mark.parametrize("replaced", [False, True])
def test_a_round_that_is_over_stays_so_when_a_drop_outs_place_is_filled(replaced):
    league = club("ABCDE")
    new(league, "swiss")
    league.command("competition withdraw", name="Cup", team="A")
    play_out(league, "Cup")
    league.command("competition next", name="Cup")
    second_round = to_play(league, "Cup")
    if replaced:
        join(league, "G")
        league.command("team replace", old="A", new="G")
    else:
        league.command("competition enter", name="Cup", teams=["A"])
    assert to_play(league, "Cup") == second_round
    assert points(league, "Cup")["E"] == 3  # for its bye in the first


def test_cut_short_its_champion_is_the_top_of_its_table():
    league = club("ABCDE")
    new(league, "swiss")
    play(league, "AC", 1, 1, competition="Cup")
    league.command("competition close", name="Cup", drop_unplayed=True)
    assert champion(league, "Cup") == order(league, "Cup")[0] == "E"  # which had the bye


def test_a_late_entry_can_be_voided_after_it_has_been_drawn():
    league = club("ABCDE")
    new(league, "swiss", "ABCD")
    play_out(league, "Cup")
    league.command("competition enter", name="Cup", teams=["E"])
    entered = max(entry.id for entry in league.log())
    league.command("competition next", name="Cup")
    assert (2, "E") in drawn(league, "Cup")
    play_out(league, "Cup")
    league.void(entered, auto=True)
    assert sorted(order(league, "Cup")) == list("ABCD")


def test_a_late_report_fills_a_fixture_that_was_dropped_for_the_next_draw():
    league, days = club(), [str(date.today() - timedelta(days=ago)) for ago in (9, 8, 7)]
    new(league, "swiss")
    play(league, "BD", competition="Cup", played=days[0])
    play(league, "AB", friendly=True, played=days[2])
    league.command("competition next", name="Cup", drop_unplayed=True)
    play(league, "AC", competition="Cup", played=days[1])
    assert [row["status"] for row in rows(league, "Cup", round=1)] == ["played", "played"]
