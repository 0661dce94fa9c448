"""Fans, weather, journeymen, petty cash, inducements and Prayers."""

import pytest

from bb2025_support import adopt, bb2025, led_by, numbers, paid, play, player
from commish import FinishMatch, StartMatch
from commish.testing import broken_invariants, side
from support import refused, report, shown


def against_a_giant(team_list="Human", players=None, options=None, **keys):
    """A has 400,000 of petty cash, or more if it is worth under 550,000."""
    league = bb2025(teams="", **(options or {}))
    adopt(league, "A", team_list, players, **keys)
    adopt(league, "B", rerolls=8)
    return league


def induce(league, *names):
    return league.start("A", "B", induce=[f"A={name}" for name in names])


def test_the_weather_table(league):
    names = {2: "Sweltering Heat", 3: "Very Sunny", 11: "Pouring Rain", 12: "Blizzard"}
    table = league.rules.loaded(league.rules.tables["weather"][-1][1])
    assert all(table.at(n).name == names.get(n, "Perfect Conditions") for n in range(2, 13))


def test_journeymen_fill_the_side_even_past_sixteen_and_count_in_current_value(empty):
    hurt = {"position": "Human Lineman", "count": 7, "misses": 1}
    adopt(empty, "A", players=[hurt, {"position": "Human Lineman", "count": 9}])
    adopt(empty, "B")
    assert "They are level" in empty.start("A", "B").text
    assert numbers(empty)[-2:] == [17, 18] and player(empty, 18)["skills"] == ["Loner (4+)"]
    assert (shown(empty, "A")["value"], shown(empty, "A")["current_value"]) == (800_000, 550_000)
    assert broken_invariants(empty) == []
    play(empty)
    assert len(numbers(empty)) == 16


def test_the_undead_pick_their_journeymen(empty):
    adopt(empty, "A", "Shambling Undead", {"Zombie Lineman": 9})
    adopt(empty, "B")
    with empty.view() as view:
        assert view.fieldable(view.league.team("A")) == 11
    with empty.scripted(journeyman=["Zombie Lineman", "Skeleton Lineman"]):
        empty.start("A", "B")
    assert [player(empty, n)["position"] for n in (10, 11)] == [
        "Zombie Lineman",
        "Skeleton Lineman",
    ]


def test_the_rulebooks_petty_cash(empty):
    """1,240k against 1,160k; the favourite spends 50k, and the underdog adds 10k to buy 140k."""
    staff = {"rerolls": 8, "apothecary": 1, "assistant_coaches": 6, "treasury": "200k"}
    adopt(empty, "A", players={"Human Lineman": 13}, **staff)
    adopt(empty, "B", players={"Human Lineman": 14}, cheerleaders=3, **staff)
    assert [shown(empty, name)["current_value"] for name in "AB"] == [1_160_000, 1_240_000]
    started = empty.start(
        "A", "B", induce=["A=Bribes", "A=Part-time Assistant Coaches x2", "B=Keg"]
    )
    assert "= 130,000 for A" in started.text
    assert [empty.team(name).treasury for name in "AB"] == [190_000, 150_000]
    empty.command("match cancel", id=1)
    assert [empty.team(name).treasury for name in "AB"] == [200_000, 200_000]


def test_the_underdog_adds_50k_at_most_and_loses_what_is_left():
    league = against_a_giant(treasury="500k")
    with refused("over_petty_cash"):
        induce(league, "Wizard", "Bribes x3", "Temp Agency Cheerleaders")
    induce(league, "Wizard", "Bribes x3")
    assert league.team("A").treasury == 450_000
    league.undo()
    induce(league, "Wizard")
    assert league.team("A").treasury == 500_000


def test_level_teams_buy_nothing(league):
    league.adjust("A", "treasury=100k")
    with refused("over_petty_cash"):
        induce(league, "Team Mascot")
    assert not league.do(StartMatch(["A", "B"])).waiting


