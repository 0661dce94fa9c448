import pytest

from cards_support import cards, cash, locker, mvps, set_levels
from commish import FinishMatch, Hire, Improve
from commish.testing import side
from support import adjust, refused, report, shown
from team_manager_cards.haul import card_name


def play(league, **keys):
    return league.finish(side("A", 10, **keys), side("B"), friendly=True)


def test_11_points_give_3_mvps(league):
    play(league, team_upgrades=2, stars=2, staff_upgrades=1, mvps=[1, 2, 2])
    assert mvps(league)[:3] == [1, 2, 0]
    assert [len(player.advances) for player in league.team("A").players[:2]] == [1, 1]


def test_kept_cards_give_no_points_and_a_replaced_one_does(league):
    keeping = {"team_upgrades": 1, "staff_upgrades": 3, "keep_staff_upgrade": "Scout"}
    for name in ("First", "Second"):
        play(league, keep_team_upgrade=name, **keeping)
    assert (sum(mvps(league)), locker(league).team_upgrades) == (0, ["First", "Second"])
    with league.scripted(replace="Second"):
        play(league, team_upgrades=1, keep_team_upgrade="Third")
    assert (sum(mvps(league)), locker(league).team_upgrades) == (1, ["First", "Third"])


def test_six_staff_upgrades_at_most(league):
    adjust(league, "A", "staff_upgrades=a,b,c,d,e,f")
    play(league, staff_upgrades=1, keep_staff_upgrade="g", replace_staff_upgrade="C")
    assert locker(league).staff_upgrades == list("abdefg")


@pytest.mark.parametrize(
    ("star", "cost", "value"),
    [("Mighty Zug", 90, 160), ("Marcus Siebermann", 70, 120), ("Long Bomb Silver", 50, 90)],
)
def test_buying_a_star(league, star, cost, value):
    adjust(league, "A", "treasury=70")
    play(league, stars=2, buy_star=star)
    assert (cash(league)[0], shown(league, "A")["players"][-1]["value"], sum(mvps(league))) == (
        90 - cost,
        value,
        0,
    )
    with refused("bad_cards"):
        league.finish(side("A"), side("B", stars=1, buy_star=star))


@pytest.mark.parametrize(
    "keys",
    [
        {"buy_star": "Mighty Zug"},
        {"stars": 1, "buy_star": "Ripper"},
        {"stars": 1, "buy_star": "Skeezy"},
        {"keep_team_upgrade": "X"},
    ],
)
def test_what_cannot_be_kept(league, keys):
    with refused("bad_cards"):
        play(league, **keys)


def test_a_star_on_a_full_roster_forces_a_cut(league):
    adjust(league, "A", "treasury=300")
    for _ in range(4):
        league.auto(Hire("A", "Lineman"))
    play(league, stars=1, buy_star="Griff Oberwald", cut=9)
    assert (len(league.team("A").players), league.team("A").player(9).name) == (
        16,
        "Griff Oberwald",
    )


def test_mvps_carry_over_toward_level_3(league):
    set_levels(league, dict.fromkeys(range(1, 13), 2))
    play(league, team_upgrades=2, mvps=[1, 1])
    assert len(league.team("A").player(1).advances) == 2
    play(league, team_upgrades=1, mvps=[1])
    assert len(league.team("A").player(1).advances) == 3


def test_nobody_levels_past_the_spread(league):
    play(league, team_upgrades=7, mvps=[1] * 7)
    assert mvps(league)[0] == 5 and sum(mvps(league)) == 7


def test_beside_a_level_4_a_new_player_takes_every_mvp_until_level_2(league):
    set_levels(league, dict.fromkeys(range(2, 13), 2) | {1: 4})
    league.auto(Hire("A", "Lineman"))
    play(league, team_upgrades=4, mvps=[2, 2, 2, 2])
    assert (mvps(league)[12], mvps(league)[1]) == (3, 4)


def test_mvps_that_nobody_may_take_wait(league):
    set_levels(league, dict.fromkeys(range(1, 13), 6))
    play(league, team_upgrades=2)
    league.auto(Hire("A", "Lineman"))
    play(league)
    assert (mvps(league)[12], locker(league).mvps) == (2, 0)


