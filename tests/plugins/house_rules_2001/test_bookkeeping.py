import pytest

import tabletop_common as tabletop
from commish import (
    Advance,
    HalfTime,
    Hire,
    PlayCard,
    RecordCasualty,
    StartPlayoffs,
    allowed_advances,
)
from commish.testing import side
from house_rules_2001.disputes import Toss
from house_support import JADED, MINIATURES, THIRD, cash, house, rating
from support import adjust, refused

FANS = {"fan_factor": 1}


def player(league, number=1, team="A"):
    return league.team(team).player(number)


def lineup(league, team="A"):
    with league.view() as view:
        club = view.league.team(team)
        return [one.number for one in view.league.lineup(view.league.match_of(club), club)]


def with_apothecary(**options):
    league = house(teams="AB", **options)
    adjust(league, "A", "apothecary=1", "cheerleaders=1")
    return league


def test_no_overtime_in_the_regular_season(on_miniatures):
    on_miniatures.start("A", "B")
    on_miniatures.auto(HalfTime("A"))
    with refused("no_overtime"):
        on_miniatures.auto(HalfTime("A"))


def test_in_the_play_offs_a_coin_says_who_receives(on_miniatures):
    league = on_miniatures
    league.auto(StartPlayoffs(2))
    league.start("A", "B")
    league.auto(HalfTime("A"))
    with league.scripted(coin="B"):
        assert "B win the toss and receive" in league.auto(HalfTime("A")).text


def test_overtime_switched_off():
    league = house(off=["overtime"])
    league.start("A", "B")
    league.auto(HalfTime("A"))
    assert league.auto(HalfTime("A")).data["period"] == 3


@pytest.mark.parametrize(("off", "after"), [([], 1), (["characteristics"], 0)])
def test_an_injury_at_1_only_costs_the_next_match(off, after):
    league = house(teams="AB", off=off, base_options={"min_characteristic": 0})
    adjust(league, "A", "ag=2", player=1)
    adjust(league, "A", "ag=1", player=2)
    league.finish(side("A", 0, {n: {"injury": "Broken Neck"} for n in (1, 2)}), side("B"))
    assert [(one.stats["ag"], one.misses) for one in league.team("A").players[:2]] == [
        (1, 1),
        (after, 1),
    ]


@pytest.mark.parametrize("base", MINIATURES)
@pytest.mark.parametrize(
    ("number", "stat", "value", "off", "rises"),
    [
        (11, "st", 4, [], True),
        (11, "st", 5, [], False),
        (11, "st", 5, ["characteristics"], True),
        (11, "av", 9, [], True),
        (11, "av", 10, [], False),
    ],
)
def test_nothing_lifts_a_characteristic_more_than_2(base, number, stat, value, off, rises):
    league = house(base, "A", off=off)
    adjust(league, "A", f"{stat}={value}", player=number)
    league.apply(lambda ctx: tabletop.increase(ctx, ctx.league.team("A").player(number), stat))
    assert player(league, number).stats[stat] == value + rises


@pytest.mark.parametrize(("off", "after"), [([], 10), (["characteristics"], 11)])
def test_or_over_10(off, after):
    league = house(teams="B", off=off, base_options={"max_characteristic": 12})
    league.add_team("A", "Ogre", {"Ogre": 8}, buy=FANS)
    adjust(league, "A", "av=10", player=1)
    league.start("A", "B")
    league.auto(PlayCard("A", "Magic Helmet", {"player": [1]}))
    assert player(league).stats["av"] == after


def test_one_magic_helmet_each(league):
    league.start("A", "B")
    league.auto(PlayCard("A", "Magic Helmet", {"player": [1]}))
    with refused("bad_card"):
        league.auto(PlayCard("A", "Magic Helmet", {"player": [1]}))
    assert player(league).stats["av"] == 9


@pytest.mark.parametrize(("roll", "plays"), [(1, False), (2, True)])
def test_the_apothecary_can_treat_one_niggle_and_is_then_spent(roll, plays):
    league = with_apothecary()
    for number in (1, 2):
        adjust(league, "A", "injuries=Smashed Knee", player=number)
    with league.scripted(niggle=[1, 1], use_apothecary="yes", apothecary=roll):
        league.start("A", "B")
    assert (1 in lineup(league), 2 in lineup(league)) == (plays, False)
    with refused("no_apothecary"):
        league.finish(side("A", 0, {3: {"injury": "dead", "apothecary": "cured"}}), side("B"))


