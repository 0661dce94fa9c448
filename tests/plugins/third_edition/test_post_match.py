import pytest

from commish import ForfeitMatch, NextSeason, StartPlayoffs
from commish.testing import side
from support import adjust, refused, shown, third_edition

GATES = [(2, 15), (16, 30), (31, 45), (46, 60), (61, 75), (76, 200)]
RATINGS = [(70, 99), (100, 125), (126, 150), (151, 175), (176, 200), (201, 250), (251, 400)]


def test_the_winnings_of_the_example(league):
    with league.scripted(winnings=[4, 1]):
        story = league.finish(side("A", 1), side("B"), gate=31_000).text
    assert "Winnings: D6 4, +2 gate, +1 win = 70,000" in story
    assert [league.team(name).treasury for name in "AB"] == [370_000, 330_000]


@pytest.mark.parametrize("row", range(6))
def test_every_corner_of_the_winnings_table(league, row):
    for column, ratings in enumerate(RATINGS):
        modifier = max(0, row + 1 - column)  # the table is a staircase
        for gate, rating in zip(GATES[row], ratings, strict=True):
            adjust(league, "A", f"treasury={rating - 70}0k")
            before = league.team("A").treasury
            with league.scripted(winnings=[3, 3]):
                league.finish(side("A", 1), side("B", 1), gate=gate * 1000)
            assert league.team("A").treasury - before == (3 + modifier) * 10_000
            league.undo()


def test_the_alchemist_adds_a_die(league):
    league.add_team("D", "Dwarf", {"Longbeard": 11}, buy={"fan_factor": 1, "alchemist": 1})
    with league.scripted(winnings=[1, 1], alchemist=5):
        league.finish(side("D"), side("B"), gate=10_000)
    assert league.team("D").treasury == 70_000 + 60_000


@pytest.mark.parametrize(
    ("scores", "casualties", "roll", "change"),
    [
        ((0, 0), 0, 1, -1),
        ((0, 0), 0, 2, 0),
        ((0, 0), 1, 5, 0),
        ((0, 0), 0, 6, 1),
        ((1, 0), 0, 5, 1),
        ((1, 0), 0, 1, 0),
        ((0, 1), 0, 2, -1),
        ((0, 1), 0, 6, 0),
        ((2, 2), 0, 5, 1),
        ((0, 0), 2, 5, 1),
        ((2, 0), 2, 3, 1),
        ((2, 0), 2, 2, 0),
    ],
)
def test_the_fan_factor_roll(league, scores, casualties, roll, change):
    with league.scripted(fan_factor=[roll, 3]):
        league.finish(side("A", scores[0], {1: {"casualties": casualties}}), side("B", scores[1]))
    assert league.team("A").has("fan_factor") == 5 + change


def test_fan_factor_never_falls_below_one(league):
    adjust(league, "A", "fan_factor=1")
    with league.scripted(fan_factor=[1, 3]):
        league.finish(side("A"), side("B", 1))
    assert league.team("A").has("fan_factor") == 1


@pytest.mark.parametrize(("teams", "other", "roll"), [("ABCD", "D", 4), ("AB", "B", 3)])
def test_play_off_matches_draw_fans(teams, other, roll):
    league = third_edition(teams=teams)
    league.auto(StartPlayoffs(trophy="spike magazine"))
    with league.scripted(fan_factor=[roll, 3]):
        league.finish(side("A", 1), side(other))
    assert league.team("A").has("fan_factor") == 6


