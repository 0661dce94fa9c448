"""Ties, fixtures and byes outlast corrections, plugins and drop-outs."""

import pytest

from commish import DrawSchedule
from commish.testing import side
from competition_support import (
    champion,
    club,
    drawn,
    new,
    pair,
    play,
    points,
    rows,
    to_play,
    win,
)
from support import report


def reverse(league, match, winner, loser):
    corrected = report(side(winner, 2, winnings=0), side(loser, 0, winnings=0))
    return league.amend(match=match, report=corrected, auto=True, keep_all=True)


@pytest.mark.parametrize("how", ["forfeited", "played", "under way"])
def test_a_kept_tie_stays_in_the_bracket(how):
    league = club("ABCDEFGH")
    new(league, "knockout")
    play(league, "AH", competition="Cup")
    win(league, "DE", "BG", "CF", competition="Cup")
    if how == "forfeited":
        win(league, "AD", competition="Cup")
    elif how == "played":
        play(league, "AD", competition="Cup")
    else:
        league.start("A", "D", competition="Cup")
    before = drawn(league, "Cup")
    assert "Kept" in reverse(league, 1, "H", "A").text
    assert drawn(league, "Cup") == before
    if how == "under way":
        play(league, "AD")
    assert to_play(league, "Cup") == [["B", "C"]]
    win(league, "BC", "AB", competition="Cup")
    assert champion(league, "Cup") == "A"


def test_a_kept_final_and_third_place_do_not_change_places():
    league = club()
    new(league, "knockout", third_place=True)
    for teams in ("AD", "BC", "CD", "AB"):
        play(league, teams, competition="Cup")
    before = drawn(league, "Cup")
    reverse(league, 1, "D", "A")
    reverse(league, 2, "C", "B")
    assert drawn(league, "Cup") == before and champion(league, "Cup") == "A"


@pytest.mark.parametrize(
    "change",
    [
        "rounds.append([rounds[0].pop(0)])",
        "rounds.reverse()",
        "rounds[:] = [[pair[::-1] for pair in round] for round in rounds[::-1]]",
        "rounds.insert(0, [rounds[0][1][:]])",
    ],
)
def test_a_fixture_keeps_its_id_when_a_plugin_rearranges_the_rounds(plugin, change):
    source = f"""
        from attrs import define
        @define
        class Postpone(Action):
            command = "postpone"
            def run(self, ctx):
                rounds = ctx.league.schedule(1).rounds
                {change}
        @hookimpl
        def commands(): return Postpone
    """
    league = club("ABCD", plugin("rain", source))
    league.auto(DrawSchedule())
    league.command("fixture drop", team="A", opponent="B")
    league.command("fixture move", team="A", opponent="C", due="2999-01-01")

    def facts():
        return {r["id"]: (set(pair(r)), r["status"], r["due"]) for r in rows(league)}

    before = facts()
    league.command("postpone")
    assert {id: facts()[id] for id in before} == before and len(facts()) == len(rows(league))


@pytest.mark.parametrize("how", ["withdraw", "drop", "next", "close"])
def test_a_swiss_bye_scores_though_the_rounds_only_game_is_off(how):
    league = club("ABC", standings={"swiss_bye": 3})
    new(league, "swiss")
    assert drawn(league, "Cup") == [(1, "AB"), (1, "C")]
    if how == "withdraw":
        league.command("competition withdraw", name="Cup", team="A")
    elif how == "drop":
        league.command("fixture drop", team="A", opponent="B")
    else:
        league.command(f"competition {how}", name="Cup", drop_unplayed=True)
    assert points(league, "Cup")["C"] == (0 if how == "close" else 3)
