"""The house rules in examples/, each against the rule as its league wrote it."""

import ast
import tomllib
from collections import Counter
from datetime import datetime
from itertools import combinations

import pytest

from commish import DrawSchedule, FinishMatch, NewTeam, StartMatch
from commish.testing import check_conformance, refused, side
from commish_web.site import page
from competition_support import champion, club, drawn, new, win
from jaded_support import event, jaded, make_star
from support import HUMANS, ROOT, report, shown, sized

EXAMPLES = ROOT / "examples"
BASES = ["third_edition", "jaded_pbbl"]


@pytest.fixture
def under(new_league):
    def make(example, base="third_edition", **config):
        if base == "jaded_pbbl":
            config[base] = {"starting_rookies": 0}
        league = new_league(base, str(EXAMPLES / f"{example}.py"), teams="", **config)
        for name in "ABC":
            league.add_team(name, "Human", **HUMANS)
        return league

    return make


def paid(league, team):
    with league.view() as view:
        ledger = view.league.ledger(view.league.team(team))
    return [line.amount for line in ledger if line.why.startswith("winnings")]


@pytest.mark.parametrize("base", BASES)
def test_performance_pay_counts_whole_twos_and_threes(under, base):
    feats = {1: {"casualties": 3, "completions": 2}, 2: {"casualties": 2, "completions": 1}}
    short = {1: {"casualties": 1, "completions": 2}}
    text = under("performance_pay", base).finish(side("A", 0, feats), side("B", 0, short)).text
    ours, theirs = (line for line in text.splitlines() if line.startswith("Winnings"))
    assert "+20,000 casualties" in ours and "+10,000 completions" in ours
    assert "performance_pay" not in theirs


@pytest.mark.parametrize("base", BASES)
def test_only_a_first_meeting_pays(under, base):
    league = under("first_meeting", base)
    texts = [league.finish(side("A"), side(other)).text for other in "BBC"]
    assert [text.count("+10,000 first meeting") for text in texts] == [2, 0, 2]


def test_the_opposing_coach_chooses_the_mvp(under):
    league = under("opponents_mvp")
    with league.scripted(mvp=[4, 9]) as asked:
        league.finish(side("A"), side("B"))
    assert [q.coach for q in asked if q.label == "mvp"] == ["Coach of B", "Coach of A"]
    assert league.team("A").player(4).experience == league.team("B").player(9).experience == 5


def test_three_games_are_warm_ups_and_the_fourth_is_not(under):
    league, killed = under("warm_ups"), {1: {"injury": "dead"}, 2: {"injury": "Smashed Knee"}}
    for roll in (1, 2, 3):
        with league.scripted(warm_up_winnings=[roll, 1], mvp=[roll + 2, roll]):
            league.finish(side("A", 1, killed), side("B"))
    team = league.team("A")
    assert paid(league, "A") == [10_000, 20_000, 30_000]
    assert [p.experience for p in team.players[:6]] == [0, 0, 5, 5, 5, 0]
    assert not any(p.injuries or p.misses for p in team.players) and len(team.players) == 11

    with league.scripted(warm_up_winnings=2):
        league.finish(side("A", 1, killed), side("C", 0, killed))
    assert (len(league.team("A").players), len(league.team("C").players)) == (10, 11)


@pytest.mark.parametrize(("roll", "forced"), [((2, 3), True), ((2, 2), False), ((4, 6), False)])
def test_a_first_skill_is_dirty_player_on_a_plain_roll(under, roll, forced):
    league = under("dirty_start")
    league.adjust("A", "experience=6", player=1)
    with league.scripted(star_player_roll=roll):
        league.command("team improve", team="A")
    assert (league.team("A").player(1).skills == ["Dirty Player"]) == forced


def test_a_second_skill_is_free_of_the_dirty_start(under):
    league = under("dirty_start")
    league.adjust("A", "experience=11", player=1)
    with league.scripted(star_player_roll=[(2, 3), (2, 3)], skill="Tackle"):
        league.command("team improve", team="A")
    assert league.team("A").player(1).skills == ["Dirty Player", "Tackle"]


