"""Bonus points, the play-offs, recovery and the redraft."""

import pytest

from bb2025_support import HURT, adopt, bb2025, fans, led_by, numbers, paid, play, player
from commish import FinishMatch, ForfeitMatch, NextSeason, Report
from commish.testing import broken_invariants, side
from support import refused, shown

NOTHING = {"a": {"winnings": 0}, "b": {"winnings": 0}}


def points(league):
    return {row.team: row.points for row in league.standings()}


@pytest.mark.parametrize(
    ("score", "lines", "keys", "earned"),
    [
        ((3, 1), {}, {}, 4),
        ((2, 0), {}, {}, 4),
        ((2, 1), {1: {"casualties": 3}}, {}, 4),
        ((2, 1), {1: {"casualties": 2, "foul_casualties": 1}}, {"other_casualties": 2}, 3),
        ((3, 0), {1: {"casualties": 3}}, {}, 6),
        ((0, 0), {}, {}, 2),
    ],
)
def test_bonus_points(score, lines, keys, earned):
    league = bb2025(bonus_points="points")
    play(league, lines, score=score, a=keys)
    assert points(league)["A"] == earned


def test_bonuses_may_only_break_ties():
    league = bb2025(teams="ABCD", bonus_points="tie-break")
    play(league, score=(2, 0), teams="AB")
    play(league, {1: {"casualties": 3}}, score=(1, 0), teams="CD")
    assert [(row.team, row.points) for row in league.standings()[:2]] == [("C", 3), ("A", 3)]


def test_the_final_pays_after_the_last_mistake_and_the_trophy_is_a_reroll(league):
    league.command("season playoffs")
    with league.scripted(expensive_mistake=[]):
        play(league, **NOTHING)
    assert [league.team(name).treasury for name in "AB"] == [100_000, 60_000]
    league.command("season next")
    assert shown(league, "A")["value"] == 600_000
    league.start("A", "B")
    assert "A 1, B 0" in league.command("match half", team="A").text
    play(league, score=(0, 1))
    league.command("season next")
    assert [shown(league, name)["value"] for name in "AB"] == [550_000, 600_000]
    league.command("season next")
    assert shown(league, "B")["value"] == 550_000


@pytest.mark.parametrize(("ninth", "value"), [(True, 1_000_000), (False, 950_000)])
def test_the_trophy_as_a_ninth_reroll(ninth, value):
    league = bb2025(teams="", trophy_passes_limit=ninth)
    adopt(league, "A", rerolls=8, trophies=["League Trophy"])
    assert shown(league, "A")["value"] == value


@pytest.mark.parametrize("played", [True, False])
def test_the_three_prizes(played):
    league = bb2025(teams="ABCD")
    seeds = league.command("season playoffs", third_place=True).data["seeds"]
    for winner, loser in ((0, 3), (1, 2), (2, 3), (0, 1)):
        if played:
            play(league, teams=(seeds[winner], seeds[loser]))
        else:
            league.command("match forfeit", team=seeds[loser], opponent=seeds[winner])
    assert [paid(league, name, "prize") for name in seeds] == [100_000, 60_000, 30_000, 0]


def test_a_side_cup_is_a_real_game_with_no_prize(league):
    league.command("competition new", name="Cup", format="knockout")
    assert play(league, competition="Cup").data["winner"] == "A"
    assert paid(league, "A", "prize") == 0 and shown(league, "A")["value"] == 550_000
    assert paid(league, "B", "winnings") > 0 and player(league, 11, "B")["experience"] == 4


def test_a_level_play_off_goes_to_five_roll_offs(league):
    league.command("season playoffs")
    with league.scripted(shoot_out=[6, 1, 3, 3, 6, 1, 1, 2, 1, 2, 1, 2], dedicated_fans=[6, 6]):
        assert play(league, score=(1, 1)).data["winner"] == "B"
    assert (fans(league), fans(league, "B")) == (1, 2)


@pytest.mark.parametrize("apothecary", [0, 1])
def test_recovery(empty, apothecary):
    players = [
        {"position": "Human Lineman", "misses": 1, "injuries": ["Serious Injury"] * 2},
        {"position": "Human Lineman", "skills": ["Hatred (Orc)", "Hatred (Elf)"]},
        {"position": "Human Lineman", "injuries": ["Dislocated Hip"], "retired": True},
        {"position": "Human Lineman", "injuries": ["Dislocated Hip"]},
        {"position": "Troll Slayer"},
    ]
    adopt(empty, "A", "Old World Alliance", players, apothecary=apothecary)
    with empty.scripted(recovery=[3, 2, 3, 4, 3]):
        empty.command("season next")
    team = empty.team("A").players
    assert [len(one.injuries) for one in team] == [2 - apothecary, 0, 1 - apothecary, 1, 0]
    assert (team[1].skills, team[2].stats["ag"]) == (["Hatred (Orc)"], 4 - apothecary)
    assert not any(one["absent"] for one in shown(empty, "A")["players"])


def test_without_the_option_there_is_no_redraft(league):
    assert not league.do(NextSeason()).waiting and league.team("A").treasury == 0


