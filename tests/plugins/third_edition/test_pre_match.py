import pytest

from commish import CancelMatch, HalfTime, StartMatch, StartPlayoffs
from commish.testing import side
from support import adjust, refused, shown, third_edition


def test_both_sequences_keep_the_printed_order(league):
    names = {key: [slot.name for slot in slots] for key, slots in league.rules.sequences.items()}
    assert names["pre_match"] == [
        "freebooters",
        "weather",
        "gate",
        "handicap",
        "special_play_cards",
        "niggling_injuries",
    ]
    printed = ["winnings", "experience", "fan_factor", "purchases", "team_rating"]
    assert [name for name in names["post_match"] if name in printed] == printed


@pytest.mark.parametrize(
    ("roll", "weather"),
    [
        (2, "Sweltering Heat"),
        (3, "Very Sunny"),
        (4, "Nice"),
        (10, "Nice"),
        (11, "Pouring Rain"),
        (12, "Blizzard"),
    ],
)
def test_weather(league, roll, weather):
    with league.scripted(weather=roll):
        assert league.start("A", "B").data["sheet"][0].startswith(f"Weather: {weather}. ")


def test_the_gate_is_a_die_for_each_point_of_fan_factor(league):
    adjust(league, "B", "fan_factor=3")
    with league.scripted(True, weather=7, gate=[(1, 2, 3, 4, 6), (5, 5, 5)], card_draw=[2, 2]):
        assert "Gate: 31,000" in league.start("A", "B").text


@pytest.mark.parametrize(
    ("teams", "pair", "gate"), [("ABCD", "AD", "40,000"), ("AB", "AB", "50,000")]
)
def test_semi_finals_and_finals_add_to_each_die(teams, pair, gate):
    league = third_edition(teams=teams)
    league.auto(StartPlayoffs())
    with league.scripted(gate=[15, 15]):
        assert f"Gate: {gate}" in league.start(*pair).text


@pytest.mark.parametrize(
    ("gap", "cards", "mvps"),
    [
        (10, 0, 0),
        (11, 1, 0),
        (20, 1, 0),
        (21, 1, 1),
        (30, 1, 1),
        (31, 2, 1),
        (50, 2, 1),
        (51, 2, 2),
        (75, 2, 2),
        (76, 3, 2),
        (100, 3, 2),
        (101, 3, 3),
    ],
)
def test_handicap(league, gap, cards, mvps):
    adjust(league, "A", f"treasury=+{gap}0k")
    with league.scripted(card_draw=[2, 2]):
        story = league.start("A", "B").text
    assert "A take 2" in story and f"B take {2 + cards}" in story
    story = league.finish(side("A"), side("B")).text
    assert (story.count("MVP for A"), story.count("MVP for B")) == (1, 1 + mvps)


@pytest.mark.parametrize(("roll", "cards"), [(1, 1), (2, 2), (5, 2), (6, 3)])
def test_drawing_cards(league, roll, cards):
    with league.scripted(card_draw=[roll, 3]):
        assert f"A take {cards}" in league.start("A", "B").text


@pytest.mark.parametrize(("rolls", "out"), [([2, 6], False), ([4, 1], True)])
def test_each_niggle_is_rolled_and_any_one_rules_him_out(league, rolls, out):
    adjust(league, "A", "injuries=Smashed Knee,Damaged Back,Broken Jaw", player=3)
    with league.scripted(niggle=rolls):
        sheet = league.start("A", "B").data["sheet"]
    assert ("  Out: #3 Lineman 3 (niggling injury)" in sheet) == out
    league.finish(side("A"), side("B"))
    player = shown(league, "A")["players"][2]
    assert not player["absent"] and ("appearances" in player["career"]) != out


def test_a_freebooter_costs_half_has_a_number_and_leaves(league):
    with league.scripted(freebooter=["Griff Oberwald", "Blitzer", "Apothecary", "none", "none"]):
        story = league.start("A", "B").text
    assert league.team("A").treasury == 300_000 - 90_000 - 45_000 - 25_000
    assert "ratings 116 v 100" in story
    lines = {
        12: {"touchdowns": 1},
        13: {"touchdowns": 2},
        1: {"injury": "dead", "apothecary": "cured"},
    }
    story = league.finish(side("A", 3, lines, mvp=2), side("B", mvp=1)).text
    team = league.team("A")
    assert len(team.players) == 11 and not team.has("apothecary")
    assert "Star Player roll" not in story


def test_freebooters_keep_to_the_limits(league):
    with refused("position_limit"):
        league.start("A", "B", freebooter=["A=Lineman", "A=Lineman"])
    with refused("roster_full"):
        league.start("A", "B", freebooter=["A=Catcher"] * 4 + ["A=Thrower"] * 2)
    with refused("not_a_freebooter"):
        league.start("A", "B", freebooter=["A=re-roll"])


def test_the_default_hires_nobody_and_the_penniless_are_not_asked(league):
    league.start("A", "B")
    assert league.team("A").treasury == 300_000
    league.undo()
    for name in "AB":
        adjust(league, name, "treasury=20k")
    assert league.do(StartMatch(["A", "B"])).entry


def test_a_cancelled_match_returns_the_fees(league):
    league.start("A", "B", freebooter=["A=Blitzer", "A=Wizard"])
    league.auto(CancelMatch(1))
    team = league.team("A")
    assert (team.treasury, len(team.players)) == (300_000, 11)


def test_a_match_has_two_halves_and_overtime(league):
    league.start("A", "B")
    assert "Re-rolls: A 2, B 2" in league.auto(HalfTime("B")).text
    assert "Overtime" in league.auto(HalfTime("A")).text
    with refused("no_more_halves"):
        league.auto(HalfTime("A"))


def test_three_teams_cannot_meet():
    with refused("team_count"):
        third_edition(teams="ABC").finish(side("A"), side("B"), side("C"))
