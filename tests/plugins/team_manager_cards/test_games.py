import pytest

from cards_support import cards, cash, kick_off, mvps
from commish import CancelMatch, ForfeitMatch, Hire, RecordCasualty
from commish.testing import side
from support import adjust, refused, shown
from team_manager_cards.pre_game import Induce


def test_1500_against_1250_gives_250_and_four_staff_upgrades_keep_two(league):
    adjust(league, "A", "treasury=560")
    adjust(league, "B", "treasury=310")
    with league.scripted(induce_staff_upgrades=4, induce_dok=1):
        story = league.start("A", "B").text
    assert "$250 of temporary cash" in story and "draw 4 and keep 2" in story
    assert league.auto(Induce("B", "Team Upgrade")).data == {"left": 20, "keep": 1}
    assert league.auto(Induce("B", "wizard")).data["left"] == 10
    for what in ("wizard", "star"):
        with refused("cannot_induce"):
            league.auto(Induce("B", what))
    assert "= 5 points" in league.finish(side("A"), side("B")).text
    assert cash(league) == [560, 310] and not league.team("B").has("dok")


def test_in_a_tournament_everyone_gets_his_gap_to_the_highest():
    league = cards(teams="ABC")
    adjust(league, "A", "treasury=+100")
    adjust(league, "B", "treasury=+30")
    sheet = "\n".join(kick_off(league, *"ABC", tournament="Chaos Cup").data["sheet"])
    assert "$70 unspent" in sheet and "$100 unspent" in sheet
    assert (
        "Round 3: 4 highlights\nRound 4: 3 highlights, "
        "and a Headline\nRound 5: 3 highlights, and the Chaos Cup card" in sheet
    )


def test_the_rounds_of_a_regular_game(league):
    rounds = [line for line in kick_off(league).data["sheet"] if line.startswith("Round")]
    assert [("5 highlights" in line, "first 3" in line, "Headline" in line) for line in rounds] == [
        (odd, odd, not odd) for odd in (True, False, True, False, True)
    ]


@pytest.mark.parametrize(
    ("faces", "script", "says", "times"),
    [
        ("burst blank", {"roll_off": ["blank", "x", "burst", "blank"]}, "Has: Reroll 1", 1),
        ("burst burst", {"roll_off": ["burst", "burst"]}, "one more card", 2),
        ("x burst", {"roll_off": ["blank", "burst"]}, "Perfect Defense: see one", 1),
        ("blank blank", {"weather": "burst"}, "Blizzard: each Sprint", 1),
        ("blank blank", {"weather": "blank"}, "Pouring Rain: each Pass", 1),
        ("blank blank", {"weather": "x"}, "Sweltering Heat: each Tackle", 1),
        ("blank x", {}, "without the Corrupt Ref", 1),
        (
            "x x",
            {
                "roll_off": ["burst", "burst", "burst", "blank"],
                "invasion_victim": 3,
                "injury": "burst x",
            },
            "Hurt: #3 Lineman 3 (Concussion)",
            1,
        ),
    ],
)
def test_the_kickoff_table(league, faces, script, says, times):
    with league.scripted(True, kickoff=faces, **script):
        assert "\n".join(league.start("A", "B").data["sheet"]).count(says) == times


def casualty(league, number=9, **script):
    with league.scripted(True, **script):
        return league.auto(RecordCasualty("A", number)).text


@pytest.mark.parametrize(
    ("faces", "misses", "skills", "power"),
    [
        ("burst blank", 0, 2, 3),
        ("burst burst", 0, 2, 3),
        ("burst x", 1, 2, 3),
        ("blank blank", 1, 1, 3),
        ("blank x", 1, 2, 2),
    ],
)
def test_the_injury_table(league, faces, misses, skills, power):
    kick_off(league)
    casualty(league, injury_check="burst")
    casualty(league, injury_check="x", injury=faces)
    with refused("not_in_deck"):
        league.auto(RecordCasualty("A", 9))
    league.finish(side("A"), side("B"))
    player = league.team("A").player(9)
    assert (player.misses, len(player.skills), player.stats["star_power"]) == (
        misses,
        skills,
        power,
    )


