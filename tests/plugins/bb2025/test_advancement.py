"""Earning SPPs, and spending them."""

import pytest

from bb2025_support import DEAD, adopt, bb2025, led_by, play, player
from commish.testing import broken_invariants
from support import refused

SKILLS = ["Fend", "Kick", "Pro", "Tackle", "Taunt", "Wrestle"]
COSTS = [
    (3, 6, 10, 14),
    (4, 8, 12, 16),
    (6, 12, 16, 20),
    (8, 16, 20, 24),
    (10, 20, 24, 28),
    (15, 30, 34, 38),
]
TITLES = ["Experienced", "Veteran", "Emerging Star", "Star", "Superstar", "Legend"]
WAYS = [{"random": "General"}, {"skill": "Dauntless"}, {"skill": "Catch"}, {"characteristic": True}]


def advance(league, number=1, **how):
    return league.command("team advance", team="A", number=number, **how)


def with_one(team_list="Human", options=None, **keys):
    league = bb2025(teams="B", **(options or {}))
    adopt(league, "A", team_list, led_by(**keys))
    return league


@pytest.mark.parametrize(
    ("team_list", "position", "casualty", "touchdown"),
    [("Human", "Human Lineman", 2, 3), ("Orc", "Orc Lineman", 3, 2)],
)
def test_what_each_feat_earns(team_list, position, casualty, touchdown):
    league = with_one(team_list, position=position, filler=position)
    feats = [
        "completions",
        "throws",
        "landings",
        "interceptions",
        "casualties",
        "touchdowns",
        "foul_casualties",
    ]
    play(league, {number: {feat: 1} for number, feat in enumerate(feats, 1)}, a={"mvp": 8})
    earned = [one.experience for one in league.team("A").players]
    assert earned == [1, 1, 1, 2, casualty, touchdown, 0, 4, 0, 0, 0]


@pytest.mark.parametrize("key", ["nominees", "mvp"])
def test_a_d6_picks_the_mvp_from_six(league, key):
    with league.scripted(mvp=4):
        play(league, a={key: [9, 8, 7, 2, 1, 3]})
    assert player(league, 2)["experience"] == 4


def test_with_no_nominees_six_are_drawn(league):
    with league.scripted(nominee=[1, 2, 3, 4, 5, 6], mvp=5) as asked:
        play(league, a={"nominees": []})
    assert [len(one.options) for one in asked if one.label == "mvp"] == [6]
    assert player(league, 5)["experience"] == 4


@pytest.mark.parametrize(
    "keys",
    [{"mvp": 1}, {"nominees": [1, 2, 3, 4, 5, 6]}, {"nominees": [2, 3]}, {"nominees": [2] * 6}],
)
def test_the_dead_are_not_named_and_nor_are_too_few(league, keys):
    with refused("bad_mvp"):
        play(league, {1: DEAD}, a=keys)


def test_an_mvp_who_is_then_rolled_dead_gives_way(league):
    with league.scripted(casualty=16):
        play(league, {1: {"injury": "roll"}}, a={"mvp": 1})
    assert sum(one.experience for one in league.team("A").players) == 4


@pytest.mark.parametrize("taken", range(6))
def test_the_advancement_table(empty, taken):
    entries = [
        {"position": "Human Lineman", "skills": SKILLS[:taken], "unspent": spps}
        for cost in COSTS[taken]
        for spps in (cost - 1, cost)
    ]
    adopt(empty, "A", players=entries)
    for column, how in enumerate(WAYS):
        with refused("too_few_spps"):
            advance(empty, 2 * column + 1, **how)
        assert advance(empty, 2 * column + 2, **how).data["unspent"] == 0
    assert TITLES[taken] in player(empty, 2)["notes"]


def test_six_is_the_most():
    league = with_one(skills=SKILLS, unspent=99)
    with refused("too_many_advancements"):
        advance(league, skill="Block")
    play(league)
    assert player(league, 1)["unspent"] == 99


@pytest.mark.parametrize(
    ("skill", "value"),
    [
        ("Tackle", 20),
        ("Block", 30),
        ("Catch", 40),
        ("Dodge", 50),
        ("Guard", 50),
        ("Mighty Blow", 50),
    ],
)
def test_what_a_skill_is_worth(skill, value):
    league = with_one(unspent=13)
    advance(league, skill=skill)
    assert (player(league, 1)["value"], player(league, 1)["experience"]) == (
        50_000 + value * 1000,
        13,
    )


