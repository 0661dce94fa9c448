import pytest

from commish import Buy, Fire, HalfTime, RecordCasualty, Retire
from commish.testing import side
from jaded_pbbl import gain_random_quirk
from jaded_pbbl.form import ChangeWeather, Form, TellScore
from jaded_pbbl.market.trades import MakeTrade
from jaded_pbbl.quirks.quirk import known_quirks
from jaded_pbbl.stars import StrikeQuirk
from jaded_support import (
    DESPISED,
    LUCKY,
    event,
    fans,
    give,
    jaded,
    make_star,
    quirks,
    record,
    spent,
)
from support import adjust, refused

# Each Quirk that only climbs: a roll that gives it, its top level, and words on the sheet at the top.
CLIMBERS = {
    "All-weather": (111, 1, "always Nice"),
    "Broad-minded": (114, 1, "any race"),
    "Determined": (131, 2, "behind: 2"),
    "Good Reputation": (134, 1, "odd D6"),
    "Low Profile": (141, 1, "no Random Event"),
    "Personal Apothecary": (164, 1, "lower of two"),
    "Team-player": (222, 1, "not spent"),
    "Wise Guy": (225, 1, "armour breaks"),
    "Crowdpleaser": (231, 3, "own fans"),
    "Fan's Favourite": (244, 3, "earns 6 EPs and falls under 3"),
    "Flair": (261, 4, "D10 less 5"),
    "Frenzy": (321, 2, "Wild Animal"),
    "Rational": (341, 3, "on 2+"),
    "Very Intelligent": (354, 1, "assistant coach"),
    "Argumentative": (361, 6, "1-6"),
    "Bad Reputation": (411, 1, "in place of"),
    "Bone-Head": (421, 2, "Really Stupid"),
    "Defeatist": (431, 2, "behind: 2"),
    "Despised": (441, 1, "rock"),
    "Fair-weather": (451, 2, "Nice: 2"),
    "Loner": (461, 4, "no team re-rolls"),
    "Paragon": (514, 2, "sent off"),
    "No Doctors!": (524, 1, "nobody may heal"),
    "Vindictive": (531, 3, "1-3"),
    "Official Dislike": (561, 1, "double 6"),
    "Superstitious": (564, 3, "1-3"),
    "Xenophobe": (661, 2, "Star Penalty"),
}
OPPOSITES = """All-weather/Fair-weather, Always Hungry/Rational, Always Hungry/Very Intelligent,
Bad Reputation/Good Reputation, Blood Lust/Paragon, Blood Lust/Rational, Bone-Head/Very Intelligent,
Broad-minded/Xenophobe, Consistent/Flair, Consistent/Crowdpleaser, Defeatist/Determined,
Determined/Take Root, Frenzy/Rational, Loner/Team-player, Low Profile/Top Dog, Low Profile/Troublemaker,
Loyal/Mercenary, Loyal/Disillusioned, Lucky/Unlucky, No Doctors!/Personal Apothecary,
Official Dislike/Wise Guy, Paragon/Vindictive, Rational/Superstitious"""
PAIRS = [tuple(pair.strip().split("/")) for pair in OPPOSITES.split(",")]


def roll_quirk(league, *rolls, team="A", number=1, **script):
    def rule(ctx):
        club = ctx.league.team(team)
        gain_random_quirk(ctx, club, club.player(number))

    with league.scripted(True, quirks=list(rolls), **script):
        league.apply(rule)


def form(league):
    with league.view() as view:
        team = view.league.team("A")
        return view.league.match_of(team).side(team).state(Form).stars[team.player(1).id]


def test_there_are_42_with_just_these_opposites(league):
    known = known_quirks(league.rules)
    assert len(known) == 42
    assert {frozenset((q.name, other)) for q in known.values() for other in q.opposites} == set(
        map(frozenset, PAIRS)
    )


@pytest.mark.parametrize("name", CLIMBERS)
def test_a_quirk_climbs_to_its_top_level_and_is_then_rolled_again(league, name):
    roll, top, words = CLIMBERS[name]
    make_star(league, "A", 1, "Random Skill")
    for _ in range(top):
        roll_quirk(league, roll)
    roll_quirk(league, roll, LUCKY)
    assert quirks(league, "A", 1) == {"Random Skill": 1, name: top, "Lucky": 1}
    assert words in "\n".join(league.start("A", "B").data["sheet"])


