import pytest

from commish import Hire, Improve
from commish.testing import side
from support import adjust, refused, third_edition

FANS = {"fan_factor": 1}


def offered(league, team, roll, spps=6):
    """What #1 may take on one Star Player roll."""
    adjust(league, team, f"experience={spps}", player=1)
    with league.scripted(star_player_roll=roll) as asked:
        league.auto(Improve(team))
    menus = [question.options for question in asked if question.label == "skill"]
    return set(menus[0] if menus else league.team(team).player(1).advances[-1:])


def test_the_awards(league):
    feats = ("completions", "casualties", "interceptions", "touchdowns")
    with league.scripted(mvp=[5, 1]):
        league.finish(side("A", 1, {n: {feat: 1} for n, feat in enumerate(feats, 1)}), side("B"))
    assert [player.experience for player in league.team("A").players[:6]] == [1, 2, 2, 3, 5, 0]


@pytest.mark.parametrize(
    ("team_list", "position", "thresholds"),
    [
        ("Goblin", "Goblin", [6, 11, 26, 51, 101, 151, 251]),
        ("Ogre", "Ogre", [12, 22, 52, 102, 202, 302, 502]),
    ],
)
def test_rolls_come_at_each_threshold_and_for_big_guys_at_double(
    league, team_list, position, thresholds
):
    league.add_team("T", team_list, {position: 11}, buy=FANS)
    for taken, spps in enumerate(thresholds):
        for points, rolls in ((spps - 1, taken), (spps, taken + 1)):
            adjust(league, "T", f"experience={points}", player=1)
            league.auto(Improve("T"))
            assert len(league.team("T").player(1).advances) == rolls


def test_two_thresholds_in_one_match_give_two_rolls(league):
    with league.scripted(star_player_roll=[(1, 2), (6, 4)], skill="Tackle"):
        league.finish(side("A", 2, {1: {"touchdowns": 2}}, mvp=1), side("B"))
    player = league.team("A").player(1)
    assert (player.skills, player.stats["ma"]) == (["Tackle"], 7)


@pytest.mark.parametrize(("roll", "gain"), [((6, 4), "+1 MA"), ((5, 6), "+1 AG")])
def test_an_increase_is_compulsory(league, roll, gain):
    assert offered(league, "A", roll) == {gain}


def test_a_normal_roll_offers_his_own_categories(league):
    assert offered(league, "A", (4, 5)) == {
        *("Block", "Dauntless", "Dirty Player", "Frenzy", "Kick", "Leader", "Nerves of Steel"),
        *("Pass Block", "Pro", "Shadowing", "Strip Ball", "Sure Hands", "Tackle"),
    }


def test_a_double_offers_any_category_but_physical(league):
    options = offered(league, "A", (6, 6))
    assert {"+1 ST", "Block", "Dodge", "Pass", "Guard"} <= options
    assert not {"Claw", "Bone Head", "Chainsaw"} & options


@pytest.mark.parametrize(("roll", "mutates"), [((2, 2), True), ((2, 3), False)])
def test_skaven_mutate_on_a_double(league, roll, mutates):
    league.add_team("S", "Skaven", {"Lineman": 11}, buy=FANS)
    assert ("Claw" in offered(league, "S", roll)) == mutates


@pytest.mark.parametrize(
    ("race", "flaw", "mutates"), [("Ogre", "Bone Head", False), ("Minotaur", "Wild Animal", True)]
)
def test_a_big_guys_double(league, race, flaw, mutates):
    league.add_team("T", race, {race: 8}, buy=FANS)
    options = offered(league, "T", (2, 2), spps=12)
    assert {"+1 ST", "+1 AV", f"Lose {flaw}", "Guard"} <= options and "Dodge" not in options
    assert ("Claw" in options) == mutates
    league.undo()
    with league.scripted(star_player_roll=(2, 2), skill=f"Lose {flaw}"):
        league.auto(Improve("T"))
    assert flaw not in league.team("T").player(1).skills


def test_the_cap_of_two_is_on_the_net_value(league):
    adjust(league, "A", "ma=8", player=1)
    assert "+1 MA" not in offered(league, "A", (6, 4))
    adjust(league, "A", "injuries=Smashed Hip", player=1)
    assert offered(league, "A", (6, 4), spps=11) == {"+1 MA"}


def test_case_6_a_player_scores_and_then_dies(league):
    adjust(league, "A", "experience=4", player=1)
    quiet = {"mvp": 2, "winnings": 0, "fan_factor_change": 0}
    with league.scripted(star_player_roll=[]):
        league.finish(side("A", 1, {1: {"touchdowns": 1, "injury": "dead"}}, **quiet), side("B"))
    with league.view() as view:
        team = view.league.team("A")
        [dead] = view.league.former_players(team)
        assert (dead.left, dead.career["touchdowns"], dead.experience, dead.advances) == (
            "dead",
            1,
            7,
            [],
        )
        assert (view.team_value(team).total, view.team_rating(team).total) == (950_000, 96)


@pytest.mark.parametrize(
    ("options", "left_out"),
    [
        ({}, {3}),
        ({"anyone_can_be_mvp": False}, {2, 3, 12}),
    ],
)
def test_the_mvp_draw_has_all_who_started_unless_an_option_says_otherwise(options, left_out):
    league = third_edition(third_edition=options)
    league.auto(Hire("A", "The Mighty Zug"))
    adjust(league, "A", "peaked=yes", player=2)
    adjust(league, "A", "misses=1", player=3)
    lines = {1: {"injury": "dead"}, 2: {"casualties": 1}, 12: {"casualties": 1}}
    with league.scripted(mvp=[1, 1]) as asked:
        league.finish(side("A", 0, lines), side("B"))
    draw = next(question for question in asked if question.label == "mvp")
    assert {int(one.split()[0][1:]) for one in draw.options} == set(range(1, 13)) - left_out
    assert [league.team("A").player(number).experience for number in (2, 12)] == [0, 0]


@pytest.mark.parametrize(
    ("mvp", "skill", "code"),
    [(2, "Block", "skill_not_earned"), (1, "Claw", "unknown_open_improvement")],
)
def test_a_reported_skill_must_be_earned_and_possible(league, mvp, skill, code):
    with refused(code):
        league.finish(side("A", 1, {1: {"touchdowns": 1, "skill": skill}}, mvp=mvp), side("B"))