def test_the_favourite_is_asked_first_and_petty_cash_pays_no_debt():
    league = against_a_giant(debt="30k")
    league.adjust("B", "treasury=50k")
    with league.scripted(inducement=["Keg", "Griff Oberwald", "Wizard"]) as asked:
        league.start("A", "B")
    prompts = [one.prompt for one in asked if one.label == "inducement"]
    assert [prompt.split()[3] + prompt.split()[5] for prompt in prompts] == [
        "B,50,000",
        "A,450,000",
        "A,150,000",
    ]
    assert (league.team("A").treasury, league.team("A").debt) == (0, 30_000)


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["Prayers x4"], "item_limit"),
        (["Wizard", "Wizard"], "item_limit"),
        (["Plague Doctor"], "inducement_unavailable"),
        (["Canopic Jar"], "inducement_unavailable"),
        (["Wizzard"], "unknown_inducement"),
        (["Mercenary Orc Blitzer"], "unknown_inducement"),
        (["Mercenary Halfling Hopeful x3", "Mercenary Human Lineman"], "mercenary_limit"),
        (["Mercenary Human Catcher x3"], "position_limit"),
        (["Mercenary Human Lineman with Dodge"], "unknown_primary_skill"),
        (["Wizard with Block"], "bad_value"),
        (["Fungus the Loon"], "star_unavailable"),
        (["Akhorne the Squirrel x2"], "star_taken"),
        (["Akhorne the Squirrel", "Barik Farblast", "Cindy Piewhistle"], "star_limit"),
        (["Josef Bugman", "Infamous Coaching Staff"], "star_taken"),
        (["Infamous Coaching Staff", "Josef Bugman"], "star_taken"),
    ],
)
def test_what_cannot_be_induced(names, code):
    with refused(code):
        induce(against_a_giant(), *names)


def test_a_mercenary_costs_30k_more_and_50k_for_a_skill_and_takes_an_absentees_place():
    league = against_a_giant(players=led_by("Ogre", count=11, misses=1))
    started = induce(league, "Mercenary Ogre with Guard")
    assert "A spend 220,000 of" in started.text
    skills = player(league, 13)["skills"]
    assert {"Loner (4+)", "Guard"} <= set(skills) and "Loner (3+)" not in skills
    with refused("bad_mvp"):
        play(league, a={"mvp": 13})
    with refused("cannot_sign"):
        play(league, a={"sign": [13]})
    assert "SPPs for #13" not in play(league, {13: {"touchdowns": 1}}).text


def test_a_pair_is_one_choice_one_price_and_two_places():
    league = against_a_giant()
    assert "A spend 330,000 of" in induce(league, "Crumbleberry", "Akhorne the Squirrel").text
    assert [player(league, n)["name"] for n in (12, 13)] == ["Grak", "Crumbleberry"]
    assert broken_invariants(league) == []
    with refused("roster_full"):
        induce(against_a_giant("Halfling", {"Halfling Hopeful": 15}), "Grak")


@pytest.mark.parametrize("shared", [True, False])
def test_both_teams_may_field_one_star_whose_injuries_end_with_the_match(shared):
    league = against_a_giant(options={"shared_stars": shared})
    league.adjust("B", "treasury=80k")
    both = ["A=Barik Farblast", "B=Barik Farblast"]
    if not shared:
        with refused("star_taken"):
            league.start("A", "B", induce=both)
        return
    league.start("A", "B", induce=both)
    assert "SPPs for #12" not in play(league, {12: {"touchdowns": 1, "injury": "dead"}}).text
    with league.view() as view:
        [star] = view.league.former_players(view.league.team("A"))
    assert (star.left, star.injuries) == ("end of hire", [])


def test_riotous_rookies_come_on_top_and_can_be_signed():
    league = against_a_giant("Ogre", {"Gnoblar Lineman": 14})
    with league.scripted(riotous_rookies=(1, 3)):
        induce(league, "Riotous Rookies")
    assert len(numbers(league)) == 19 and broken_invariants(league) == []
    play(league, a={"sign": [17]})
    assert numbers(league)[-2:] == [14, 17] and paid(league, "A", "signing") == -15_000


