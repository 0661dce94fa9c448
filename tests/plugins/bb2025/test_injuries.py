"""Casualties, and all that comes of them."""

import pytest

from bb2025_support import DEAD, HURT, adopt, bb2025, led_by, numbers, paid, play, player
from commish.testing import broken_invariants
from support import refused, shown

ROLL = {"injury": "roll"}


def versus(team_list="Human", players=None, *overlays, options=None, **keys):
    league = bb2025(*overlays, teams="", **(options or {}))
    adopt(league, "A", team_list, players, **keys)
    adopt(league, "B", rerolls=8)
    return league


def test_the_casualty_table(empty):
    adopt(empty, "A", players={"Human Lineman": 16})
    adopt(empty, "B")
    with empty.scripted(casualty=list(range(1, 17)), lasting_injury=[3, 3]):
        play(empty, dict.fromkeys(range(1, 17), ROLL), a={"mvp": 1})
    expected = (
        [[]] * 8 + [["Seriously Hurt"]] * 2 + [["Serious Injury"]] * 2 + [["Smashed Knee"]] * 2
    )
    assert [one.injuries for one in empty.team("A").players] == expected
    assert [one.misses for one in empty.team("A").players] == [0] * 8 + [1] * 6


def test_the_lasting_injury_table(league):
    with league.scripted(lasting_injury=[1, 2, 3, 4, 5, 6]):
        play(league, {n: {"injury": "lasting injury"} for n in range(1, 7)})
    worse = [("av", 8), ("av", 8), ("ma", 5), ("pa", 5), ("ag", 4), ("st", 2)]
    for number, (stat, value) in enumerate(worse, 1):
        assert player(league, number)["stats"] == player(league, 7)["stats"] | {stat: value}
        assert player(league, number)["value"] == 50_000


@pytest.mark.parametrize(
    ("stat", "worst", "injury"),
    [
        ("ma", 1, "Smashed Knee"),
        ("st", 1, "Broken Shoulder"),
        ("ag", 6, "Dislocated Hip"),
        ("pa", 6, "Broken Arm"),
        ("av", 3, "Head Injury"),
    ],
)
def test_a_loss_past_the_limit_is_only_a_missed_game(stat, worst, injury):
    league = versus(players=led_by(**{stat: worst}))
    play(league, {1: {"injury": injury}})
    one = player(league, 1)
    assert (one["stats"][stat], one["injuries"], one["absent"]) == (worst, [], True)


def test_a_player_with_no_pa_loses_none():
    league = versus("Dwarf", led_by("Deathroller", "Dwarf Lineman"))
    play(league, {1: {"injury": "Broken Arm"}})
    assert (player(league, 1)["stats"]["pa"], player(league, 1)["absent"]) == (None, True)


def test_each_niggle_and_decay_add_one():
    league = versus("Nurgle", led_by("Rotter", "Rotter", injuries=["Serious Injury"] * 2))
    with league.scripted(casualty=[12, 8]):
        play(league, {1: ROLL, 2: ROLL})
    assert 1 not in numbers(league) and player(league, 2)["injuries"] == ["Seriously Hurt"]


def test_regeneration_comes_before_the_casualty_roll_and_the_spps_stand():
    league = versus("Tomb Kings", {"Skeleton Lineman": 11})
    with league.scripted(regenerate=[4, 3], casualty=[16]):
        play(
            league,
            {1: ROLL, 2: ROLL, 3: HURT, 4: DEAD | {"regenerate": "yes"}},
            {1: {"casualties": 4}},
        )
    assert numbers(league)[:3] == [1, 3, 4] and player(league, 3)["absent"]
    assert player(league, 1, "B")["experience"] == 8


def test_a_mortuary_assistant_rolls_one_again():
    league = versus("Tomb Kings", {"Skeleton Lineman": 11})
    with league.scripted(regenerate=[1, 6, 1], casualty=[15]):
        play(league, {1: ROLL, 2: ROLL}, a={"inducements": ["Mortuary Assistant"]})
    assert numbers(league)[:2] == [1, 3]


def test_a_plague_doctor_does_one_thing_or_the_other():
    league, doctor = (
        versus("Nurgle", led_by("Pestigor", "Rotter")),
        {"inducements": ["Plague Doctor"]},
    )
    with league.scripted(regenerate=[1, 6], casualty=[15]):
        play(league, {1: ROLL, 2: ROLL}, a=doctor)
    assert numbers(league)[:2] == [1, 3]
    league.undo()
    with league.scripted(casualty=[15, 1, 16], regenerate=[1]):
        play(league, {2: ROLL, 1: ROLL}, a=doctor)
    assert numbers(league)[:2] == [2, 3]


@pytest.mark.parametrize(
    ("rolls", "kept", "injuries"),
    [
        ([16, 9], None, ["Seriously Hurt"]),
        ([9, 16], None, ["Seriously Hurt"]),
        ([13, 2], None, []),
        ([9, 11], "Serious Injury", ["Serious Injury"]),
    ],
)
def test_the_apothecary_gives_a_second_roll_and_the_coach_keeps_either(rolls, kept, injuries):
    league = versus(apothecary=1)
    with league.scripted(casualty=[*rolls, 16], **({"result_kept": kept} if kept else {})):
        play(league, {1: ROLL, 2: ROLL})
    assert player(league, 1)["injuries"] == injuries and 2 not in numbers(league)


