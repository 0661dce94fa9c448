from random import Random

from commish import FinishMatch, Refused, fixtures
from commish.autoplay.season import imagine_report
from commish.testing import side
from jaded_support import event, jaded, make_star, spent
from support import refused, shown, third_edition

HOUSE = "house_rules_2001"


def objections(do, *sides, **fields):
    """What is said against a command, which is nothing if it goes through."""
    try:
        do(*sides, **fields)
    except Refused as refusal:
        return [reason.code for reason in refusal.reasons]
    return []


def fans(league):
    return [league.team(name).has("fan_factor") for name in "AB"]


def awards(league, team):
    return {one.number: n for one in league.team(team).players if (n := one.career.get("mvps"))}


def imagined_scores(league):
    league.start("A", "B")
    with league.view() as view:
        reports = [imagine_report(view, 1, Random(seed)) for seed in range(50)]
    return [[part.score for part in report.teams] for report in reports]


def test_edition(example):
    told = third_edition(example).finish(side("A", 1, fan_factor_change=1), side("B")).text
    assert "following of A rises to 6" in told


def test_injuries(example):
    league = third_edition(example)
    assert not objections(league.finish, side("A", 0, {1: {"injury": "Torn Hamstring"}}), side("B"))
    player = league.team("A").player(1)
    assert (player.injuries, player.misses, player.stats["ma"]) == (["Torn Hamstring"], 1, 6 - 1)
    assert shown(league, "A")["players"][0]["notes"] == ["Torn Hamstring (niggle)"]


def test_shorthand(example):
    league = third_edition(example)
    league.start("A", "B")
    with league.scripted(in_a_line=["7 try, 3 tries x2", "none"]):
        league.auto(FinishMatch(score="3-0", in_a_line=True))
    assert [league.team("A").player(n).career.get("touchdowns") for n in (7, 3)] == [1, 2]


def test_roll_injury(example):
    league, hurt = third_edition(example), side("A", 0, {1: {"injury": "roll"}})
    with league.scripted() as asked:
        told = league.finish(hurt, side("B"), friendly=True).text
    assert "casualty" not in [question.label for question in asked]
    assert "is only badly hurt" in told
    with league.scripted(casualty=6):
        assert "is dead" in league.finish(hurt, side("B")).text


def test_regeneration_roll(example):
    league = third_edition(example)
    for number in (1, 2):
        league.adjust("A", "skills=+Regenerate", player=number)
    league.adjust("A", "injuries=+Smashed Knee", player=1)
    killed = {"injury": "dead", "regenerate": "roll"}
    with league.scripted(regenerate=[4, 4]):
        league.finish(side("A", 0, {1: killed, 2: killed}), side("B"))
    assert [one.number for one in league.team("A").players] == list(range(2, 12))


def test_characteristic_limits(example):
    league = third_edition(example)
    for injury in ("Fractured Skull", "Serious Concussion", "Smashed Hip", "Smashed Ankle"):
        league.adjust("A", f"injuries=+{injury}", player=1)
    stats = league.team("A").player(1).stats
    assert (stats["av"], stats["ma"]) == (7, 6 - 2)  # from 8 and 6


def test_save_staff(example):
    league = third_edition(example)
    league.command("team buy", team="B", item="cheerleaders", count=2)
    league.start("A", "B")
    for card, leap, left in (("Sorry!", 4, 2), ("Sorry Sir!", 3, 1)):
        with league.scripted(leap_clear=leap, card_roll=6):  # which kills
            league.command("match card", team="A", card=card)
        assert league.team("B").has("cheerleaders") == left


def test_treats_off_pitch(example):
    league = jaded(example)
    league.command("team buy", team="A", item="apothecary")
    # A smashed collar bone, and then the apothecary's roll: badly hurt, which is a cure.
    rolls = {"event_target": 7, "casualty": [58, 11]}
    event(league, "Injury in Training", **rolls, use_apothecary="yes")
    assert not any(player.injuries or player.misses for player in league.team("A").players)


def test_concedes_free(example):
    league = third_edition(example)
    for penalised in (0, 1):
        league.finish(side("A", 1), side("B", conceded=True))
        assert [(row.lost, row.conceded) for row in league.standings()] == [(0, 0), (1, penalised)]
        league.command("season next")


def test_forfeit_penalised(example):
    league = third_edition(HOUSE, example)
    league.command("match forfeit", team="B", opponent="A")
    assert league.team("B").treasury == 300_000 - 30_000
    assert league.team("A").treasury >= 300_000


def test_finds_own_club(example):
    league = third_edition(HOUSE, example)
    league.adjust("A", "experience=1", player=2)
    told = [league.command("market release", team="A", number=number).text for number in (1, 2)]
    assert ["He is free agent" in one for one in told] == [False, True]


def test_free_agent_signed(example):
    league = jaded(example)
    make_star(league, "A", 1)
    with league.scripted(free_agent=1):
        league.command("team fire", team="A", number=1)
    league.command("agents bid", lot=1, team="B", amount="150k")
    league.command("agents close", who="1")
    assert (spent(league, "A"), spent(league, "B")) == (-15_000, 150_000)


