"""This edition with the overlays, with corrections, and played by stand-ins."""

from datetime import datetime
from random import Random

import pytest

from bb2025_support import DEAD, adopt, bb2025, fans, led_by, numbers, paid, play, player
from commish import Hire
from commish.autoplay.season import Autoplay
from commish.testing import broken_invariants, check_conformance
from commish.testing.mischief.search import search
from support import OVERLAYS, refused

HOUSE, MIXED = "house_rules_2001", "mixed_race"


def test_conformance_with_both_overlays_and_a_redraft():
    check_conformance("bb2025", MIXED, HOUSE, config={"bb2025": {"redraft": True}}, mischief=0)


@pytest.mark.parametrize(("seed", "overlays"), list(enumerate(OVERLAYS)))
def test_the_mischievous_coaches(seed, overlays):
    tried = search(bb2025(*overlays, teams="").rules, [seed])
    assert sum(times for (_, made), times in tried.items() if made) > 5


def test_a_correction_to_a_played_season_stands_and_reproduces(empty):
    coaches = Autoplay(empty, Random(1), datetime(2001, 1, 1))
    coaches.found_teams(4)
    coaches.play_season()
    report = empty.report(1)
    report.teams[0].extra["stalled"] = True
    before = paid(empty, report.teams[0].id, "winnings")
    empty.amend(match=1, report=report, auto=True, keep_all=True)
    assert paid(empty, report.teams[0].id, "winnings") == before - 10_000
    assert empty.amend(match=1, auto=True).data["changes"] == broken_invariants(empty) == []


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize("reported", [False, True])
def test_a_journeyman_who_was_signed_stays_the_man_he_was(league, started, reported):
    play(league, {5: DEAD, 6: DEAD}, a={"winnings": 0})
    if started:
        league.start("A", "B")
    with league.scripted(**({} if reported else {"sign": ["no", "yes"]})):
        orders = {"sign": [6]} if reported else {}
        play(league, {6: {"touchdowns": 1}}, a={"winnings": "50k"} | orders)
    play(league, {6: {"touchdowns": 1}})
    signed, report = league.team("A").player(6).id, league.report(1)
    report.teams[0].line(5).extra = {}
    league.amend(match=1, report=report, auto=True, keep_all=True)
    assert league.team("A").player(signed).experience == 6
    assert league.amend(match=1, auto=True).data["changes"] == broken_invariants(league) == []


def test_spps_that_a_correction_takes_back_are_owed(league):
    play(league, {1: {"touchdowns": 2}}, score=(2, 0))
    league.command("team advance", team="A", number=1, skill="Block")
    report = league.report(1)
    report.teams[0].line(1).extra = {"touchdowns": 1}
    league.amend(match=1, report=report, auto=True, keep_all=True)
    play(league, {1: {"touchdowns": 1, "completions": 1}})
    assert (player(league, 1)["skills"], player(league, 1)["unspent"]) == (["Block"], 1)


def test_the_least_price_counts_every_spp_that_he_earned():
    league = bb2025(HOUSE, teams="")
    adopt(league, "A", players=led_by(count=11, skills=["Block"], experience=10, captain=False))
    adopt(league, "B", treasury="100k")
    assert league.command("market sell", team="A", number=1, to="B").data["price"] == 70_000
    with refused("too_few_fit"):
        league.command("market release", team="A", number=2)


def test_the_house_rules_on_giving_up_cost_one_dedicated_fan():
    league = bb2025(HOUSE, teams="AC")
    adopt(league, "B", players=led_by(skills=["Block", "Fend", "Kick"]), dedicated_fans=5)
    with league.scripted(desertion=[]):
        play(league, a={"fan_factor": 2}, b={"conceded": True, "fan_factor": 6})
    league.command("match forfeit", team="B", opponent="C")
    assert (fans(league, "B"), league.standings()[-1].lost) == (3, 4)
    assert paid(league, "A", "winnings") == 40_000 + 20_000 + 10_000
    assert sum(one.career.get("mvps", 0) for one in league.team("A").players) == 1


def test_the_house_rules_say_what_is_off_and_keep_the_rest():
    league = bb2025(HOUSE, teams="B")
    adopt(league, "A", "Tomb Kings", led_by("Tomb Guardian", "Skeleton Lineman", unspent=14))
    notes = " ".join(league.command("rules check").data["notes"])
    assert (
        "third edition: apothecary, skills, cards and rulings" in notes
        and '"treat_niggles"' in notes
    )
    assert {one["plugin"] for one in league.command("rules lookup", words=["Frenzy"]).data} == {
        "bb2025"
    }
    with league.scripted(characteristic_roll=1):
        league.command("team advance", team="A", number=1, characteristic=True)
    assert player(league, 1)["stats"]["av"] == 11
    league.start("A", "B")
    league.command("match half", team="A")
    with refused("no_overtime") as caught:
        league.command("match half", team="A")
    assert caught.value.reasons[0].plugin == HOUSE
    with league.scripted(regenerate=3, casualty=[]):
        play(league, {2: {"injury": "roll"}})