def test_each_wandering_apothecary_is_one_more_use():
    league, cured = versus(apothecary=1), DEAD | {"apothecary": "cured"}
    with refused("no_apothecary"):
        play(league, {1: cured, 2: cured})
    play(league, {1: cured, 2: cured}, a={"inducements": ["Wandering Apothecary"]})
    assert len(numbers(league)) == 11


def test_getting_even():
    league = bb2025(teams="A")
    adopt(league, "B", "Tomb Kings", {"Skeleton Lineman": 11})
    by = {"hurt_by": 1}
    lines = {1: HURT | by, 2: HURT | by, 3: HURT, 4: {"injury": "badly hurt"} | by}
    lines |= {5: HURT | {"hatred": "human"}, 6: HURT | by | {"hatred": "none"}}
    with league.scripted(getting_even=[4, 3], hatred="Undead") as asked:
        play(league, lines, {1: DEAD})
    assert [one.options for one in asked if one.label == "hatred"] == [
        ["Human", "Skeleton", "Undead"]
    ]
    hatreds = [["Hatred (Undead)"], [], [], [], ["Hatred (Human)"], []]
    assert [player(league, n)["skills"] for n in range(1, 7)] == hatreds
    assert (player(league, 1)["value"], player(league, 1)["advances"]) == (50_000, [])


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (HURT | {"hurt_by": 15}, "unknown_player"),
        (HURT | {"hurt_by": 1, "hatred": "Lineman"}, "unknown_keyword_to_hate"),
        (HURT | {"hurt_by": 1, "hatred": "Orc"}, "unknown_keyword_to_hate"),
        ({"hurt_by": 1}, "no_injury"),
    ],
)
def test_a_culprit_who_cannot_be(league, line, code):
    with refused(code):
        play(league, {1: line})


def test_masters_of_undeath_raise_one_small_corpse_for_nothing(empty):
    adopt(empty, "A", "Vampire", {"Thrall Lineman": 11})
    adopt(empty, "B", players={"Ogre": 1, "Halfling Hopeful": 1, "Human Lineman": 9})
    play(empty, away={1: DEAD, 2: DEAD})
    assert len(numbers(empty)) == 11
    play(empty, away={3: DEAD, 4: DEAD})
    assert len(numbers(empty)) == 12 and paid(empty, "A", "signing") == 0
    assert shown(empty, "A")["value"] == 12 * 40_000 and broken_invariants(empty) == []


def test_one_raised_during_the_match_plays_in_it_but_needs_a_place_after(empty):
    adopt(empty, "A", "Vampire", {"Thrall Lineman": 16})
    adopt(empty, "B")
    empty.start("A", "B")
    empty.command("match casualty", team="B", number=1, extra=DEAD)
    assert "SPPs for #17" in play(empty, {17: {"touchdowns": 1}}).text
    assert len(numbers(empty)) == 16


@pytest.mark.parametrize(
    ("victim", "line", "rises"),
    [
        (3, {}, True),
        (3, {"cause": "foul"}, False),
        (3, {"hurt_by": 0}, False),
        (1, {}, False),
        (2, {}, False),
    ],
)
def test_plague_ridden_yields_a_lineman_who_is_paid_for(empty, victim, line, rises):
    adopt(empty, "A", "Nurgle", {"Rotter": 11}, treasury="40k")
    adopt(empty, "B", players={"Ogre": 1, "Halfling Hopeful": 1, "Human Lineman": 9})
    lines = {victim: DEAD | {"hurt_by": 5} | line}
    if rises:
        play(empty, away=lines, a={"sign": [12]})
        assert paid(empty, "A", "signing") == -40_000 and player(empty, 12)["position"] == "Rotter"
    else:
        with refused("cannot_sign"):
            play(empty, away=lines, a={"sign": [12]})


def test_temporary_retirement_is_for_a_fresh_lasting_injury():
    league = versus(players=led_by("Ogre"), treasury="500k")
    with league.scripted(retire=["yes", "no"]):
        play(league, {1: {"injury": "Smashed Knee"}, 2: {"injury": "Head Injury"}, 3: HURT})
    with refused("no_lasting_injury"):
        league.command("team sideline", team="A", number=3)
    play(league)
    assert player(league, 1)["absence"] == "temporarily retired"
    assert shown(league, "A")["current_value"] == shown(league, "A")["value"] - 140_000
    with refused("too_late_to_retire"):
        league.command("team sideline", team="A", number=2)
    league.adjust("A", "treasury=140k")
    with refused("position_limit"):
        league.command("team hire", team="A", position="Ogre")


def test_a_league_may_read_retirement_the_other_way():
    options = {"retire_later": True, "retired_keep_position": False}
    league = versus(
        players=led_by("Ogre", injuries=["Smashed Knee"]), treasury="140k", options=options
    )
    league.command("team sideline", team="A", number=1)
    league.command("team hire", team="A", position="Ogre")
    assert broken_invariants(league) == []
    league.command("season next")
    assert 1 not in numbers(league) and broken_invariants(league) == []