def test_extra_training_is_a_reroll_for_the_match():
    league = against_a_giant(rerolls=1)
    induce(league, "Extra Team Training x2")
    assert "A 3, B 8" in league.command("match half", team="A").text
    with refused("no_overtime"):
        league.command("match half", team="A")
    play(league)
    assert league.team("A").has("rerolls") == 1


def test_the_prayers_table(league):
    names = """Treacherous Trapdoor, Friends with the Ref, Stiletto, Iron Man, Knuckle Dusters, Bad Habits,
    Greasy Cleats, Blessing of Nuffle, Moles Under the Pitch, Perfect Passing, Dazzling Catching,
    Fan Interaction, Fouling Frenzy, Throw a Rock, Under Scrutiny, Intensive Training"""
    table = league.rules.loaded(league.rules.tables["prayers"][-1][1])
    assert [table.at(n).name for n in range(1, 17)] == [name.strip() for name in names.split(",")]


@pytest.mark.parametrize(("roll", "spps"), [(1, 1), (10, 2), (11, 1 + 2), (12, 1 + 6), (13, 1 + 8)])
def test_a_prayer_that_earns_spps(roll, spps):
    league = against_a_giant()
    with league.scripted(prayers=[16, 16, roll]):
        induce(league, "Prayers x2")
    feats = {"completions": 1, "catches": 2, "crowd_casualties": 3, "foul_casualties": 4}
    play(league, {1: feats}, {1: feats})
    assert (player(league, 1)["experience"], player(league, 1, "B")["experience"]) == (spps, 1)


def test_a_report_from_home_says_all_that_came_before_the_match():
    league = against_a_giant(players={"Human Lineman": 10})
    home = {
        "journeymen": [{"number": 15}],
        "inducements": ["Prayers", {"name": "Griff Oberwald", "number": 20}],
        "prayers": ["perfect passing"],
        "fan_factor": 4,
        "mvp": 1,
        "sign": [15],
    }
    play(league, {15: {"completions": 2}, 20: {"touchdowns": 1}}, a=home, b={"fan_factor": 2})
    assert player(league, 15)["unspent"] == 4 and player(league, 15)["skills"] == []
    assert league.team("A").treasury == 30_000 + 10_000 + 10_000 - 50_000


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ({"prayers": ["Stiletto"]}, "too_many_prayers"),
        ({"journeymen": ["Human Lineman"]}, "too_many_journeymen"),
        ({"riotous_rookies": 4}, "bad_value"),
        ({"fan_factor": 11}, "bad_value"),
        ({"inducements": ["Wizard"]}, "over_petty_cash"),
    ],
)
def test_a_report_of_what_cannot_have_been(league, keys, code):
    with refused(code, *(["cannot_afford"] if "inducements" in keys else [])) as caught:
        play(league, a=keys)
    assert all("the report, A" in reason.message for reason in caught.value.reasons)


def test_a_started_match_takes_no_inducements_but_does_take_the_tables_own_fans(league):
    league.start("A", "B")
    with refused("too_late"):
        play(league, a={"inducements": ["Wizard"]})
    assert "check it" in play(league, a={"fan_factor": 9}, b={"fan_factor": 3}).text
    assert paid(league, "B", "winnings") == 70_000


def test_a_report_may_name_those_who_have_yet_to_join_when_a_question_comes_first():
    league = against_a_giant(players={"Human Lineman": 10})
    cured = {"injury": "dead", "apothecary": "cured"}
    home = side(
        "A",
        1,
        {1: cured},
        inducements=["Wandering Apothecary"],
        nominees=[6, 7, 8, 9, 10, 11],
        mvp=11,
    )
    away = side("B", 0, {1: {"injury": "MNG", "hurt_by": 11}})
    [job] = league.do(FinishMatch(report(home, away)), dice="table").waiting
    assert job.question.label == "fan factor"
    assert "MVP for A: #11" in league.answer(job.id, auto=True).text
