import pytest

from commish import Buy, CancelMatch, ForfeitMatch, RecordCasualty
from commish.testing import side
from support import adjust, refused, shown

FANS = {"fan_factor": 1}
SERIOUS = {
    "Concussion": [11, 13],
    "Broken Ribs": [14, 16],
    "Groin Strain": [21, 23],
    "Gouged Eye": [24, 26],
    "Broken Jaw": [31, 33],
    "Fractured Arm": [34, 36],
    "Fractured Leg": [41, 43],
    "Smashed Hand": [44, 46],
    "Damaged Back": [51, 52],
    "Smashed Knee": [53, 54],
    "Pinched Nerve": [55, 56],
    "Smashed Hip": [61],
    "Smashed Ankle": [62],
    "Smashed Collar Bone": [63],
    "Broken Neck": [64],
    "Serious Concussion": [65],
    "Fractured Skull": [66],
}
LOWERS = {61: "ma", 62: "ma", 63: "st", 64: "ag", 65: "av", 66: "av"}


def hurt(league, team="A", other="B", **lines):
    """Report injuries, keyed like _1="dead"."""
    told = {
        int(key[1:]): line if isinstance(line, dict) else {"injury": line}
        for key, line in lines.items()
    }
    return league.finish(side(team, 0, told), side(other))


def numbers(league, team):
    return [player.number for player in league.team(team).players]


@pytest.mark.parametrize(
    ("name", "roll"), [(name, roll) for name in SERIOUS for roll in SERIOUS[name]]
)
def test_serious_injuries(league, name, roll):
    expected = {"ma": 6, "st": 3, "ag": 3, "av": 8}
    if roll in LOWERS:
        expected[LOWERS[roll]] -= 1
    with league.scripted(serious_injury=roll):
        hurt(league, _1="serious")
    player = shown(league, "A")["players"][0]
    assert (player["injuries"], player["stats"], player["absent"]) == ([name], expected, True)
    assert any("niggle" in note for note in player["notes"]) == (51 <= roll <= 56)


def test_a_rolled_casualty(league):
    with league.scripted(casualty=[3, 4, 5, 6], serious_injury=[11, 11]):
        hurt(league, _1="roll", _2="roll", _3="roll", _4="roll")
    assert [player.misses for player in league.team("A").players[:3]] == [0, 1, 1]
    assert 4 not in numbers(league, "A")


def test_case_4_hurt_in_game_1_out_of_game_2_back_for_game_3(league):
    hurt(league, _1="Broken Ribs")
    league.auto(ForfeitMatch("B", "A"))
    for line in ({"completions": 1}, {}):
        with refused("player_absent"):
            hurt(league, _1=line)
    hurt(league)
    hurt(league, _1={"completions": 1})
    assert [player.career["appearances"] for player in league.team("A").players[:2]] == [2, 3]


def test_case_7_an_agility_injury_at_agility_1(league):
    league.add_team("L", "Lizardmen", {"Saurus": 1, "Skink": 10}, buy=FANS)
    hurt(league, "L", _1="Broken Neck")
    player = shown(league, "L")["players"][0]
    assert (player["stats"]["ag"], player["injuries"], player["absent"]) == (
        1,
        ["Broken Neck"],
        True,
    )


@pytest.mark.parametrize(("roll", "lives"), [(1, False), (2, True)])
def test_the_apothecary_cures_on_a_2_once_a_match(league, roll, lives):
    league.auto(Buy("A", "apothecary"))
    with league.scripted(casualty=[1, 6, 6], apothecary=roll):
        hurt(league, _1="roll", _2="roll", _3="roll")
    assert numbers(league, "A")[:2] == [1, 2 if lives else 4]


def test_a_named_injury_is_final_unless_the_report_calls_the_apothecary(league):
    with refused("no_apothecary"):
        hurt(league, _1={"injury": "dead", "apothecary": "cured"})
    league.auto(Buy("A", "apothecary"))
    with league.scripted(apothecary=4):
        hurt(league, _1="dead", _2={"injury": "dead", "apothecary": True})
    assert numbers(league, "A")[0] == 2


def test_regenerate_works_on_a_4(league):
    league.add_team("U", "Undead", {"Zombie": 10, "Ghoul": 1}, buy=FANS)
    with league.scripted(casualty=[6, 6, 6], regenerate=[3, 4]):
        hurt(
            league, "U", _1="roll", _2="roll", _11="roll", _3={"injury": "dead", "regenerate": True}
        )
    assert numbers(league, "U") == list(range(2, 11))


def test_a_casualty_during_the_match_takes_effect_at_the_end(league):
    league.start("A", "B")
    with league.scripted(casualty=6):
        league.auto(RecordCasualty("A", 1))
    with refused("already_hurt"):
        league.auto(RecordCasualty("A", 1))
    league.finish(side("A", 1, {1: {"touchdowns": 1}}, mvp=1), side("B"))
    assert 1 not in numbers(league, "A")
    league.undo()
    league.auto(CancelMatch(1))
    assert 1 in numbers(league, "A")


def test_the_undead_raise_one_human_sized_victim(league):
    league.add_team("U", "Undead", {"Skeleton": 11}, buy=FANS)
    with league.scripted(zombie="Lineman 5"):
        league.finish(
            side("A", 0, {1: {"injury": "dead"}, 5: {"injury": "dead"}}), side("U", winnings=0)
        )
    undead = league.team("U")
    assert [(player.position, player.name) for player in undead.players[11:]] == [
        ("Zombie", "Lineman 5")
    ]
    assert undead.treasury == 660_000


@pytest.mark.parametrize(
    ("victims", "zombies", "staff"), [("Ogre", 0, 1), ("Goblin", 0, 1), ("A", 5, 1), ("A", 0, 0)]
)
def test_no_zombie_from_the_wrong_size_or_without_room_or_a_necromancer(
    league, victims, zombies, staff
):
    league.add_team(
        "U", "Undead", {"Skeleton": 11} | ({"Zombie": zombies} if zombies else {}), buy=FANS
    )
    adjust(league, "U", f"necromancer={staff}")
    if victims != "A":
        league.add_team(victims, victims)
    hurt(league, victims, "U", _1="dead")
    assert len(league.team("U").players) == 11 + zombies