def test_stars_stop_at_the_cap(under):
    league = under("star_cap", star_cap={"stars": "300k"})
    league.adjust("A", "treasury=1000k")
    for star in ("Griff Oberwald", "The Mighty Zug"):  # 180k and 120k
        league.command("team hire", team="A", position=star)
    with refused("star_cap"):
        league.command("team hire", team="A", position="Morg'th N'hthrog")


def test_a_third_big_guy_is_refused(under):
    ogre = {"name": "Ogre", "limit": 4, "cost": "50k", "ma": 5, "st": 5, "ag": 2, "av": 9}
    humans = {"name": "Human", "positions": [ogre | {"tags": ["big guy"]}]}
    league = under("star_cap", tables={"team_lists": {"change": [humans]}})
    for _ in range(2):
        league.command("team hire", team="A", position="Ogre")
    with refused("big_guy_cap"):
        league.command("team hire", team="A", position="Ogre")


@pytest.mark.parametrize("base", BASES)
def test_a_painted_team_has_a_reroll_outside_its_value(under, base):
    league = under("painted", base)
    league.command("team painted", team="A")
    assert shown(league, "A")["value"] == shown(league, "B")["value"]
    sheet = league.start("A", "B").text
    assert sheet.count("+1 painted") == 1 and "2 owned, +1 painted (painted) = 3" in sheet


def test_the_weighted_table(under):
    league = under("weighted_table")
    league.finish(side("A", 3), side("B", 1))
    league.finish(side("B", 1), side("C", 1))
    assert [(row.team, row.points) for row in league.standings()] == [
        ("A", 1_770 / 3),
        ("B", 1_480 / 4),
        ("C", 1_000 / 3),
    ]


def test_a_bounty_from_the_command_line(nowhere):
    nowhere.text("init", ".", "--rules", f"third_edition,{EXAMPLES / 'bounty.py'}")
    nowhere.add_teams("A", "B", "C")
    assert "Nobody is wanted" in nowhere.text("bounty", "list")
    nowhere.text("bounty", "post", "A", "7", "20k", "--by", "C")
    assert nowhere.data("bounty", "list") == [
        {"team": "A", "player": "Lineman 7", "bounty": 20_000}
    ]
    before = {name: nowhere.data("team", "show", name)["treasury"] for name in "ABC"}
    assert before["C"] == before["A"] - 20_000

    teams = [side("A", 0, {7: {"injury": "dead"}}), side("B", winnings=0)]
    nowhere.text("match", "finish", nowhere.write("r.toml", {"teams": teams}), "--auto")
    assert nowhere.data("team", "show", "B")["treasury"] == before["B"] + 20_000
    assert nowhere.data("bounty", "list") == []


@pytest.mark.parametrize("base", BASES)
def test_a_team_list_as_data_alone(new_league, base):
    config = tomllib.loads((EXAMPLES / "marsh_folk.toml").read_text())
    league = new_league(base, teams="", **config)
    league.auto(NewTeam("Bog", "marsh folk", "Ann"))
    hopper = next(p for p in league.team("Bog").players if p.position == "Hopper")
    assert (hopper.cost, hopper.stats["ag"], hopper.skills) == (80_000, 4, ["Leap"])


def test_a_new_quirk_and_event_for_jaded():
    league = jaded(str(EXAMPLES / "showman.py"))
    make_star(league, "A", 1, "Showman")
    before = league.team("A").treasury
    event(league, "Exhibition")
    assert league.team("A").treasury == before + 10_000
    assert "Go For It before he scores" in league.start("A", "B").text


@pytest.mark.parametrize("base", BASES)
def test_all_of_them_conform_together(base):
    only_for = {"showman": "jaded_pbbl", "ticket_tout": "bb2025"}
    files = [p for p in sorted(EXAMPLES.glob("*.py")) if only_for.get(p.stem, base) == base]
    check_conformance(base, *map(str, files), mischief=sized(2, 5))