@pytest.mark.parametrize(
    ("name", "roll"),
    [("Lucky", 161), ("Unlucky", 641), ("Mercenary", 541), ("Top Dog", 614), ("Troublemaker", 631)],
)
def test_some_have_no_top_level(league, name, roll):
    make_star(league, "A", 1, *[name] * 7)
    roll_quirk(league, roll)
    assert quirks(league, "A", 1) == {name: 8}


@pytest.mark.parametrize(("old", "new"), PAIRS + [pair[::-1] for pair in PAIRS])
def test_an_opposite_displaces_on_an_even_roll(league, old, new):
    make_star(league, "A", 1, old)
    give(league, 1, new, opposites=3)
    assert quirks(league, "A", 1) == {old: 1}
    give(league, 1, new, opposites=4)
    assert quirks(league, "A", 1) == {new: 1}


def test_an_opposite_only_wears_down_a_higher_level(league):
    make_star(league, "A", 1, "Lucky", "Lucky")
    give(league, 1, "Unlucky", opposites=2)
    assert quirks(league, "A", 1) == {"Lucky": 1}


def test_a_third_consistent_is_ignored(league):
    make_star(league, "A", 1, "Consistent", "Consistent")
    roll_quirk(league, 121)
    assert quirks(league, "A", 1) == {"Consistent": 2}


@pytest.mark.parametrize(("roll", "after"), [(2, {"Loyal": 1, "Top Dog": 1}), (3, {"Loyal": 2})])
def test_loyal_again(league, roll, after):
    make_star(league, "A", 1, "Loyal")
    give(league, 1, "Loyal", loyal_again=roll)
    assert quirks(league, "A", 1) == after


def test_turien(league):
    make_star(league, "A", 1, "Flair", "Disillusioned", "Defeatist")
    with league.scripted(flair=4, star_bonus=9):
        sheet = league.start("A", "B").data["sheet"]
    assert sum("Bonus, Magnetic gloves" in line for line in sheet) == 1
    with league.scripted(True):
        league.auto(TellScore("B", "1-0"))
    assert (form(league).net, form(league).effects) == (0, [])
    with league.scripted(True, star_bonus=7):
        league.auto(HalfTime("A", {"score": "1-1"}))
    assert [effect.split(":")[0] for effect in form(league).effects] == ["Winged boots"]


@pytest.mark.parametrize(
    ("held", "script", "net"),
    [
        (["Disillusioned"], {}, -1),
        (["Disillusioned", "Consistent"], {}, 0),
        (["Consistent"], {}, 0),
        (["Consistent"] * 2, {}, 1),
        (["Flair"], {"flair": 1}, -1),
        (["Flair"] * 2, {"flair": 6}, 3),
        (["Crowdpleaser"], {"fans": [5, 7]}, -1),
        (["Crowdpleaser"] * 2, {"fans": [2, 7]}, -2),
        (["Crowdpleaser"] * 3, {"fans": [6, 7]}, 0),
        (["Crowdpleaser"] * 3, {"fans": [10, 7]}, 2),
        (["Fair-weather"] * 2, {"weather": 3}, -2),
        (["Fair-weather"], {"weather": 7}, 0),
    ],
)
def test_form_at_the_kick_off(league, held, script, net):
    make_star(league, "A", 1, *held)
    with league.scripted(**script):
        league.start("A", "B")
    assert (form(league).net, len(form(league).effects)) == (net, abs(net))


def test_form_follows_the_score_and_the_weather(league):
    make_star(league, "A", 1, "Determined", "Determined", "Fair-weather")
    with league.scripted(weather=7):
        league.start("A", "B")
    for action, net in (
        (TellScore("A", "0-1"), 2),
        (ChangeWeather("B", "blizzard"), 1),
        (TellScore("A", "1-1"), -1),
    ):
        league.auto(action)
        assert form(league).net == net


@pytest.mark.parametrize(
    ("held", "table", "chooser", "count"),
    [(["Consistent"] * 2, "star_bonus", "A", 8), (["Disillusioned"], "star_penalty", "B", 9)],
)
def test_who_chooses_on_an_11(league, held, table, chooser, count):
    make_star(league, "A", 1, *held)
    with league.scripted(**{table: 11}) as asked:
        league.start("A", "B")
    [question] = [one for one in asked if one.label == "form"]
    assert (question.team, len(question.options)) == (chooser, count)


@pytest.mark.parametrize(("roll", "misses"), [(2, True), (3, False)])
def test_superstitious(league, roll, misses):
    make_star(league, "A", 1, "Superstitious", "Superstitious")
    with league.scripted(superstition=roll):
        assert (f"D6 {roll}, he misses the first drive" in league.start("A", "B").text) == misses


