"""Coaches' records. Elo starts at 1,500, and K is 32."""

import pytest

from cards_support import cards
from commish import NextSeason
from commish.testing import side
from competition_support import club, join, new, play, win
from support import adjust, refused, report


def listed(league, *keys):
    rows = league.command("coach list").data
    return {row["name"].removeprefix("Coach "): tuple(row[key] for key in keys) for row in rows}


def test_a_record_runs_across_teams_seasons_and_competitions(cli):
    cli.add_teams("C")
    cli.text("adjust", "C", "coach=coach a", "--why", "a second team")
    cli.text("match", "finish", cli.report(side("A", 2), side("B", 1)), "--auto")
    cli.text("season", "next")
    cli.text("competition", "new", "Cup", "--format", "knockout", "--team", "B", "--team", "C")
    cli.text("match", "forfeit", "C", "B", "--competition", "Cup")
    cli.text("match", "finish", cli.report(side("A", 5), side("B"), friendly=True), "--auto")
    keys = ("name", "teams", "played", "won", "drawn", "lost", "elo")
    assert [[row[key] for key in keys] for row in cli.data("coach", "list")] == [
        ["Coach A", ["A", "C"], 2, 1, 0, 1, 1516],
        ["Coach B", ["B"], 2, 1, 0, 1, 1484],
    ]
    shown = cli.data("coach", "show", "COACH B")
    assert shown["head_to_head"] == [
        {"coach": "Coach A", "played": 2, "won": 1, "drawn": 0, "lost": 1}
        | {"score_for": 1, "score_against": 2}
    ]
    assert shown["honours"] == [{"season": 2, "title": "Cup", "team": "B"}]
    assert cli.codes("coach", "show", "Nobody") == ["unknown_coach"]


def test_elo_by_the_formula_and_after_a_correction():
    league = club("AB")
    play(league, "AB")
    play(league, "AB", 1, 1)
    # After 1,516 against 1,484, the favourite expects 0.546, so a draw costs it 1.47.
    assert listed(league, "elo") == {"A": (1515,), "B": (1485,)}
    league.amend(match=1, report=report(side("A"), side("B", 1)), auto=True)
    assert listed(league, "elo") == {"B": (1515,), "A": (1485,)}
    league.void(match=1, auto=True)
    assert listed(league, "elo", "drawn") == {"A": (1500, 1), "B": (1500, 1)}


def test_a_game_of_three_is_a_game_between_each_two():
    league = cards(teams="ABC")
    league.start(*"ABC", tournament="Dungeonbowl")
    league.finish(side("A", 9), side("B", 5), side("C", 1))
    assert [row["elo"] for row in league.command("coach list").data] == [1516, 1492, 1492]


def test_results_stay_with_the_coach_who_got_them():
    league = club("AB")
    play(league, "AB")
    league.auto(NextSeason())
    adjust(league, "A", "coach=Zed")
    win(league, "BA")
    assert listed(league, "teams", "won", "lost", "titles") == {
        "A": (["A"], 1, 0, 1),
        "Zed": (["A"], 0, 1, 0),
        "B": (["B"], 1, 1, 0),
    }


def test_a_renamed_coach_keeps_his_id_and_his_old_name_is_free():
    league = club("AB")
    play(league, "AB")
    before = listed(league, "id", "elo")["A"]
    with refused("name_taken"):
        league.command("coach rename", old="Coach A", new="coach b")
    league.command("coach rename", old="Coach A", new="Ann")
    join(league, "C")
    adjust(league, "C", "coach=Coach A")
    after = listed(league, "id", "elo")
    assert (league.team("A").coach, after["Ann"]) == ("Ann", before)
    assert after["A"][0] != before[0] and after["A"][1] == 1500


@pytest.mark.parametrize("handed_over", [False, True])
def test_two_coaches_become_one(handed_over):
    league = club("ABC")
    new(league, "free")
    win(league, "AC", "BC", competition="League")
    old = listed(league, "id")["B"][0]
    if handed_over:
        adjust(league, "B", "coach=Zed")
    league.command("coach merge", old="Coach B", new="Coach A")
    found = listed(league, "teams", "won")
    assert found["A"] == (["A", "B"], 2) and "B" not in found
    with league.view() as view:
        assert view.league.coach(old).name == "Coach A"