@pytest.mark.parametrize(
    ("rolls", "off", "offered"),
    [([1, 2], [], True), ([1, 1], [], False), ([1, 2], ["apothecary"], False)],
)
def test_but_not_two_that_flare_up(rolls, off, offered):
    league = with_apothecary(off=off)
    adjust(league, "A", "injuries=Smashed Knee,Damaged Back", player=1)
    with league.scripted(niggle=rolls) as asked:
        league.start("A", "B")
    assert ("use apothecary" in [question.label for question in asked]) == offered
    assert 1 not in lineup(league)


def test_he_can_prevent_injured_in_practice_and_is_then_spent():
    league = with_apothecary()
    league.start("A", "B")
    with league.scripted(use_apothecary="yes", apothecary=2):
        league.auto(PlayCard("B", "Injured in Practice", {"player": [1], "roll": 64}))
    assert 1 in lineup(league) and player(league).injuries == []
    with refused("no_apothecary"):
        league.finish(side("A", 0, {3: {"injury": "dead", "apothecary": "cured"}}), side("B"))


@pytest.mark.parametrize(("roll", "left"), [(1, 0), (2, 1)])
def test_he_can_treat_the_staff(roll, left):
    league = with_apothecary()
    league.start("A", "B")
    with league.scripted(use_apothecary="yes", apothecary=roll):
        league.auto(PlayCard("B", "Sorry!", {"choice": "Cheerleader", "roll": 6}))
    assert league.team("A").has("cheerleaders") == left


@pytest.mark.parametrize(("who", "off"), [("apothecary", []), ("cheerleaders", ["apothecary"])])
def test_but_not_himself_nor_with_the_section_off(who, off):
    league = with_apothecary(off=off)
    league.start("A", "B")
    with league.scripted() as asked:
        league.auto(PlayCard("B", "Sorry!", {"choice": who.removesuffix("s"), "roll": 6}))
    assert (league.team("A").has(who), asked) == (0, [])


def undead(base=THIRD, **options):
    league = house(base, "B", **options)
    league.add_team("A", "Undead", {"Zombie": 10, "Ghoul": 1}, buy=FANS)
    return league


def survives(league, number, roll):
    """With no roll, rolling at all fails the test."""
    with league.scripted(regenerate=[roll] if roll else []):
        league.finish(side("A", 0, {number: {"injury": "dead", "regenerate": "roll"}}), side("B"))
    return number in [one.number for one in league.team("A").players if not one.temporary]


@pytest.mark.parametrize("base", MINIATURES)
@pytest.mark.parametrize(
    ("roll", "off", "lives"), [(2, [], False), (3, [], True), (3, ["regenerate"], False)]
)
def test_regenerate_works_on_a_3(base, roll, off, lives):
    assert survives(undead(base, off=off), 1, roll) == lives


@pytest.mark.parametrize("base", MINIATURES)
def test_the_undead_need_their_necromancer(base):
    league = undead(base)
    adjust(league, "A", "necromancer=0")
    assert not survives(league, 1, None)


def test_even_if_he_only_leaves_this_game():
    league = undead()
    league.start("A", "B")
    league.auto(PlayCard("B", "Sorry!", {"choice": "Necromancer", "roll": 1}))
    with league.scripted(casualty=6, regenerate=[]):
        assert "cannot regenerate" in league.auto(RecordCasualty("A", 1)).text


def test_a_mutant_does_not():
    league = undead()
    adjust(league, "A", "necromancer=0")
    adjust(league, "A", "skills=+Regenerate", player=11)
    assert survives(league, 11, 3)


def test_nor_does_a_troll():
    league = house(teams="B")
    league.add_team("A", "Troll", {"Troll": 8}, buy=FANS)
    assert survives(league, 1, 3)


def test_nor_a_vampire_on_an_undead_team():
    league = undead()
    adjust(league, "A", "necromancer=0")
    league.auto(Hire("A", "Count Luthor von Drakenborg"))
    assert survives(league, 12, 3)


def test_a_player_can_regenerate_from_injured_in_practice():
    league = undead()
    league.start("A", "B")
    with league.scripted(regenerate=3):
        league.auto(PlayCard("B", "Injured in Practice", {"player": [1], "roll": 64}))
    assert 1 in lineup(league) and player(league).injuries == []