@pytest.mark.parametrize(
    ("level", "line", "change"),
    [
        (1, {"completions": 8}, 1),
        (1, {"completions": 7}, 0),
        (1, {"absent": True}, -1),
        (2, {"completions": 6}, 1),
        (2, {}, -1),
        (3, {"completions": 4}, 1),
        (3, {"completions": 1}, 0),
        (3, {"held_ball": True}, -1),
    ],
)
def test_fans_favourite(league, level, line, change):
    make_star(league, "A", 1, *["Fan's Favourite"] * level, eps=51)
    league.finish(side("A", 0, {1: line}, mvp=2), side("B"))
    assert fans(league) == 5 + change


def test_mercenary_and_top_dog_add_to_a_payment(league):
    make_star(league, "A", 1, "Mercenary", "Mercenary")
    make_star(league, "A", 2, "Top Dog", "Top Dog", "Mercenary")
    event(league, "Wage Demand", event_target=1, bonus=2)
    assert spent(league) == (10_000 + 20_000) + (30_000 + 20_000 + 10_000)


def test_two_top_dogs_outbid_each_other_until_one_is_refused(league):
    make_star(league, "A", 1)
    for number in (2, 3):
        make_star(league, "A", number, "Top Dog")
    event(league, "Wage Demand", event_target=1, bonus=1, pay=["yes"] * 4 + ["no"])
    assert spent(league) == 5_000 + 15_000 + 25_000 + 35_000
    assert ["Disillusioned" in quirks(league, "A", number) for number in (2, 3)] == [False, True]
    league.undo()
    event(league, "Wage Demand", event_target=1, bonus=1)
    assert spent(league) == 5_000 + 15_000 + 25_000


def test_a_casualty_brings_a_quirk_and_the_two_doctors_bar_the_apothecary(league):
    league.auto(Buy("A", "apothecary"))
    make_star(league, "A", 1, "Personal Apothecary")
    make_star(league, "A", 2, "No Doctors!")
    with refused("no_treatment"):
        league.finish(side("A", 0, {2: {"injury": "dead", "apothecary": "cured"}}), side("B"))
    league.start("A", "B")
    with league.scripted(True, casualty=[61, 38, 53]):
        league.auto(RecordCasualty("A", 1))
        league.auto(RecordCasualty("A", 2))
    with league.scripted(quirks=[LUCKY, DESPISED]):
        league.finish(side("A", mvp=5), side("B"))
    assert [player.injuries for player in league.team("A").players[:2]] == [[], ["Smashed Hip"]]
    assert "Lucky" in quirks(league, "A", 1) and "Despised" in quirks(league, "A", 2)


def test_the_undead_have_no_use_for_doctors_nor_a_zombie_for_versatility(league):
    league.add_team("U", "Undead", {"Zombie": 11})
    make_star(league, "U", 1)
    roll_quirk(league, 164, 524, 344, 651, LUCKY, team="U")
    assert quirks(league, "U", 1) == {"Wise Guy": 1, "Lucky": 1}


def test_random_skill_and_wasted_talent(league):
    make_star(league, "A", 3)
    give(league, 3, "Random Skill", random_skill="Pro")
    give(league, 3, "Random Skill", random_skill="Guard")
    give(league, 3, "Wasted Talent", wasted_skill="Dodge")
    player = league.team("A").player(3)
    assert (player.skills, player.advances) == (["Catch", "Pro", "Guard"], [])


def test_versatile_keeps_his_own_gains_and_losses(league):
    make_star(league, "A", 3)
    adjust(league, "A", "skills=+Tackle", "injuries=Smashed Hip", "ag=4", player=3)
    give(league, 3, "Versatile", position=[4, 6], retrain="Blitzer")
    player = league.team("A").player(3)
    assert (player.position, player.skills) == ("Blitzer", ["Block", "Tackle"])
    assert player.stats == {"ma": 6, "st": 3, "ag": 4, "av": 8}


@pytest.mark.parametrize(("roll", "upset"), [(3, True), (4, False)])
def test_versatile_refused(league, roll, upset):
    make_star(league, "A", 1)
    give(league, 1, "Versatile", position=1, versatile=roll)
    assert ("Disillusioned" in quirks(league, "A", 1)) == upset


