"""Each card is played by A against B, both during the match and in the report."""

import pytest

from commish import CancelMatch, Hire, PlayCard
from commish.testing import side
from support import adjust, refused, shown
from third_edition.cards.players import Bail


@pytest.fixture(params=["match card", "report", "played elsewhere"])
def play(request, league):
    """Each side wins 30,000, unless a card says otherwise; MVPs go to #11; fans do not move."""

    def play(card, script=None, lines=None, **details):
        home = side("A", 0, lines, mvp=11, fan_factor_change=0)
        dice = {"winnings": [3, 3]} | (script or {})
        if request.param != "played elsewhere":
            league.start("A", "B")
        with league.scripted(**dice):
            if request.param == "match card":
                league.auto(PlayCard("A", card, details))
            else:
                home["cards"] = [{"name": card, **details}]
            league.finish(home, side("B", mvp=11, fan_factor_change=0), gate=15_000)
        return league.team("A"), league.team("B")

    return play


@pytest.mark.parametrize(
    ("card", "details", "ours", "theirs"),
    [
        ("Demo Game", {"roll": 4}, 370, 330),
        ("Will", {"roll": 1}, 340, 330),
        ("Side Bet", {"roll": 6}, 390, 330),
        ("Merchandising", {}, 380, 330),
        ("Number One With a Bullet", {}, 340, 330),
        ("Robbed", {}, 360, 300),
        ("Kidnap Rival Coach", {}, 360, 300),
        ("Bankruptcy", {}, 330, 0),
        ("Player Strike", {"roll": 7}, 330, 260),
        ("A Large Donation", {"choice": "A"}, 300, 330),
        ("A Large Donation", {"choice": "B"}, 330, 300),
        ("Extra Training", {"choice": "permanent"}, 280, 330),
        ("Extra Training", {}, 330, 330),
        ("Special Offer", {"choice": "Griff Oberwald"}, 240, 330),
        ("Special Offer", {}, 330, 330),
    ],
)
def test_money(play, card, details, ours, theirs):
    assert [team.treasury for team in play(card, **details)] == [ours * 1000, theirs * 1000]


@pytest.mark.parametrize(
    ("card", "details", "asset", "expected"),
    [
        ("Hall of Fame", {}, "fan_factor", [6, 5]),
        ("Charity Match", {}, "fan_factor", [6, 5]),
        ("Bad Press", {}, "fan_factor", [5, 4]),
        ("Away Fans Banned", {}, "fan_factor", [5, 5]),
        ("A Large Donation", {"choice": "B"}, "fan_factor", [5, 6]),
        ("Bad Habits", {}, "rerolls", [2, 1]),
        ("Extra Training", {"choice": "permanent"}, "rerolls", [3, 2]),
    ],
)
def test_fans_and_rerolls(play, card, details, asset, expected):
    assert [team.has(asset) for team in play(card, **details)] == expected


def test_a_strike_stops_at_the_treasury(league):
    adjust(league, "B", "treasury=25k")
    league.start("A", "B")
    with league.scripted(card_roll=12):
        league.auto(PlayCard("A", "Player Strike"))
    assert league.team("B").treasury == 0


def test_the_big_match(league):
    with league.scripted(winnings=[11, 12], fan_factor=[3, 2]):
        league.finish(side("A", cards=["The Big Match"]), side("B"), gate=15_000)
    teams = map(league.team, "AB")
    assert [(team.treasury, team.has("fan_factor")) for team in teams] == [
        (410_000, 6),
        (420_000, 5),
    ]


def test_peaked(play):
    _, victims = play("Peaked", player=[10])
    assert "peaked" in victims.player(10).tags


def test_injured_in_practice_costs_this_match_only(play):
    _, victims = play("Injured in Practice", {"serious_injury": 61}, player=[4])
    player = victims.player(4)
    assert (player.stats["ma"], player.misses, player.career) == (5, 0, {})


def test_a_cancelled_match_keeps_its_lasting_events(league):
    league.start("A", "B")
    league.auto(PlayCard("A", "Injured in Practice", {"player": [4], "choice": "Smashed Hip"}))
    league.auto(CancelMatch(1))
    player = league.team("B").player(4)
    assert (player.stats["ma"], player.misses) == (5, 1)


def test_flu_keeps_them_out_of_this_match(play):
    _, victims = play("Flu Bug", player=[2, 3])
    assert [player.number for player in victims.players if not player.career] == [2, 3]
    assert not any(player.misses for player in victims.players)


def test_victims_drawn_after_the_game_miss_the_next(league):
    with league.scripted(card_roll=2, card_victim=[1, 2]):
        league.finish(side("A", cards=["Flu Bug"]), side("B", 1, {1: {"touchdowns": 1}}))
    assert [player.misses for player in league.team("B").players[:3]] == [1, 1, 0]


@pytest.mark.parametrize(
    ("roll", "played", "misses"), [(2, True, 0), (3, False, 0), (4, False, 0), (5, False, 1)]
)
def test_press_gang(play, roll, played, misses):
    player = play("Press-Gang", player=[1], roll=roll)[1].player(1)
    assert (bool(player.career), player.misses) == (played, misses)


@pytest.mark.parametrize(("roll", "misses"), [(2, [0]), (3, [1]), (4, [1]), (5, [])])
def test_blatant_foul(play, roll, misses):
    _, victims = play("Blatant Foul", player=[1], roll=roll)
    assert [player.misses for player in victims.players if player.number == 1] == misses


