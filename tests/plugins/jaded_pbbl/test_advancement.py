from itertools import product

import pytest

from commish import Hire, Improve
from commish.testing import side
from jaded_support import DESPISED, LUCKY, jaded, make_rookie, make_star, quirks, record
from support import adjust, refused, shown

ONE_SKILL = {"new_star_advances": 2, "star_advance": 8, "double_skill": 1, "quirks": LUCKY}


def improve(league, team="A", **script):
    with league.scripted(True, **script) as asked:
        league.auto(Improve(team))
    return [question.options for question in asked if question.label == "skill"]


def test_eps(league):
    lines = {
        1: {"touchdowns": 1},
        2: {"casualties": 1},
        3: {"completions": 2},
        4: {"interceptions": 1},
    }
    lines |= {5: {"held_ball": True}, 6: {"appeared": False}}
    league.finish(side("A", 1, lines, mvp=7), side("B"))
    assert [player.experience - 6 for player in league.team("A").players[:8]] == [
        5,
        3,
        4,
        4,
        2,
        0,
        6,
        1,
    ]


def test_kicking_eps_are_an_option(league):
    report = side("A", 0, {1: {"kicking": 2}}, mvp=2), side("B")
    with refused("no_kicking"):
        league.finish(*report)
    league = jaded(kicking=True)
    league.finish(*report)
    assert league.team("A").player(1).experience == 9


def test_the_best_possible_check_gives_seven_advances(league):
    make_rookie(league, "A", 1, +3, eps=6)
    improve(
        league,
        star_check=12,
        new_star_advances=12,
        star_advance=[8] * 7,
        double_skill=[1] * 7,
        quirks=LUCKY,
    )
    assert len(league.team("A").player(1).advances) == 7


def test_the_marauders_catcher(league):
    make_star(league, "A", 1)
    make_rookie(league, "A", 3, +2, eps=7)
    advances = {
        "new_star_advances": 7,
        "star_advance": [5, 8, 10],
        "double_skill": [5, 3, 1],
        "characteristic": 4,
    }
    choices = {"category": "Agility", "random_skill": "Jump Up", "skill": ["Block", "+1 AG"]}
    with league.scripted(True, star_check=10, quirks=533, **advances, **choices) as asked:
        league.auto(Improve("A"))
    options = {question.label: question.options for question in asked}
    assert set(options["category"]) == {"General", "Agility", "Strength", "Passing"}
    assert len(options["random skill"]) == 9 - 2
    catcher = league.team("A").player(3)
    assert (catcher.skills, catcher.stats["ag"]) == (["Catch", "Dodge", "Jump Up", "Block"], 4)
    assert quirks(league, "A", 3) == {"Vindictive": 1}
    adjust(league, "A", "experience=15", player=3)
    improve(league)
    adjust(league, "A", "experience=16", player=3)
    improve(league, star_advance=8, double_skill=1, new_quirk=5)
    assert record(league, "A", 3).level == 1


def test_a_lineman_off_the_list_has_one_chance_in_36(league):
    make_star(league, "A", 1)
    league.auto(Hire("A", "Lineman"))
    adjust(league, "A", "experience=6", player=12)
    stars = 0
    for dice in product(range(1, 7), repeat=2):
        with league.scripted(star_check=dice):
            league.auto(Improve("A"))
        stars += record(league, "A", 12).star
        league.undo()
    assert stars == 1
    adjust(league, "A", "experience=51", player=12)
    improve(league, star_check=[11, 12, 12, 12], pro_skill=[3] * 3)
    assert not record(league, "A", 12).star


@pytest.mark.parametrize(("eps", "needs"), [(6, 11), (16, 12), (31, 13), (51, 14)])
@pytest.mark.parametrize("short", [0, 1])
def test_each_ranks_check_with_one_more_for_having_no_stars(league, eps, needs, short):
    adjust(league, "A", f"experience={eps}", f"rank={needs - 11}", "potential=3", player=1)
    with league.scripted(star_check=needs - 4 - short):
        league.auto(Improve("A"))
    assert record(league, "A", 1).star != short


def pro_options(league, number, eps, rank, roll, team="A"):
    adjust(league, team, f"experience={eps}", f"rank={rank}", player=number)
    [options] = improve(league, team, star_check=2, pro_skill=roll)
    return set(options)


def test_a_pros_skill(league):
    normal = pro_options(league, 5, 16, 1, (5, 6))
    assert {"Block", "Pro"} <= normal and not {"Frenzy", "Dodge", "+1 AG"} & normal
    assert "Dodge" in pro_options(league, 6, 16, 1, (2, 2))
    assert shown(league, "A")["players"][4]["value"] == 70_000