def test_death_and_floors(league):
    adjust(league, "A", "star_power=0", player=1)
    adjust(league, "A", "skills=", player=2)
    league.finish(
        side(
            "A",
            0,
            {
                1: {"injury": "Broken Neck"},
                2: {"injury": "Fractured Skull"},
                12: {"injury": "Dead!"},
            },
        ),
        side("B"),
    )
    team = league.team("A")
    assert (team.player(1).stats["star_power"], team.player(2).skills) == (0, [])
    assert "Ogre" not in [player.position for player in team.players]


@pytest.mark.parametrize(("face", "after"), [("burst", [0]), ("blank", [1]), ("x", [])])
def test_the_dok_works_once(league, face, after):
    adjust(league, "A", "dok=1", "treasury=0")
    kick_off(league)
    casualty(league, injury_check="x", injury="x x", dok=face)
    casualty(league, 10, injury_check="x", injury="x x")
    league.finish(side("A"), side("B"))
    assert [
        player.misses for player in league.team("A").players if player.number in (9, 10)
    ] == after


def test_a_reroll_works_once_and_a_substitute_comes_on(league):
    league.auto(Hire("A", "Lineman"))
    adjust(league, "A", "rerolls=1")
    kick_off(league)
    assert "Put #13 Lineman 13 in the discard pile" in casualty(
        league, injury_check="x", injury=["x x", "burst burst"]
    )
    assert "Dead" in casualty(league, 13, injury_check="x", injury="x x")


def test_a_deck_under_six_must_forfeit(league):
    kick_off(league)
    stories = [
        casualty(league, number, injury_check="x", injury="burst burst") for number in range(1, 8)
    ]
    assert ["must forfeit" in story for story in stories] == [False] * 6 + [True]
    assert league.finish(side("A", 30, rounds_played=3), side("B", 5)).data["winner"] == "B"


def test_42_fans_on_50_dollars(league):
    adjust(league, "A", "treasury=50")
    league.finish(side("A", 42), side("B"))
    assert cash(league) == [134, 60]


@pytest.mark.parametrize(
    ("rounds", "earned", "improves"), [(0, [50, 150], 0), (1, [74, 140], 1), (4, [74, 140], 1)]
)
def test_a_forfeit_during_the_game(league, rounds, earned, improves):
    league.finish(
        side("A", 12, conceded=True, rounds_played=rounds, team_upgrades=1),
        side("B", 20, team_upgrades=1),
    )
    assert [money - 60 for money in cash(league)] == earned
    assert (sum(mvps(league)), sum(mvps(league, "B"))) == (0, improves)


def test_forfeits_with_no_game(league):
    league.auto(ForfeitMatch("A", "B"))
    assert cash(league) == [110, 210]
    league.auto(ForfeitMatch("A", "B", both=True))
    assert cash(league) == [160, 260]
    assert [(row.team, row.won, row.lost) for row in league.standings()] == [
        ("B", 1, 1),
        ("A", 0, 2),
    ]


def test_both_managers_forfeit_during_the_game(league):
    league.finish(*(side(name, 9, conceded=True, rounds_played=2) for name in "AB"))
    assert cash(league) == [110, 110] and [row.lost for row in league.standings()] == [1, 1]


@pytest.mark.parametrize(("stars", "winner"), [(2, "B"), (1, None)])
def test_level_on_fans(league, stars, winner):
    assert (
        league.finish(side("A", 30, team_upgrades=1), side("B", 30, stars=stars)).data["winner"]
        == winner
    )


def test_real_dice_are_typed_as_faces(nowhere):
    nowhere.text("init", ".", "--rules", "team_manager_cards")
    for name in "AB":
        nowhere.text("team", "new", name, "--list", "Orcs", "--auto")
    asked = nowhere.json("match", "start", "A", "B", "--dice", "table", code=3)
    assert (asked["question"]["kind"], asked["question"]["options"]) == (
        "roll",
        ["burst", "blank", "x"],
    )
    assert nowhere.codes("answer", asked["id"], "3", "4") == ["bad_answer"]
    assert "Get the Ref" in nowhere.text("answer", asked["id"], "X", "Blank")