def test_of_the_odd_feats_only_a_crowd_casualty_earns_points(on_miniatures):
    league = on_miniatures
    feats = ("crowd_casualties", "falls_caused", "throw_ins_intercepted", "dazed_feats")
    lines = {number: {feat: 1} for number, feat in enumerate(feats, 1)}
    league.finish(side("A", 0, lines, mvp=11), side("B"))
    *earned, idle = [one.experience for one in league.team("A").players[:5]]
    assert [points - idle for points in earned] == [2, 0, 0, 0]
    assert (player(league).career["casualties"], player(league, 2).career["falls_caused"]) == (1, 1)
    with league.view() as view:
        assert view.league.results()[0].sides[0].tallies["casualties"] == 1


def test_a_slip_of_the_finger_in_crowd_casualties_is_caught(league):
    with refused("too_many_casualties"):
        league.finish(side("A", 0, {1: {"crowd_casualties": 111}}), side("B"))


def test_those_keys_go_with_their_section():
    with refused("unknown_key"):
        house(off=["star_player_points"]).finish(side("A", 0, {1: {"falls_caused": 1}}), side("B"))


def test_a_peaked_players_points_count_in_the_rating(league):
    adjust(league, "A", "experience=20", "peaked=yes", player=1)
    assert rating(league, "A") == 104


def mutants(**options):
    league = house(teams="B", **options)
    league.add_team("A", "Skaven", {"Lineman": 11}, buy=FANS)
    return league


def test_spikes_are_taken_once_and_stop_at_av_10():
    league = house(teams="B")
    league.add_team("A", "Chaos", {"Chaos Warrior": 1, "Beastman": 10}, buy=FANS)
    adjust(league, "A", "av=10", "experience=11", player=1)
    with refused("unknown_open_improvement"):
        league.finish(side("A", 0, {1: {"skill": ["Spikes", "Spikes"]}}, mvp=1), side("B"))
    league.finish(side("A", 0, {1: {"skill": "Spikes"}}, mvp=1), side("B"))
    assert (player(league).skills.count("Spikes"), player(league).stats["av"]) == (1, 10)


@pytest.mark.parametrize(("st", "off", "allowed"), [(2, [], 1), (3, [], 0), (3, ["skills"], 1)])
def test_stunty_is_for_st_2_or_less(st, off, allowed):
    league = mutants(off=off)
    adjust(league, "A", f"st={st}", player=1)
    with league.view() as view:
        team = view.league.team("A")
        assert (
            len(allowed_advances(view, team, team.player(1), [Advance(name="Stunty")])) == allowed
        )
    adjust(league, "A", "skills=+Stunty", player=1)
    assert ("too strong to use Stunty" in league.start("A", "B").text) == (not allowed)


@pytest.mark.parametrize(("off", "extra"), [([], 50_000), (["cards"], 0)])
def test_merchandising_pays_though_the_fans_are_banned(off, extra):
    league = house(off=off)
    with league.scripted(winnings=[3, 3]):
        league.finish(
            side("A", cards=["Merchandising"]), side("B", cards=["Away Fans Banned"]), gate=15_000
        )
    ours, theirs = cash(league)
    assert ours - theirs == extra


def test_but_not_to_a_team_that_forfeits(league):
    home = side("A", cards=["Merchandising"], conceded=True)
    league.finish(home, side("B", cards=["Away Fans Banned"]))
    assert cash(league, "A") == [300_000]


def test_strikers_play_for_an_empty_treasury(league):
    adjust(league, "A", "treasury=0")
    league.start("A", "B")
    league.auto(PlayCard("B", "Player Strike", {"roll": 12}))
    assert (cash(league, "A"), len(lineup(league))) == ([0], 11)


def test_a_dispute_is_tossed_for_and_logged(on_any_base):
    league = on_any_base
    with league.scripted(coin="B"):
        assert league.auto(Toss("A", "B", "Was it cocked?")).data == {"winner": "B"}
    assert "Was it cocked?" in str(league.log(last=1))
    for toss, code in ((Toss("A", "A", "Why?"), "bad_teams"), (Toss("A", "B", " "), "bad_request")):
        with refused(code):
            league.auto(toss)


def test_it_is_filed_under_their_own_match_only(league):
    league.start("A", "B")
    league.auto(Toss("A", "B", "Ours?"))
    league.auto(Toss("A", "C", "Another?"))
    logged = str(league.log(match=1))
    assert "Ours?" in logged and "Another?" not in logged


def test_disputes_switched_off():
    with refused("section_off"):
        house(JADED, off=["disputes"]).auto(Toss("A", "B", "Why?"))