def test_jail_lasts_until_bail_is_paid(play, league):
    play("It Wasn’t Me", player=[2])
    league.finish(side("A"), side("B", winnings=0))
    assert shown(league, "B")["players"][1]["absent"]
    league.auto(Bail("B", 2))
    team = shown(league, "B")
    assert (team["players"][1]["absent"], team["treasury"]) == (False, 280_000)


def test_inspiration_is_an_mvp_with_its_roll(play, league):
    adjust(league, "A", "experience=1", player=1)
    player = play("Inspiration", {"star_player_roll": (5, 6)}, player=[1])[0].player(1)
    assert (player.experience, player.stats["ag"]) == (6, 4)


def test_one_magic_helmet_a_player(play, league):
    assert play("Magic Helmet", player=[1])[0].player(1).stats["av"] == 9
    with refused("bad_card"):
        league.finish(side("A", cards=[{"name": "Magic Helmet", "player": 1}]), side("B"))


def test_that_boy_joins_free_and_can_score_at_once(play):
    ours, _ = play("That Boy's Got Talent", lines={12: {"completions": 1}}, choice="Blitzer")
    assert (ours.player(12).position, ours.player(12).experience, ours.treasury) == (
        "Blitzer",
        1,
        330_000,
    )


def test_the_secret_way(play):
    assert play("The Secret Way", player=[1])[0].players[0].number == 2


@pytest.mark.parametrize(
    ("card", "injury", "lives"),
    [
        ("Healing Scroll", "dead", True),
        ("This Will Hurt a Bit", "Broken Neck", True),
        ("This Will Hurt a Bit", "dead", False),
    ],
)
def test_healing_in_a_report(league, card, injury, lives):
    league.finish(side("A", 0, {1: {"injury": injury}}, cards=[card]), side("B"))
    first = league.team("A").players[0]
    assert (first.number == 1, first.injuries) == (lives, [])


def test_healing_during_the_match(league):
    league.start("A", "B")
    league.auto(PlayCard("B", "Blatant Foul", {"player": [1], "roll": 6}))
    league.auto(PlayCard("A", "Healing Scroll"))
    league.finish(side("A"), side("B"))
    assert league.team("A").players[0].number == 1


@pytest.mark.parametrize(("pays", "staff", "treasury"), [("yes", 1, 260_000), ("no", 0, 330_000)])
def test_a_better_offer(play, league, pays, staff, treasury):
    adjust(league, "B", "apothecary=1")
    _, victims = play("A Better Offer", {"keep_staff": pays}, roll=2)
    assert (victims.has("apothecary"), victims.treasury) == (staff, treasury)


@pytest.mark.parametrize(
    ("roll", "there"), [(2, [True, True]), (3, [False, True]), (5, [False, False])]
)
def test_sorry(play, league, roll, there):
    adjust(league, "B", "apothecary=1")
    play("Sorry!", roll=roll)
    for expected in there:
        assert ("Apothecary 1" in "".join(league.start("A", "B").data["sheet"])) == expected
        league.finish(side("A"), side("B"))


def test_a_card_with_no_lasting_effect_or_an_impossible_roll_is_refused(league):
    league.auto(Hire("B", "The Mighty Zug"))
    league.start("A", "B")
    with refused("unknown_card"):
        league.auto(PlayCard("A", "Custard Pie"))
    for card, details in (("Will", {"roll": 7}), ("Peaked", {"player": [12]}), ("Sorry Sir!", {})):
        with refused("bad_card"):
            league.auto(PlayCard("A", card, details))


def test_a_scroll_played_before_the_injury_is_reported_still_heals(league):
    league.start("A", "B")
    league.auto(PlayCard("A", "Healing Scroll", {"player": [1]}))
    league.finish(side("A", 0, {1: {"injury": "dead"}}), side("B"))
    assert league.team("A").players[0].number == 1


def test_a_scroll_goes_to_the_worst_hurt_by_default(league):
    lines = {1: {"injury": "badly hurt"}, 2: {"injury": "dead"}}
    league.finish(side("A", 0, lines, cards=["Healing Scroll"]), side("B"))
    assert len(league.team("A").players) == 11


def test_a_special_offer_that_cannot_be_met_lapses(league):
    league.start("A", "B")
    with refused("unknown_position"):
        league.auto(PlayCard("A", "Special Offer", {"choice": "Blitzr"}))
    league.auto(PlayCard("A", "Special Offer", {"choice": "Blitzer"}))
    league.finish(side("A"), side("B", cards=["Bankruptcy"]))
    assert len(league.team("A").players) == 11


def test_an_apothecary_may_have_worked_before_he_was_hit(league):
    adjust(league, "A", "apothecary=1")
    cured = {1: {"injury": "dead", "apothecary": "cured"}}
    league.finish(side("A", 0, cured), side("B", cards=[{"name": "Sorry!", "roll": 6}]))
    assert (len(league.team("A").players), league.team("A").has("apothecary")) == (11, 0)


def test_the_dead_are_not_drawn_afterwards(league):
    dead = {number: {"injury": "dead"} for number in range(1, 11)}
    league.finish(side("A", cards=["It Wasn't Me"]), side("B", 0, dead))
    assert [player["absent"] for player in shown(league, "B")["players"]] == [True]


def test_injured_in_practice_takes_the_coaches_d66(play):
    assert play("Injured in Practice", player=[4], roll=64)[1].player(4).stats["ag"] == 2