def hurt(league, number, injury, team="A"):
    return league.auto(RecordCasualty(team, number, extra={"injury": injury})).text


@pytest.mark.parametrize(
    ("induced", "won", "winner"), [(0, 1, "B"), (4, 0, "A"), (2, 1, "A"), (0, 2, "A")]
)
def test_stars_count_toward_the_six(league, induced, won, winner):
    adjust(league, "B", "treasury=+300")
    kick_off(league)
    if induced:
        league.auto(Induce("A", "star", induced))
    stories = [hurt(league, number, "Groin Strain") for number in range(1, 9)]
    assert ("must forfeit" in stories[-1]) == (induced < 4)
    assert league.finish(side("A", 40, stars=won), side("B", 10)).data["winner"] == winner


def test_injuries_stand_when_a_game_is_cancelled(league):
    kick_off(league)
    for number, injury in ((1, "Dead"), (9, "Broken Neck"), (10, "Fractured Skull")):
        hurt(league, number, injury)
    assert shown(league, "A")["players"][0]["notes"] == ["OUT: Dead, in match 1"]
    assert "must hire before their next game" in league.auto(CancelMatch(1)).text
    team = league.team("A")
    assert (len(team.players), team.player(9).stats["star_power"]) == (11, 2)
    assert (team.player(10).misses, len(team.player(10).skills)) == (1, 1)


def test_a_pitch_invasion_kills_once_however_often_the_game_is_restarted(league):
    with league.scripted(kickoff="x x", roll_off=["blank", "burst"], injury="x x"):
        league.start("A", "B")
    league.auto(CancelMatch(1))
    assert len(league.team("A").players) == 11
    league.auto(Hire("A", "Lineman"))
    with league.scripted(True, kickoff="x x", roll_off=["blank", "burst"]):
        assert "took their injury before" in league.start("A", "B").text


@pytest.mark.parametrize(
    ("position", "answer", "left"),
    [
        ("Runner", "Pass", "Sprint"),
        ("Witch Elf", "Cheat", "Tackle"),
        ("Witch Elf", "Tackle (leaving Cheat/Tackle)", "Cheat/Tackle"),
        ("Witch Elf", "Tackle (leaving Tackle+Cheat)", "Tackle+Cheat"),
    ],
)
def test_a_fractured_skull_takes_one_icon_of_a_choice(league, position, answer, left):
    league.add_team("E", "Dark Elves")
    player = next(one for one in league.team("E").players if one.position == position)
    with league.scripted(lost_skill=answer):
        league.finish(side("E", 0, {player.number: {"injury": "Fractured Skull"}}), side("B"))
    assert league.team("E").player(player.number).skills == [left, *player.skills[1:]]


def test_a_spent_reroll_is_told(league):
    adjust(league, "A", "rerolls=2")
    kick_off(league)
    story = casualty(league, injury_check="x", injury=["x x", "burst burst"])
    assert "A use a Reroll, and have 1 left" in story


def test_a_double_concession_is_no_draw(league):
    story = league.finish(*(side(name, conceded=True) for name in "AB")).text
    assert "a loss for each" in story and "draw" not in story


def test_earnings_give_a_total_only_when_there_is_a_sum(league):
    lines = league.finish(side("A", 40), side("B", 1, conceded=True)).text
    assert "$50 for forfeiting, +$2 for 1 fan = $52" in lines
    lines = league.finish(side("A", 40), side("B")).text
    assert "Earnings of A: $80 for 40 fans\n" in lines


@pytest.mark.parametrize(("score", "warned"), [(0, True), (1, False)])
def test_an_untouched_form_is_pointed_out(nowhere, score, warned):
    nowhere.text("init", ".", "--rules", "team_manager_cards")
    for name in "AB":
        nowhere.text("team", "new", name, "--list", "Orcs", "--auto")
    form = nowhere.data("match", "start", "A", "B", "--auto")["report"]
    text = (nowhere.folder / form).read_text("utf-8")
    nowhere.write(form, text.replace("score = 0", f"score = {score}", 1))
    assert ("Nothing in the form" in nowhere.text("match", "finish", form, "--auto")) == warned