@pytest.mark.parametrize(
    ("how", "code"),
    [
        ({"skill": "Pass"}, "skill_not_open"),
        ({"skill": "Stunty"}, "skill_not_open"),
        ({"skill": "Frenzy"}, "has_skill"),
        ({"skill": "Grab"}, "skill_barred"),
        ({"skill": "Saboteur"}, "skill_barred"),
        ({"skill": "Blok"}, "unknown_skill"),
        ({"random": "Agility"}, "skill_not_open"),
        ({"random": "General", "characteristic": True}, "bad_request"),
    ],
)
def test_what_he_cannot_take(how, code):
    with refused(code):
        advance(with_one(skills=["Frenzy"], unspent=15), **how)


def test_a_random_skill_is_rolled_twice_and_again_if_he_cannot_take_it():
    league = with_one(skills=["Block", "Grab"], unspent=6)
    with league.scripted(random_skill=[21, 34, 45, 66], skill_kept="Wrestle") as asked:
        advance(league, random="G")
    assert asked[-1].options == ["Taunt", "Wrestle"]
    assert player(league, 1)["skills"][-1] == "Wrestle" and player(league, 1)["unspent"] == 0


def test_the_same_skill_twice_is_taken():
    league = with_one(unspent=3)
    with league.scripted(random_skill=[11, 31]) as asked:
        advance(league, random="General")
    assert len(asked) == 2 and player(league, 1)["value"] == 80_000


def test_the_characteristic_table(empty):
    table = ["AV", "AV PA", "AV MA PA", "AV MA PA", "MA PA", "AG MA", "AG ST", "AG AV MA PA ST"]
    takes = [
        ("av", 10, 10),
        ("pa", 3, 20),
        ("ma", 7, 20),
        ("av", 10, 10),
        ("pa", 3, 20),
        ("ag", 2, 30),
        ("st", 4, 60),
        ("ag", 2, 30),
    ]
    adopt(empty, "A", players=[{"position": "Human Lineman", "count": 8, "unspent": 14}])
    for roll, (offered, (stat, figure, value)) in enumerate(zip(table, takes, strict=True), 1):
        with empty.scripted(characteristic_roll=roll, improvement=f"+1 {stat}") as asked:
            advance(empty, roll, characteristic=True)
        assert sorted(one[3:] for one in asked[-1].options if one[0] == "+") == offered.split()
        assert (player(empty, roll)["stats"][stat], player(empty, roll)["value"]) == (
            figure,
            50_000 + value * 1000,
        )


def test_he_may_take_a_skill_instead_with_nothing_back():
    league = with_one(unspent=14)
    with league.scripted(characteristic_roll=1, improvement="Dodge"):
        advance(league, characteristic=True)
    assert (player(league, 1)["unspent"], player(league, 1)["value"]) == (0, 100_000)


@pytest.mark.parametrize(
    ("team_list", "position", "keys", "closed"),
    [
        (
            "Human",
            "Human Lineman",
            {"advances": ["+MA", "+MA"], "injuries": ["Smashed Knee"]},
            {"MA"},
        ),
        ("Skaven", "Gutter Runner", {"ag": 1}, {"MA", "AG"}),
        ("Dwarf", "Deathroller", {"st": 8}, {"ST", "PA", "AV"}),
        ("Skaven", "Skaven Thrower", {"pa": 1}, {"PA"}),
    ],
)
def test_twice_at_most_and_never_past_the_limit(team_list, position, keys, closed):
    league = bb2025(teams="")
    adopt(league, "A", team_list, [{"position": position, "unspent": 20, **keys}])
    with league.scripted(characteristic_roll=8) as asked:
        advance(league, characteristic=True)
    assert {"MA", "ST", "AG", "PA", "AV"} - {one[3:] for one in asked[-1].options} == closed


def test_a_league_may_give_a_first_pa_and_slow_advancement():
    options = {"first_pa": 6, "advancements_per_match": 1}
    league = with_one("Dwarf", options, position="Deathroller", filler="Dwarf Lineman", unspent=22)
    with league.scripted(characteristic_roll=2):
        advance(league, characteristic=True)
    assert player(league, 1)["stats"]["pa"] == 6 and broken_invariants(league) == []
    with refused("advancing_too_fast"):
        advance(league, skill="Guard")
    play(league)
    assert advance(league, skill="Guard").data["took"] == "Guard"


@pytest.mark.parametrize(("before", "advances"), [(10, []), (11, ["Block"])])
@pytest.mark.parametrize("orders", [{}, {"hire": []}], ids=["asked", "reported"])
def test_he_may_save_until_he_could_pay_for_a_characteristic(before, advances, orders):
    league = with_one(unspent=before)
    play(league, {1: {"touchdowns": 1}}, a=orders)
    one = player(league, 1)
    assert (one["advances"], one["unspent"], one["experience"]) == (
        advances,
        before + 3 - 6 * len(advances),
        before + 3,
    )