def test_a_redraft():
    league = bb2025(teams="B", redraft=True)
    entries = led_by(
        "Human Blitzer", skills=["Guard", "Mighty Blow"], unspent=2, injuries=["Head Injury"]
    )
    adopt(league, "A", players=entries, rerolls=2, apothecary=1, dedicated_fans=5, treasury="15k")
    assert player(league, 1)["value"] == 145_000
    quiet = {"a": {"winnings": 0, "dedicated_fans_change": 0}, "b": {"winnings": 0}}
    for score in ((2, 0), (1, 1), (0, 1)):
        play(league, {2: HURT} if score == (0, 1) else None, score=score, **quiet)
    play(league, friendly=True)
    theirs, ours = league.do(NextSeason()).waiting
    league.answer(theirs.id, auto=True)
    script = {
        "keep": "1 2",
        "draft": ["Ogre", *["Human Lineman"] * 8, "none"],
        "how_many": [3, 0, 1, 0],
    }
    with league.scripted(captain=2, **script):
        outcome = league.answer(ours.id, auto=True)
    budget = 1_000_000 + 15_000 + 3 * 20_000 + 20_000 + 10_000
    assert f"= {budget:,}" in outcome.text and "keep #1 Human Blitzer 1: 165,000" in outcome.text
    team = league.team("A")
    assert team.treasury == budget - 165_000 - 70_000 - 140_000 - 400_000 - 150_000 - 10_000
    assert (team.has("rerolls"), team.has("apothecary"), fans(league)) == (3, 0, 5)
    one = player(league, 1)
    assert (one["value"], one["unspent"], one["injuries"]) == (145_000, 2, ["Head Injury"])
    assert len(numbers(league)) == 11 and broken_invariants(league) == []


def test_the_budget_is_capped_and_must_leave_enough_for_eleven():
    league = bb2025(teams="", redraft=True)
    entries = [{"position": "Human Lineman", "count": 10, "seasons": 3}]
    adopt(league, "A", players=entries, treasury="900k")
    [job] = league.do(NextSeason()).waiting
    assert "with 1,300,000" in job.question.prompt
    with refused("bad_answer") as caught:
        league.answer(job.id, "all")
    assert "They cost 1,300,000, and the cheapest rookies to make a team of them 30,000" in str(
        caught.value
    )


def test_a_redraft_by_default_is_a_legal_draft_even_for_snotlings():
    league = bb2025(teams="", redraft=True, redraft_keeps_fans=False)
    adopt(
        league,
        "A",
        "Snotling",
        [{"position": "Snotling Lineman", "count": 14, "experience": 1}],
        dedicated_fans=6,
    )
    league.command("season next")
    players = league.team("A").players
    assert len(players) >= 11 and fans(league) == 3
    assert 2 * sum(one.position == "Snotling Lineman" for one in players) <= len(players)


def test_the_losing_semi_finalists_play_for_third_unless_the_league_says_not():
    for config, rounds in (({}, 1), ({"season": {"third_place": False}}, 0)):
        league = bb2025(teams="ABCD", config=config)
        league.command("season playoffs")
        assert [row["round"] for row in league.command("fixtures").data].count(
            "third place"
        ) == rounds


@pytest.mark.parametrize("forfeit_first", [True, False])
def test_a_place_with_nobody_left_to_play_is_paid_after_the_last_mistake(forfeit_first):
    league = bb2025(teams="ABCD")
    league.command("season playoffs")
    league.adjust("A", "treasury=50k")
    league.adjust("D", "treasury=90k")
    forfeit = ForfeitMatch("B", "C", both=True)
    if forfeit_first:
        league.do(forfeit)
    teams = [side("A", 1, winnings=0), side("D", 0, winnings=0)]
    league.do(FinishMatch(Report.parse({"teams": teams})))
    if not forfeit_first:
        league.do(forfeit)
    with league.scripted(expensive_mistake=[]):
        while league.pending():
            league.answer(league.pending()[0].id, auto=True)
    assert [paid(league, name, "prize") for name in "ABCD"] == [100_000, 0, 0, 30_000]
    played = 2 if forfeit_first else 1
    assert league.amend(match=played, auto=True).data["changes"] == broken_invariants(league) == []
    league.void(match=2, auto=True)
    assert [paid(league, name, "prize") for name in "ABCD"] == [0, 0, 0, 0]


def test_third_place_is_paid_once_when_its_rival_leaves_after_the_final():
    league = bb2025(teams="ABCD")
    league.command("season playoffs")
    for teams in ("AD", "BC", "AB"):
        play(league, teams=teams)
    league.command("team retire", team="D", results="forfeit")
    league.command("season next")
    assert [paid(league, name, "prize") for name in "ABCD"] == [100_000, 60_000, 30_000, 0]


@pytest.mark.parametrize(("counted", "bonus"), [(False, 20_000), (True, 60_000)])
def test_only_league_fixtures_add_to_the_redraft_budget(counted, bonus):
    league = bb2025(redraft=True, redraft_counts_cups=counted)
    play(league, score=(0, 1), **NOTHING)
    league.command("competition new", name="Cup", format="knockout")
    play(league, competition="Cup", **NOTHING)
    [question] = [
        job.question for job in league.do(NextSeason()).waiting if "A" in job.question.coach
    ]
    assert f"with {1_000_000 + bonus:,}" in question.prompt


def test_the_third_tie_break_is_casualties_caused_that_earned_spps():
    league = bb2025(teams="ABCDEF")
    play(league, {1: {"casualties": 1}}, teams="AB", a={"other_casualties": 4})
    play(league, {1: {"casualties": 2}}, {1: {"casualties": 4}}, teams="CD")
    play(league, teams="EF")
    assert [row.team for row in league.standings()] == list("CAEDBF")


def test_a_newcomer_who_keeps_a_record_keeps_its_bonuses():
    league = bb2025(bonus_points="points")
    play(league, {1: {"casualties": 3}}, score=(2, 1))
    adopt(league, "C")
    league.command("team replace", old="A", new="C", keep_record=True)
    assert points(league)["C"] == 4
