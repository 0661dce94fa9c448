"""The same thing has the same result, whichever way it is entered."""

import pytest

from commish import CancelMatch, Fire, PlayCard, RecordCasualty, StartMatch, StartPlayoffs
from commish.testing import Sandbox, side
from support import adjust, refused, third_edition

HOUSE, FANS = "house_rules_2001", {"fan_factor": 1}


def test_a_scroll_played_first_heals_a_casualty_recorded_in_play(league):
    league.start("A", "B")
    league.auto(PlayCard("A", "Healing Scroll", {"player": [1]}))
    league.auto(RecordCasualty("A", 1, {"injury": "dead"}))
    league.finish(side("A"), side("B"))
    assert len(league.team("A").players) == 11


@pytest.mark.parametrize(
    ("card", "whose"), [("Inspiration", "A"), ("The Secret Way", "A"), ("Blatant Foul", "B")]
)
def test_a_card_does_not_fall_on_one_who_did_not_play(league, card, whose):
    lines = {whose: {1: {"absent": True}}}
    cards = [{"name": card, "player": 1}]
    with refused("bad_card"):
        league.finish(side("A", 0, lines.get("A"), cards=cards), side("B", 0, lines.get("B")))


def test_a_dead_apothecary_is_not_offered_for_a_rolled_injury(league):
    adjust(league, "A", "apothecary=1")
    league.start("A", "B")
    league.auto(PlayCard("B", "Sorry!", {"roll": 6}))
    with league.scripted(casualty=6, use_apothecary=[]):
        league.finish(side("A", 0, {1: {"injury": "roll"}}), side("B"))
    assert len(league.team("A").players) == 10


@pytest.fixture
def undead():
    league = third_edition(HOUSE)
    league.add_team("U", "Undead", {"Skeleton": 11}, buy=FANS)
    return league


def test_the_undead_do_not_regenerate_once_their_necromancer_is_out(undead):
    undead.start("U", "B")
    undead.auto(PlayCard("B", "Sorry!", {"roll": 1}))
    with refused("cannot_regenerate"):
        undead.auto(RecordCasualty("U", 1, {"injury": "dead", "regenerate": "yes"}))
    with undead.scripted(casualty=6, regenerate=[]):
        undead.finish(side("U", 0, {1: {"injury": "roll"}}), side("B"))
    assert len(undead.team("U").players) == 10


def test_nor_by_a_report_if_he_was_never_there(undead):
    adjust(undead, "U", "necromancer=0")
    with refused("cannot_regenerate"):
        undead.finish(side("U", 0, {1: {"injury": "dead", "regenerate": "yes"}}), side("B"))


def test_a_necromancer_may_have_raised_a_zombie_before_he_was_hit(undead):
    victims = side("B", 0, {1: {"injury": "dead"}}, cards=[{"name": "Sorry!", "roll": 1}])
    undead.finish(side("U", raise_zombie=True), victims)
    assert undead.team("U").player(12).position == "Zombie"


def test_a_reported_zombie_takes_the_last_place_before_a_hire(league):
    league.add_team("U", "Undead", {"Skeleton": 11, "Zombie": 4}, buy=FANS)
    victims = side("B", 0, {1: {"injury": "dead"}})
    with refused("roster_full"):
        league.finish(side("U", raise_zombie=True, hire=["Ghoul"]), victims)
    league.finish(side("U", raise_zombie=True), victims)
    assert league.team("U").player(16).name == "Lineman 1"


def test_no_winnings_or_corpse_passes_between_one_coachs_teams(undead):
    undead.start("U", "B")
    adjust(undead, "U", "coach=coach of b", "treasury=0")
    undead.finish(
        side("U", winnings=10_000, cards=["Robbed"]),
        side("B", 0, {1: {"injury": "dead"}}, winnings=50_000),
    )
    thieves = undead.team("U")
    assert (thieves.treasury, len(thieves.players)) == (10_000, 11)
    assert undead.team("B").treasury == 350_000


def test_nor_a_conceded_purse():
    league = third_edition(HOUSE, house_rules_2001={"forfeits": False})
    league.start("A", "B")
    adjust(league, "A", "coach=Coach of B")
    league.finish(side("A", winnings=10_000), side("B", conceded=True, winnings=50_000))
    assert [league.team(name).treasury for name in "AB"] == [310_000, 300_000]


def test_a_fee_that_was_partly_owed_comes_back_whole(league):
    adjust(league, "A", "treasury=20k")
    start = StartMatch(["A", "B"], extra={"freebooter": ["A=Blitzer"]})
    league.do(start, auto=True, waive=["cannot_afford"], why="a loan")
    league.auto(CancelMatch(1))
    assert (league.team("A").treasury, league.team("A").debt) == (20_000, 0)


def test_a_stand_in_for_a_cancelled_match_does_not_heal_the_apothecary(league):
    adjust(league, "B", "apothecary=1")
    league.finish(side("A", cards=[{"name": "Sorry!", "roll": 3}]), side("B"))
    league.start("A", "B", freebooter=["B=Apothecary"])
    league.auto(CancelMatch(2))
    assert "Without: apothecary" in league.start("A", "B").text


def test_free_staff_keep_to_the_leagues_limits():
    league = Sandbox.in_memory(
        ["third_edition"], 0, {"teams": {"limits": {"assistant_coaches": 0, "wizard": 0}}}
    )
    for name in "AB":
        league.add_team(name, "Human", {"Lineman": 11}, buy=FANS)
    with refused("item_limit"):
        league.auto(Fire("A", 1, {"as_coach": True}))
    league.auto(StartPlayoffs(trophy="Dungeonbowl"))
    league.finish(side("A", 1), side("B"))
    assert not league.team("A").has("wizard")


@pytest.mark.parametrize(("change", "doubted"), [(0, False), (1, True)])
def test_a_reported_fan_factor_change_that_no_roll_gives_is_questioned(league, change, doubted):
    story = league.finish(side("A", 1), side("B", fan_factor_change=change)).text
    assert ("check it" in story) == doubted


def test_a_strike_on_an_overspent_treasury_leaves_the_plain_refusal():
    league = third_edition()
    adjust(league, "B", "treasury=0")
    with refused("cannot_afford"):
        league.finish(side("A", cards=["Player Strike"]), side("B", freebooters=["Blitzer"]))
