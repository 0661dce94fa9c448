"""Winnings, fans, a team's business, and every way of giving up."""

import pytest

from bb2025_support import DEAD, HURT, adopt, bb2025, fans, led_by, numbers, paid, play, player
from commish import FinishMatch
from commish.testing import broken_invariants, side
from support import refused, report, shown

FANS = {"a": {"fan_factor": 4}, "b": {"fan_factor": 3}}
GRID = {
    100: "minor - - - - -",
    200: "minor minor - - - -",
    300: "major minor minor - - -",
    400: "major major minor minor - -",
    500: "catastrophe major major minor minor -",
    600: "catastrophe catastrophe major major minor minor",
}


def table(league):
    return {row.team: (row.score_for, row.score_against, row.points) for row in league.standings()}


def test_the_rulebooks_winnings(league):
    play(league, score=(2, 1), a=FANS["a"], b=FANS["b"] | {"stalled": True})
    assert [paid(league, name, "winnings") for name in "AB"] == [65_000, 45_000]


@pytest.mark.parametrize(
    ("start", "roll", "winner", "loser"),
    [(3, 3, 4, 3), (3, 2, 3, 2), (7, 6, 7, 6), (6, 6, 7, 6), (1, 1, 2, 1)],
)
def test_dedicated_fans(empty, start, roll, winner, loser):
    for name in "AB":
        adopt(empty, name, dedicated_fans=start)
    with empty.scripted(dedicated_fans=[roll, roll]):
        play(empty)
    assert (fans(empty), fans(empty, "B")) == (winner, loser)


def test_a_draw_moves_no_fans_and_a_report_may_give_its_own_rolls(league):
    with league.scripted(dedicated_fans=[]):
        play(league, score=(1, 1))
        with refused("bad_fans_change"):
            play(league, a={"dedicated_fans_change": -1})
        play(
            league, a={"dedicated_fans_change": 1, "winnings": "5k"}, b={"dedicated_fans_change": 0}
        )
    assert fans(league) == 2


def test_the_grid_of_expensive_mistakes(league):
    risks = league.rules.loaded(league.rules.tables["expensive_mistakes"][-1][1])
    assert risks.at(95_000).results == ()
    for low, row in GRID.items():
        for treasury in (low * 1000, low * 1000 + 95_000):
            results = [name.lower() for name in risks.at(treasury).results]
            assert results + ["-"] * (6 - len(results)) == row.split()


@pytest.mark.parametrize(
    ("treasury", "dice", "left"),
    [
        (95, {"expensive_mistake": []}, 95),
        (100, {"expensive_mistake": 2}, 100),
        (100, {"expensive_mistake": 1, "cost_of_the_mistake": 3}, 70),
        (315, {"expensive_mistake": 1}, 155),
        (900, {"expensive_mistake": 2, "cost_of_the_mistake": (3, 4)}, 70),
    ],
)
def test_what_a_mistake_costs(league, treasury, dice, left):
    league.adjust("A", f"treasury={treasury}k")
    with league.scripted(**dice):
        play(league, a={"winnings": 0}, b={"winnings": 0})
    assert league.team("A").treasury == left * 1000


def test_a_coach_is_asked_in_the_printed_order_and_rolls_on_what_is_left(empty):
    adopt(empty, "A", players=led_by(count=11, unspent=6), treasury="350k", cheerleaders=1)
    adopt(empty, "B", debt="900k")
    for number in (2, 3):
        empty.adjust("A", "misses=1", player=number)
    own = {"mvp": 13, "winnings": "10k"}
    script = {
        "who_advances": [1, 13, "none"],
        "advancement": ["Block", "random General"],
        "hire": ["Human Blitzer", "none"],
        "fire": [2, "none"],
        "staff": ["Re-roll", "dismiss Cheerleader", "none"],
        "sign": "yes",
        "random_skill": [12, 12],
        "expensive_mistake": 6,
    }
    with empty.scripted(**script) as asked:
        outcome = play(empty, {13: {"touchdowns": 1}}, a=own, b={"hire": []})
    order = [
        label
        for label in dict.fromkeys(one.label for one in asked)
        if label.replace(" ", "_") in script
    ]
    assert order == [
        "who advances",
        "advancement",
        "random skill",
        "hire",
        "fire",
        "staff",
        "sign",
        "expensive mistake",
    ]
    assert f"with {360_000 - 85_000 - 100_000 - 70_000:,}: D6 6" in outcome.text
    assert (player(empty, 13)["skills"], player(empty, 13)["unspent"]) == (["Dauntless"], 4)
    assert player(empty, 14)["position"] == "Human Blitzer" and broken_invariants(empty) == []


def test_a_slow_coach_holds_only_his_own_team():
    league = bb2025(teams="ABC")
    outcome = league.do(FinishMatch(report(side("A", 1, mvp=1), side("B", 0, mvp=1))))
    assert league.standings()[0].points == 3 and len(outcome.waiting) == 2
    league.answer(outcome.waiting[1].id, auto=True)
    league.start("B", "C")
    with refused("team_waiting"):
        league.command("team hire", team="A", position="Human Lineman")
    with refused("owed"):
        league.cancel(league.pending()[0].id)