def test_a_crowd_casualty_earns_once_under_the_house_rule_and_the_prayer():
    league = bb2025(HOUSE, teams="A")
    adopt(league, "B", rerolls=1)
    play(
        league,
        {1: {"crowd_casualties": 1}},
        a={"inducements": ["Prayers"], "prayers": ["Fan Interaction"]},
    )
    assert player(league, 1)["experience"] == 2
    assert league.standings()[0].tallies_for["casualties"] == 1


def test_a_list_has_the_allies_of_its_ancestor_and_pays_in_dedicated_fans():
    league = bb2025(MIXED, teams="")
    adopt(league, "A", "Black Orc", {"Goblin Bruiser": 11}, dedicated_fans=3, treasury="900k")
    adopt(league, "B", "Gnome", {"Gnome Lineman": 11}, dedicated_fans=3, treasury="900k")
    league.auto(Hire("A", "Khorngor"))
    league.auto(Hire("A", "Ogre", "Human"))
    assert [player(league, n)["notes"] for n in (12, 13)] == [["Chaos ally"], ["Ogre ally"]]
    assert fans(league) == 2
    for team, position, on, code in (
        ("A", "Khorngor", "Khorne", "position_limit"),
        ("A", "Bodyguard", "Imperial Nobility", "not_an_ally"),
        ("A", "Mummy", "Shambling Undead", "not_an_ally"),
        ("B", "Human Lineman", "Human", "not_an_ally"),
    ):
        with refused(code):
            league.auto(Hire(team, position, on))


def test_stars_and_mercenaries_are_no_allies():
    league = bb2025(MIXED, teams="A")
    adopt(league, "B", rerolls=8)
    with refused("star_unavailable"):
        league.start("A", "B", induce=["A=Fungus the Loon"])
    with league.scripted(ally=[], inducement=["Grak", "Mercenary Human Lineman", "none"]):
        league.start("A", "B")
    assert len(numbers(league)) == 14 and broken_invariants(league) == []


def test_the_reference_is_this_editions(league):
    def lookup(topic):
        [found] = [
            one
            for one in league.command("rules lookup", words=[topic]).data
            if one["topic"] == topic
        ]
        return found["text"]

    assert "D3 Dedicated Fans" in lookup("Conceding") and "AG 6+ to 1+" in lookup("Characteristics")
    assert "300,000" in lookup("Griff Oberwald") and "Elite" in lookup("Guard")
    assert league.command("rules odds", action="dodge", ag=2, tackle_zones=1).data["target"] == 3
    assert league.command("rules odds", action="pass", ag=2, distance="long").data["target"] == 4


def test_the_site_and_the_printed_sheets(nowhere):
    nowhere.text("init", ".", "--rules", "bb2025")
    for name in ("Orc", "Gnome"):
        nowhere.text("team", "new", name, "--list", name, "--coach", name, "--auto")
    nowhere.text("match", "start", "Orc", "Gnome", "--auto")
    nowhere.text("publish", "site")
    pages = {
        page.name: page.read_text("utf-8") for page in (nowhere.folder / "site").glob("*.html")
    }
    assert all(
        word in pages["sheet-1.html"] for word in ("Stalled", "Landings", "Current Team Value")
    )
    rosters = [text for name, text in pages.items() if name.startswith("roster-")]
    assert len(rosters) == 2 and all(
        ">3+<" in text and "Dedicated Fans" in text for text in rosters
    )
    assert any("Griff Oberwald" in text for text in pages.values())


def test_the_modifiers_behind_the_odds(league):
    def modifier(action, **more):
        return league.command("rules odds", action=action, **more).data["modifier"]

    ranges = [modifier("pass", distance=one) for one in ("quick", "short", "long", "bomb")]
    assert ranges == [0, -1, -2, -3]
    for action, figures in {"catch": [0, -1], "land": [0, -1], "intercept": [-3, -2]}.items():
        assert [modifier(action, scattered=one) for one in (False, True)] == figures
    wet = [modifier(one, weather="Rain") for one in ("pick up", "catch", "intercept", "dodge")]
    assert (wet, modifier("pass", distance="quick", weather="Sunny")) == ([-1, -1, -4, 0], -1)
    with refused("too_far"):
        modifier("pass", distance="long", weather="Blizzard")