def offered(league, faces, number=1, team="A"):
    adjust(league, team, "experience=1", player=number)
    with league.scripted(level_up=faces) as asked:
        league.auto(Improve(team))
    return set(asked[-1].options)


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        ("burst blank", {"Kick"}),
        ("burst burst", {"Kick", "Tackle", "Tackle (D)"}),
        ("burst x", {"Kick", "Tackle", "Tackle (D)", "Dodge"}),
        ("blank blank", {"Kick", "Tackle", "Tackle (D)", "Sprint"}),
        ("blank x", {"Kick", "Tackle", "Tackle (D)", "Dodge", "Sprint"}),
        ("x x", {"Kick", "Tackle", "Tackle (D)", "Dodge", "Sprint", "+1 Star Power"}),
    ],
)
def test_the_level_up_table(league, faces, expected):
    assert (
        offered(league, faces)
        & {"Kick", "Tackle", "Tackle (D)", "Dodge", "Sprint", "+1 Star Power"}
        == expected
    )


def test_limits_of_race_star_power_and_duplicates():
    league = cards(teams="A")
    league.add_team("G", "Goblins")
    lineman, blitzer, goblin = (
        offered(league, "blank x"),
        offered(league, "blank x", 9),
        offered(league, "blank x", team="G"),
    )
    assert (
        not {
            "Guard",
            "Fend",
            "Throw Team-Mate",
            "Stunty",
            "Regeneration (D)",
            "Claw",
            "Hypnotic Gaze",
        }
        & lineman
    )
    assert {"Fend", "Throw Team-Mate", "Tackle"} <= blitzer and "Diving Catch" not in blitzer
    assert {"Stunty", "Frantic", "Regeneration (D)"} <= goblin and not {
        "Regeneration",
        "Spree",
    } & goblin


def win_the_spike(league, **keys):
    return league.finish(side("A", 40, **keys), side("B"), tournament="Spike!")


def stars(league):
    return {p.name: "prize" in p.tags for p in league.team("A").players if "star" in p.tags}


@pytest.mark.parametrize("buys", [{}, {"stars": 1, "buy_star": "Mighty Zug"}])
def test_cut_names_who_makes_room_for_the_first_star(league, buys):
    adjust(league, "A", "treasury=300")
    for _ in range(4):
        league.auto(Hire("A", "Lineman"))
    win_the_spike(league, cut=12, **buys)
    players = league.team("A").players
    assert len(players) == 16 and "Ogre" not in [player.position for player in players]
    assert stars(league) == {"Griff Oberwald": True} | ({"Mighty Zug": False} if buys else {})


def test_the_spike_prize_leaves_the_star_that_the_report_buys(league):
    win_the_spike(league, stars=1, buy_star="Griff Oberwald")
    assert stars(league) == {"Marcus Sibermann": True, "Griff Oberwald": False}


@pytest.mark.parametrize(
    ("fans", "players", "bought"), [(15, 11, False), (25, 12, False), (65, 13, True)]
)
def test_the_roster_is_back_at_12_before_a_star_is_bought(league, fans, players, bought):
    dead = {number: {"injury": "Dead"} for number in (1, 2)}
    story = league.finish(side("A", fans, dead, stars=1, buy_star="Mighty Zug"), side("B")).text
    assert (len(league.team("A").players), bool(stars(league))) == (players, bought)
    assert ("have 11 of the 12 players needed, and cannot afford" in story) == (players < 12)


def test_a_dead_players_mvp_does_not_pass_with_his_shirt(league):
    report = side("A", 0, {1: {"injury": "Dead"}}, team_upgrades=1, mvps=[1])
    assert "#1 may not take an MVP" in league.finish(report, side("B")).text


def test_no_is_not_the_name_of_a_card(league):
    with league.scripted(keep_staff_upgrade="No"):
        play(league, staff_upgrades=1, team_upgrades=1, keep_team_upgrade="no")
    adjust(league, "B", "team_upgrades=none")
    assert locker(league).staff_upgrades == locker(league).team_upgrades == []
    assert locker(league, "B").team_upgrades == []


@pytest.mark.parametrize("typed", ["yes", "2"])
def test_yes_or_a_number_is_no_name_either(league, typed):
    with refused("bad_cards"):
        play(league, staff_upgrades=1, keep_staff_upgrade=typed)
    with pytest.raises(ValueError, match="name on the card"):
        card_name(typed)


def test_more_mvps_named_than_earned(league):
    story = play(league, team_upgrades=1, mvps=[1, 2, 3]).text
    assert "1 team upgrade, 0 stars, 0 staff upgrades = 3 points, for 1 MVP\n" in story
    assert "You named 3 for MVPs, but A earned 1." in story


@pytest.mark.parametrize(("name", "questioned"), [("Pasing Coach", True), ("passing coach", False)])
def test_an_unknown_upgrade_is_questioned(name, questioned):
    won = {"name": "A", "score": 9, "staff_upgrades": 1, "keep_staff_upgrade": name}
    told = cards().auto(FinishMatch(report(won, {"name": "B", "score": 1}))).text
    assert f"A keep {name}" in told
    assert ('Did you mean "Passing Coach"?' in told) == questioned