def test_hatred_of_a_star_bars_a_move_sours_a_signing_and_ends_with_him(league):
    make_star(league, "A", 1)
    make_star(league, "B", 2, eps=201)
    give(league, 1, "Hatred", hatred=4)
    with refused("unwilling"):
        league.auto(MakeTrade("A", "B", give=["1"]))
    with league.scripted(unsettled=1):
        league.auto(MakeTrade("B", "A", give=["2"]))
    assert "Disillusioned" in quirks(league, "A", 1)
    with league.scripted(retirement=4):
        league.auto(Fire("A", 12))
    assert "Hatred" not in quirks(league, "A", 1)


def test_hatred_of_a_race_or_a_team(league):
    league.add_team("O", "Orc")
    make_star(league, "A", 1)
    assert "hates Orc players" in give(league, 1, "Hatred", hatred=1)
    assert "hates O" in give(league, 1, "Hatred", hatred=3, hatred_target="B", grudge="O")
    assert "".join(league.start("A", "O").data["sheet"]).count("Today he hates") == 2
    league.finish(side("A", mvp=2), side("O"))
    league.auto(Retire("O"))
    assert [held.detail for held in record(league, "A", 1).quirks] == ["", "Orc players"]


def test_who_will_join_a_foreign_team(league):
    league.add_team("O", "Orc", {"Lineman": 11})
    league.add_team("D", "Dwarf", {"Blocker": 11})
    league.add_team("V", "Vampire", {"Vampire": 2, "Thrall": 9})
    league.add_team("U", "Undead", {"Zombie": 11})
    for number, quirk in enumerate(["Broad-minded", "Xenophobe", "Lucky"], 1):
        make_star(league, "A", number, quirk)
    make_star(league, "V", 1)
    for seller, buyer, number, code in (
        ("A", "D", 2, "unwilling"),
        ("A", "O", 3, "not_on_list"),
        ("A", "D", 5, "not_on_list"),
        ("V", "U", 1, "unwilling"),
    ):
        with refused(code):
            league.auto(MakeTrade(seller, buyer, give=[str(number)]))
    league.auto(StrikeQuirk("V", 1, "blood lust"))
    for seller, buyer, number in (("A", "O", 1), ("A", "D", 3), ("V", "U", 1)):
        league.auto(MakeTrade(seller, buyer, give=[str(number)]))
        assert len(league.team(buyer).players) == 12


def test_xenophobes(league):
    league.add_team("D", "Dwarf", {"Blocker": 11})
    make_star(league, "D", 1, "Xenophobe", "Xenophobe")
    make_star(league, "A", 1)
    with league.scripted(unsettled=1):
        league.auto(MakeTrade("A", "D", give=["1"]))
    with league.scripted(xenophobia=2, star_penalty=3):
        assert "will not take the field with #12" in league.start("D", "B").text
    league.undo()
    assert "Negotiations Deadlocked" in give(league, 12, "Xenophobe", "D", contract_dispute=2)


def test_a_star_is_never_without_a_quirk(league):
    make_star(league, "A", 1, "Frenzy")
    with league.scripted(quirks=LUCKY):
        league.auto(StrikeQuirk("A", 1, "Frenzy"))
    with league.scripted(quirks=DESPISED):
        league.auto(StrikeQuirk("A", 1, "lucky", reroll=True))
    assert quirks(league, "A", 1) == {"Despised": 1}


def test_a_race_can_have_its_own_odds():
    league = jaded(race_quirks={"Human": {"Loyal": 784 + 6}})
    make_star(league, "A", 1)
    with league.scripted(quirks=700) as asked:
        league.apply(
            lambda ctx: gain_random_quirk(ctx, (team := ctx.league.team("A")), team.player(1))
        )
    assert asked[0].dice == "d1000" and "Loyal" in quirks(league, "A", 1)


def test_another_plugin_adds_a_quirk_and_an_event(tmp_path):
    (tmp_path / "extra.py").write_text(
        "from commish import hookimpl\nfrom jaded_pbbl import Event, Quirk, gain_random_quirk\n"
        "@hookimpl\ndef quirks(): return Quirk(name='Showboat', text='he bows', weight=4)\n"
        "@hookimpl\ndef random_events():\n"
        "    return Event('Gala', lambda ctx, t: gain_random_quirk(ctx, t, t.players[0]), weight=1)\n"
    )
    league = jaded(str(tmp_path / "extra.py"), calm=False)
    make_star(league, "A", 1)
    with league.scripted(random_events=[217, 1], quirks=220):
        assert "    Showboat: he bows" in league.start("A", "B").data["sheet"]