def test_a_report_gives_its_orders_and_a_full_position_cannot_be_swapped(empty):
    adopt(empty, "A", players=led_by("Ogre", count=11), treasury="200k")
    adopt(empty, "B")
    with refused("position_limit"):
        play(empty, a={"fire": [1], "hire": ["Ogre"]})
    with refused("too_few_fit") as caught:
        play(empty, a={"fire": [1, 2]})
    assert "the report, A" in str(caught.value)
    orders = {
        "hire": [{"position": "Ogre", "name": "Grub", "number": 20}],
        "buy": {"cheerleaders": 2},
    }
    play(empty, {1: DEAD}, a=orders | {"fire": [2], "winnings": 0})
    assert (player(empty, 20)["name"], empty.team("A").treasury) == ("Grub", 40_000)
    assert numbers(empty)[0] == 3


def test_a_league_may_forbid_hiring_later():
    league = bb2025(hire_between_matches=False)
    play(league, a={"hire": ["Halfling Hopeful"], "winnings": "90k"})
    with refused("hire_after_match"):
        league.command("team hire", team="A", position="Halfling Hopeful")
    assert len(numbers(league)) == 12


def test_a_concession(empty):
    veterans = {"position": "Human Lineman", "count": 2, "skills": ["Block", "Fend", "Kick"]}
    adopt(empty, "A")
    adopt(
        empty, "B", players=[veterans, *led_by(count=8, skills=["Block", "Fend"])], dedicated_fans=5
    )
    b = {"conceded": True, "fan_factor": 6}
    with empty.scripted(dedicated_fans=[1, 3], desertion=[3, 4], awarded_touchdown=7):
        play(
            empty,
            {1: {"touchdowns": 1}},
            {3: {"touchdowns": 3}},
            (1, 3),
            FANS["a"] | {"mvp": [2, 3]},
            b,
        )
    assert table(empty) == {"A": (2, 0, 3), "B": (0, 2, 0)}
    assert [paid(empty, name, "winnings") for name in "AB"] == [(10 + 2) * 10_000, 0]
    assert [one.experience for one in empty.team("A").players] == [3, 4, 4, 0, 0, 0, 3, 0, 0, 0, 0]
    assert not any(one.experience for one in empty.team("B").players)
    assert (fans(empty), fans(empty, "B"), numbers(empty, "B")[0]) == (2, 2, 2)


def test_a_winner_keeps_a_higher_score_and_may_name_who_gets_the_awards(league):
    with refused("bad_award"):
        play(league, score=(3, 0), a={"awarded_touchdowns": [1]}, b={"conceded": True})
    play(league, score=(3, 0), b={"conceded": True})
    play(
        league,
        score=(0, 0),
        a={"awarded_touchdowns": [1, 1], "mvp": [11, 11]},
        b={"conceded": True},
    )
    assert (
        table(league)["A"] == (5, 0, 6) and player(league, 1)["career"]["awarded_touchdowns"] == 2
    )


def test_without_penalty_only_the_score_is_lost(league):
    b = FANS["b"] | {"conceded": True, "able_players": 2, "mvp": 2}
    play(league, None, {1: {"touchdowns": 1}}, (0, 1), FANS["a"], b)
    assert table(league) == {"A": (2, 0, 3), "B": (0, 2, 0)}
    assert [paid(league, name, "winnings") for name in "AB"] == [65_000, 45_000]
    assert [sum(one.experience for one in league.team(name).players) for name in "AB"] == [4, 7]


def test_a_game_given_up_for_real_life_and_one_never_played(league):
    with league.scripted(winnings=5):
        league.command("match forfeit", team="B", opponent="A")
    league.command("match forfeit", team="B", opponent="A", both=True)
    assert table(league) == {"A": (2, 0, 3), "B": (0, 2, 0)}
    assert [row.lost for row in league.standings()] == [1, 2]
    assert [league.team(name).treasury for name in "AB"] == [50_000, 0]
    assert sum(one.experience for one in league.team("A").players) == 8


def test_an_imported_concession_has_the_same_score(league):
    rows = [
        {"home": "A", "away": "B", "home_score": 1, "away_score": 2, "outcome": "away_conceded"},
        {"home": "A", "away": "B", "outcome": "away_forfeit"},
    ]
    league.command("results import", results=rows)
    assert table(league) == {"A": (4, 0, 6), "B": (0, 4, 0)} and league.team("A").treasury == 0


def test_a_friendly_leaves_nothing_behind(league):
    play(league, {1: HURT})
    before = [shown(league, name) for name in "AB"]
    play(league, {2: {"touchdowns": 1}, 3: DEAD}, {1: {"injury": "roll"}}, friendly=True)
    for old, new in zip(before, (shown(league, name) for name in "AB"), strict=True):
        for one in (*old["players"], *new["players"]):
            del one["career"]
        assert new == old
    assert player(league, 1)["absent"] and league.standings()[0].played == 1


def test_without_a_file_the_report_is_asked_for(empty):
    adopt(empty, "A", "Goblin", {"Goblin Lineman": 11})
    adopt(empty, "B")
    empty.start("A", "B")
    script = {
        "landings": "2",
        "hurt": ["3", "none"],
        "injury": "MNG",
        "hurt_by": 4,
        "getting_even": 6,
    }
    with empty.scripted(
        stalled=["yes", "no"],
        nominees=["1 2 3 4 5 6", "draw"],
        mvp=[6, 1],
        nominee=[1, 2, 3, 4, 5, 6],
        **script,
    ):
        outcome = empty.command("match finish", score="0-0")
    assert [player(empty, n)["experience"] for n in (2, 6)] == [1, 4]
    assert "Hatred (Human)" in player(empty, 3)["skills"] and outcome.text.count("no stalling") == 1
