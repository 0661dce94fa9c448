from collections import Counter
from itertools import product

import pytest

from cards_support import cards, kick_off, set_levels
from commish import Buy, Fire, Hire
from commish.testing import side
from support import adjust, refused, shown
from team_manager_cards import charts
from team_manager_cards.rosters import SetBench

INITIAL_TOTALS = {
    "Wood Elves": 960,
    "Dwarves": 880,
    "Humans": 940,
    "Orcs": 890,
    "Skaven": 930,
    "Chaos": 890,
}
INITIAL_TOTALS |= {
    "Vampires": 900,
    "Dark Elves": 920,
    "Undead": 920,
    "Nurgle": 890,
    "Goblins": 890,
    "Chaos Dwarves": 910,
}


@pytest.mark.parametrize(("race", "total"), INITIAL_TOTALS.items())
def test_the_initial_totals(league, race, total):
    team = league.add_team("T", race)
    assert (len(team.players), team.treasury, shown(league, "T")["value"]) == (
        12,
        1000 - total,
        1000,
    )


def test_the_six_odds(league):
    die = [row.name for row in league.rules.rows(charts.DIE) for _ in range(row.sides)]
    odds = Counter(tuple(sorted(pair)) for pair in product(die, repeat=2))
    for table in (charts.INJURY, charts.KICKOFF, charts.LEVEL_UP):
        assert [odds[tuple(sorted(row.faces))] for row in league.rules.rows(table)] == [
            12,
            9,
            6,
            4,
            4,
            1,
        ]


def test_59_stars_with_skeezy_and_46_skills(league):
    tiers = Counter(row.tier for row in league.rules.rows(charts.STARS) if row.race)
    assert tiers == {"Hall of Fame": 12, "All Star": 26, "Star": 21}
    assert list(Counter(row.category for row in league.rules.rows(charts.SKILLS)).values()) == [
        11,
        3,
        4,
        8,
        6,
        14,
    ]


@pytest.mark.parametrize(
    ("players", "buy", "codes"),
    [
        ({"Lineman": 11}, {}, ["too_few_players"]),
        ({"Lineman": 16, "Thrower": 1}, {}, ["roster_full"]),
        ({"Lineman": 10, "Ogre": 2}, {}, ["position_limit"]),
        ({"Lineman": 12}, {"wizard": 2}, ["item_limit"]),
        ({"Lineman": 12}, {"dok": 3}, ["item_limit"]),
        ({"Lineman": 12}, {"reroll": 5}, ["item_limit", "over_budget"]),
        ({"Lineman": 11, "Griff Oberwald": 1}, {}, ["star_after_game"]),
    ],
)
def test_limits_of_a_custom_team(league, players, buy, codes):
    with refused(*codes):
        league.add_team("T", "Humans", players, buy=buy)


def test_both_spellings_are_accepted(league):
    assert (
        league.add_team("T", "Nurgle", {"Prestigor": 1, "Pestigor": 1, "Lineman": 10}).treasury
        == 340
    )
    assert (
        league.add_team("D", "Dwarfs", {"Troll Slayer": 1, "Longbeard": 11}).team_list == "Dwarves"
    )


def test_expansions_and_one_team_each():
    league = cards(teams="A", expansions=["Foul Play"], one_team_each=True)
    with refused("list_not_playable"):
        league.add_team("T", "Undead")
    with refused("race_taken"):
        league.add_team("T", "Humans")
    league.add_team("B", "Goblins")
    with refused("unknown_tournament"):
        league.start("A", "B", tournament="Far Albion")


def test_team_value(league):
    adjust(league, "A", "wizard=1", "dok=2", "rerolls=1", "team_upgrades=X", "staff_upgrades=Y,Z")
    set_levels(league, {1: 2})
    adjust(league, "A", "misses=1", player=1)
    team = shown(league, "A")
    assert (team["value"], team["rating"]) == (1000 + 30 + 100 + 110 + 60 + 60 + 60, 142)


def test_cuts_stop_at_twelve_and_bring_no_cash(league):
    with refused("roster_minimum"):
        league.auto(Fire("A", 1))
    league.auto(Hire("A", "Lineman"))
    league.auto(Fire("A", 1))
    assert league.team("A").treasury == 10


def test_a_short_team_must_buy_players_and_nothing_else(league):
    dead = {number: {"injury": "dead"} for number in (1, 2)}
    league.finish(side("A", 15, dead), side("B"))
    assert (len(league.team("A").players), league.team("A").treasury) == (11, 40)
    with refused("players_first"):
        league.auto(Buy("A", "wizard"))
    adjust(league, "A", "treasury=50")
    with refused("must_hire"):
        league.start("A", "B")


def test_ten_fit_players_are_needed(league):
    for number in (1, 2):
        adjust(league, "A", "misses=1", player=number)
    kick_off(league)
    league.undo()
    adjust(league, "A", "misses=1", player=3)
    with refused("cannot_field"):
        league.start("A", "B")


def test_the_deck_is_twelve_and_the_manager_picks_the_bench(league):
    league.auto(Hire("A", "Lineman"))
    assert league.auto(SetBench("A", [12])).data["deck"] == [*range(1, 12), 13]
    assert "  Bench: #12 Ogre 12" in kick_off(league).data["sheet"]