def test_they_use_only_the_public_api():
    for file in EXAMPLES.glob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module not in (
                "attrs",
                "typing",
                "collections.abc",
            ):
                assert "." not in node.module
                assert {name.name for name in node.names} <= set(__import__(node.module).__all__)


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize("teams", ["ABCDEF", "ABCDEFG", "GFEDCBA", "CABDE"])
def test_rivals_meet_in_the_last_round(teams, legs):
    league = club(teams, str(EXAMPLES / "rivals.py"), rivals={"pairs": [["A", "C"], ["B", "D"]]})
    last = league.auto(DrawSchedule(legs)).data["rounds"]
    games = [(round, "".join(sorted(pair))) for round, pair in drawn(league) if len(pair) == 2]
    assert {(last, "AC"), (last, "BD")} <= set(games)
    everyone = map("".join, combinations(sorted(teams), 2))
    assert Counter(pair for _, pair in games) == dict.fromkeys(everyone, legs)


def test_the_king_holds_the_hill_until_he_is_beaten():
    league = club("ABCD", str(EXAMPLES / "king_of_the_hill.py"))
    new(league, "king_of_the_hill", rounds=4)
    with refused("needs_winner"):
        league.finish(side("A"), side("B"), competition="Cup")
    for pair in ("AB", "CA", "CD"):
        win(league, pair, competition="Cup")
        league.command("competition next", name="Cup")
    win(league, "BC", competition="Cup")
    assert [pair for _, pair in drawn(league, "Cup")] == ["AB", "AC", "CD", "CB"]
    assert champion(league, "Cup") == "B"


@pytest.mark.parametrize("example", ["rivals", "king_of_the_hill"])
def test_it_takes_under_fifty_lines(example):
    assert len((EXAMPLES / f"{example}.py").read_text().splitlines()) < 50


def test_a_sponsors_offer_holds_up_only_its_own_team(under):
    league = under("sponsors")
    with league.scripted(sponsor=4, offer=2):
        [offer] = league.do(FinishMatch(report(side("A", 1), side("B")))).waiting
        assert offer.teams == [league.team("A").id]
        assert league.standings()[0].won == 1
    league.answer(offer.id, "yes")
    assert "+20,000 sponsor" in league.finish(side("A"), side("C")).text
    assert "The sponsor of A walks out." in league.finish(side("A"), side("B", 1)).text
    assert "+20,000 sponsor" not in league.finish(side("A"), side("C")).text


@pytest.mark.parametrize("base", [*BASES, "bb2025"])
def test_the_worst_team_drafts_first_and_a_correction_leaves_the_draft_alone(new_league, base):
    league = new_league(base, str(EXAMPLES / "rookie_draft.py"))
    league.finish(side("A", 1), side("B"))
    before = {name: {one.id for one in league.team(name).players} for name in "AB"}
    league.command("season next")

    def drafted():
        picks = [one.teams[0] for one in league.log() if one.action == "draft pick" and one.stands]
        new = [p for n in "AB" for p in league.team(n).players if p.id not in before[n]]
        return picks, [(one.id, one.skills) for one in new]

    picks, rookies = drafted()
    assert picks == [league.team("B").id, league.team("A").id]
    assert len(rookies) == 2 and all(skills for _, skills in rookies)
    league.correct(1, side("A"), side("B", 1))
    assert drafted() == (picks, rookies)


def test_a_ticket_tout_is_induced_and_pays(new_league):
    league = new_league("bb2025", str(EXAMPLES / "ticket_tout.py"))
    league.adjust("A", "treasury=+20000")
    league.adjust("A", "rerolls=+1")
    with league.scripted(tout=3):
        told = league.finish(side("A", 1, inducements=["Ticket Tout"]), side("B")).text
    assert told.count("+30,000 ticket tout") == 1


@pytest.mark.parametrize("base", [*BASES, "bb2025"])
def test_winter_has_weather_of_its_own_which_a_league_can_rename(new_league, base):
    edit = {"winter": {"change": [{"roll": "4-6", "name": "Mist"}]}}
    league = new_league(base, str(EXAMPLES / "winter.py"), tables=edit)
    with league.scripted(winter=5):
        league.do(StartMatch(["A", "B"]), auto=True, now=datetime(2030, 2, 28))
    assert "Weather: Mist. Only quick passes" in page(league, "match-1.html")
    reported = FinishMatch(report(side("A"), side("B"), weather="Frost"))
    assert "Frost, as reported" in league.do(reported, auto=True, now=datetime(2030, 2, 28)).text
    with league.scripted(weather=2):
        spring = league.do(StartMatch(["A", "B"]), auto=True, now=datetime(2030, 3, 1))
    assert "Sweltering Heat" in spring.text