def test_leader_is_for_one_senior_pro(league):
    assert "Leader" not in pro_options(league, 5, 16, 1, (2, 2))
    assert "Leader" in pro_options(league, 6, 31, 2, (2, 2))
    adjust(league, "A", "skills=+Leader", player=1)
    assert "Leader" not in pro_options(league, 7, 31, 2, (2, 2))


def test_no_two_pros_have_the_same_mutations(league):
    league.add_team("C", "Chaos", {"Chaos Warrior": 4, "Beastman": 7})
    for number, skills in enumerate(["Very Long Legs", "Big Hand", "Claws,Foul Appearance"], 1):
        adjust(league, "C", f"skills={skills}", player=number)
    options = pro_options(league, 4, 16, 1, (1, 2), "C")
    assert {"Claws", "Foul Appearance"} <= options and not {"Very Long Legs", "Big Hand"} & options


@pytest.mark.parametrize(("eps", "needs"), [(16, 6), (31, 5), (51, 5), (101, 4), (201, 3)])
def test_a_new_level_brings_an_advance_and_perhaps_a_quirk(league, eps, needs):
    for number, roll, extra in ((1, needs - 1, {}), (2, needs, {"quirks": LUCKY})):
        make_star(league, "A", number, eps=eps - 1)
        adjust(league, "A", "experience=+1", player=number)
        [options] = improve(league, star_advance=9, double_skill=4, new_quirk=roll, **extra)
        assert ("Lucky" in quirks(league, "A", number)) == bool(extra)
        assert not {"Pro", "Frenzy", "Dodge"} & set(options)


def test_a_twelve_is_two_advances_and_a_quirk_and_an_eighth_advance_is_a_quirk(league):
    make_rookie(league, "A", 1, +3, eps=6)
    script = {"star_advance": [12] + [8] * 7, "double_skill": [1] * 7, "quirks": [LUCKY] * 3}
    improve(league, star_check=12, new_star_advances=12, **script)
    assert (len(league.team("A").player(1).advances), quirks(league, "A", 1)) == (7, {"Lucky": 3})


def test_a_third_increase_to_one_characteristic_is_a_skill(league):
    make_rookie(league, "A", 1, +2, eps=6)
    script = {"star_advance": [10] * 3, "characteristic": [6] * 3, "double_skill": [1] * 3}
    *_, last = improve(league, star_check=8, new_star_advances=8, quirks=LUCKY, **script)
    assert (
        "+1 ST" not in last
        and shown(league, "A")["players"][0]["value"] == 90_000 + 100_000 + 20_000
    )


@pytest.mark.parametrize(
    ("team_list", "lineman", "face", "becomes"),
    [
        ("Orc", "Lineman", 7, "Blitzer"),
        ("Orc", "Lineman", 6, "Lineman"),
        ("Orc", "Lineman", 1, "Lineman"),
        ("Human", "Lineman", 8, "Blitzer"),
        ("Khemri", "Skeleton", 4, "Thro-Ra"),
    ],
)
def test_a_rookie_lineman_who_becomes_a_star_may_retrain(league, team_list, lineman, face, becomes):
    league.add_team("T", team_list, {lineman: 11})
    make_rookie(league, "T", 1, 0, eps=6)
    improve(league, "T", star_check=10, position=face, **ONE_SKILL)
    assert league.team("T").player(1).position == becomes


def test_a_pro_lineman_is_too_set_in_his_ways(league):
    adjust(league, "A", "experience=16", player=5)
    improve(league, star_check=11, **ONE_SKILL)
    assert (league.team("A").player(5).position, record(league, "A", 5).level) == ("Lineman", 1)


@pytest.mark.parametrize(
    ("team_list", "position", "expected"),
    [
        ("Goblin", "Troll", {"Always Hungry": 1, "Bone-Head": 2, "Loner": 1}),
        ("Chaos", "Minotaur", {"Frenzy": 2, "Loner": 1}),
        ("Halfling", "Treeman", {"Take Root": 1, "Loner": 1}),
        ("Vampire", "Vampire", {"Blood Lust": 1}),
    ],
)
def test_abilities_become_quirks(league, team_list, position, expected):
    filler = league.rules.team_list(team_list).positions[0].name
    league.add_team("T", team_list, {position: 1, filler: 10})
    adjust(league, "T", "experience=16", player=1)
    improve(league, "T", star_check=11, **ONE_SKILL | {"quirks": DESPISED})
    assert quirks(league, "T", 1) == expected | {"Despised": 1}
    assert not {"Loner", "Wild Animal", "Blood Lust"} & set(league.team("T").player(1).skills)