def test_a_game_played_elsewhere_keeps_all_that_the_coaches_rolled(league):
    lines = {1: {"touchdowns": 1, "skill": "+1 ST"}, 15: {"completions": 1}}
    home = side("A", 1, lines, mvp=1, winnings="80k", fan_factor_change=1, hire=["Catcher"])
    home |= {"freebooters": [{"position": "Thrower", "number": 15}], "buy": {"apothecary": 1}}
    away = side("B", 0, {2: {"injury": "Smashed Hip"}}, mvp=3, winnings=20_000, fan_factor_change=0)
    with league.scripted(True):
        league.finish(home, away, gate=40_000, weather="blizzard", played="2001-10-01")
    team = league.team("A")
    assert team.treasury == 300_000 - 35_000 + 80_000 - 70_000 - 50_000
    assert (team.player(1).stats["st"], team.has("fan_factor"), team.player(12).position) == (
        4,
        6,
        "Catcher",
    )
    assert league.team("B").player(2).stats["ma"] == 5


def test_a_concession_gives_the_winner_both_purses_and_both_mvps(league):
    for number, spps in ((1, 50), (2, 51), (3, 60)):
        adjust(league, "B", f"experience={spps}", "rolls=4", player=number)
    adjust(league, "A", "treasury=+300k")
    with league.scripted(winnings=[2, 3], mvp=[1, 2], fan_factor=3, desertion=[3, 4]):
        story = league.finish(side("A", 0), side("B", 2, conceded=True), gate=10_000).text
    winner, loser = league.team("A"), league.team("B")
    assert (winner.treasury, loser.treasury) == (600_000 + 30_000 + 30_000, 300_000)
    assert [player.experience for player in winner.players[:2]] == [5, 5]
    assert (loser.has("fan_factor"), [player.number for player in loser.players[:2]]) == (4, [1, 3])
    assert "[unverified]" in story


@pytest.mark.parametrize(("able", "conceded", "treasury"), [(2, 0, 330_000), (3, 1, 300_000)])
def test_conceding_is_free_with_two_players_left(league, able, conceded, treasury):
    with league.scripted(winnings=[1, 3]):
        league.finish(side("A"), side("B", conceded=True, able_players=able), gate=10_000)
    row = league.standings()[1]
    assert (row.team, row.lost, row.conceded, league.team("B").treasury) == (
        "B",
        1,
        conceded,
        treasury,
    )


def final(trophy, **script):
    league = third_edition()
    league.auto(StartPlayoffs(trophy=trophy))
    quiet = {"winnings": 0, "fan_factor_change": 0, "mvp": 1}
    with league.scripted(**script):
        league.finish(side("A", 1, **quiet), side("B", **quiet))
    return league


@pytest.mark.parametrize(
    ("trophy", "script", "prizes"),
    [
        ("Blood Bowl", {}, [350_000, 150_000]),
        ("Spike! Magazine", {}, [200_000, 100_000]),
        ("Dungeonbowl", {}, [150_000, 100_000]),
        ("Chaos Cup", {"pot": 35 + 20}, [200_000, 150_000]),
    ],
)
def test_prizes(trophy, script, prizes):
    league = final(trophy, **script)
    winner, loser = league.team("A"), league.team("B")
    assert [winner.treasury - 300_000, loser.treasury - 300_000] == prizes
    assert winner.has("wizard") == (trophy == "Dungeonbowl")
    assert winner.has("fan_factor") == 5 + (trophy == "Blood Bowl")
    assert loser.player(9).experience == 5 * (trophy == "Blood Bowl")


def test_the_holder_has_an_extra_reroll_until_the_trophy_is_next_won():
    league = final("Chaos Cup")
    league.auto(NextSeason())
    with league.scripted(card_draw=[2, 2]):
        story = league.start("A", "B").text
    assert "2 owned, +1 Chaos Cup [unverified] = 3" in story and "+1 Random Event" in story
    league.undo()
    league.auto(StartPlayoffs(trophy="Chaos Cup"))
    league.auto(ForfeitMatch("A", "B"))
    assert [shown(league, name)["notes"] for name in "AB"] == [[], ["Holds the Chaos Cup trophy."]]


def test_an_unknown_trophy_is_refused(league):
    with refused("unknown_trophy"):
        league.auto(StartPlayoffs(trophy="Dungeon Ball"))