def test_injured(example):
    league = third_edition(example)
    dead, hurt = {1: {"injury": "dead"}}, {1: {"injury": "Broken Neck"}}
    league.finish(side("A", 0, dead, winnings=0), side("B", 0, hurt, winnings=0))
    assert [league.team(name).treasury for name in "AB"] == [300_000 + 50_000 // 2, 300_000]


def test_plays_for_anyone(example):
    league = third_edition("mixed_race", example, teams="")
    league.add_team("C", "Orc", {"Lineman": 11}, buy={"fan_factor": 5})
    hire = {"team": "C", "position": "Halfling", "from_list": "Halfling"}
    assert not objections(league.command, "team hire", **hire)
    assert league.team("C").player(12).position == "Halfling"
    with refused("not_an_ally"):
        league.command("team hire", team="C", position="Lineman", from_list="Wood Elf")


def test_rerolls(example):
    league = third_edition(example)
    league.adjust("A", "assistant_coaches=3")
    league.adjust("B", "assistant_coaches=2")
    under_a, _, under_b = league.start("A", "B").text.partition("B (Human, Coach of B)")
    assert "Re-rolls each half: 2 owned, +1 well drilled (rerolls) = 3" in under_a
    assert "well drilled" not in under_b


def test_mvps(example):
    league = third_edition(example, teams="ABC")
    league.finish(side("A", 3), side("B"))
    league.finish(side("A", 3), side("C", 1))
    assert [sum(awards(league, name).values()) for name in "ABC"] == [1 + 1, 2, 1]


def test_may_be_mvp(example):
    league = third_edition(example)
    league.adjust("A", "experience=16", player=1)
    league.adjust("A", "experience=15", player=2)
    with refused("bad_mvp"):
        league.finish(side("A", mvp=1), side("B"))
    league.finish(side("A", mvp=2), side("B"))
    assert awards(league, "A") == {2: 1}


def test_why_not_mvp(example):
    league = third_edition(example)
    league.adjust("A", "skills=+Dirty Player", player=1)
    with refused("bad_mvp") as refusal:
        league.finish(side("A", mvp=1), side("B"))
    assert "cannot be MVP of this match: the judges have seen him foul." in str(refusal.value)


def test_choose_mvp(example):
    league = third_edition(example)
    for _ in range(3):
        league.finish(side("A", 1, {7: {"touchdowns": 1}}), side("B"))
    assert awards(league, "A") == {7: 3}
    assert sum(awards(league, "B").values()) == 3


def test_earns_experience(example):
    league = third_edition(example)
    league.adjust("A", "injuries=Smashed Knee,Damaged Back", player=1)
    league.adjust("A", "injuries=Smashed Knee", player=2)
    scorers = {1: {"touchdowns": 1}, 2: {"touchdowns": 1}}
    league.finish(side("A", 2, scorers, mvp=11), side("B"))
    assert [league.team("A").player(number).experience for number in (1, 2)] == [0, 3]


def test_concession_terms(example):
    league = third_edition(example)
    league.finish(side("A", conceded=True), side("B", 1, fan_factor_change=0))
    assert fans(league) == [5 - 1, 5]
    league.command("season playoffs")
    league.finish(side("A", 1), side("B", conceded=True))
    assert fans(league)[1] == 5 - 3


def test_divert_winnings(example):
    league = third_edition(example, teams="ABC")
    league.finish(side("A", 1, winnings=50_000), side("B", winnings=30_000))
    league.finish(side("A", 1, winnings=0), side("C", winnings=0))
    gained = [league.team(name).treasury - 300_000 for name in "ABC"]
    assert gained == [50_000 + 10_000, 30_000 - 10_000, 0]


def test_fan_factor_modifier(example):
    league = third_edition(example)
    three, two = {1: {"completions": 2}, 2: {"completions": 1}}, {1: {"completions": 2}}
    with league.scripted(fan_factor=[5, 5]):  # it takes 6 to rise
        league.finish(side("A", 0, three), side("B", 0, two))
    assert fans(league) == [6, 5]


def test_trophy_names(example):
    league = third_edition(example)
    assert not objections(league.adjust, "A", "trophies=+Fair Play")
    assert "Holds the Fair Play trophy." in shown(league, "A")["notes"]


def test_match_model(example):
    assert any(home == away for home, away in imagined_scores(third_edition()))
    assert all(home != away for home, away in imagined_scores(third_edition(example)))


def test_strength(example):
    # The model takes a re-roll for 50,000, so with the same luck two more must do as well.
    stronger, at_home = third_edition(), third_edition(example)
    at_home.command("schedule")
    with at_home.view() as view:
        stronger.adjust(view.league.names[fixtures(view)[0].teams[0]], "rerolls=+2")
    assert imagined_scores(at_home) == imagined_scores(stronger)
