"""Cups, groups and ladders beside the league."""

import pytest

from commish import DrawSchedule, NextSeason, Retire, StartPlayoffs
from commish.testing import side
from competition_support import (
    champion,
    club,
    drawn,
    gained,
    join,
    new,
    order,
    play,
    play_out,
    points,
    rows,
    to_play,
    win,
)
from support import adjust, refused, report


def test_a_cup_shares_rosters_and_has_its_own_champion_and_prizes():
    league = club("ABCDE")
    league.auto(DrawSchedule())
    new(league, "knockout", prizes=["100k", "40k"])
    assert drawn(league, "Cup")[:4] == [("quarter-final", pair) for pair in ("A", "DE", "B", "C")]
    hurt = {1: {"touchdowns": 1, "injury": "Broken Jaw"}}
    league.finish(side("E", 1, hurt, winnings=0), side("D", winnings=0), competition="cup")
    assert league.team("E").player(1).misses == 1
    for pair in ("EA", "BC", "EB"):
        play(league, pair, competition="Cup")
    assert (champion(league, "Cup"), champion(league)) == ("E", None)
    assert gained(league, "EBA") == [100_000, 40_000, 0]
    assert order(league, "Cup")[:2] == "EB" and set(points(league).values()) == {0}
    assert league.command("stats").data["touchdowns"] == []
    assert league.command("stats", competition="Cup").data["touchdowns"][0]["team"] == "E"
    assert len({row["id"] for row in rows(league) + rows(league, "Cup")}) == 15 + 7


def test_when_a_match_could_count_in_two_commish_asks_or_is_told(cli):
    cli.add_teams("C", "D")
    cli.text("schedule")
    cli.text("competition", "new", "Cup", "--format", "knockout")
    asked = cli.json("match", "forfeit", "D", "A", code=3)
    assert asked["question"]["options"] == ["League", "Cup"]
    cli.text("answer", asked["id"], "Cup")
    cli.text("match", "forfeit", "A", "D")
    cli.text("match", "start", "B", "C", "--competition", "cup", "--auto")
    assert cli.codes("match", "finish", "--competition", "League", "--auto") == [
        "wrong_competition"
    ]
    cli.text("match", "finish", "--score", "1-0", "--auto")
    finish = ("match", "finish", "--team", "A", "--team", "B", "--auto", "--competition")
    assert cli.codes(*finish, "Cpu") == ["unknown_competition"]
    assert cli.codes(*finish, "Cup") == ["needs_winner"]
    assert cli.codes(*finish, "Cup", "--friendly") == ["bad_request"]
    assert "champions of Cup" in cli.text(*finish, "Cup", "--score", "0-1")
    assert [row["competition"] for row in cli.data("match", "list")] == [
        "Cup",
        "League",
        "Cup",
        "Cup",
    ]


def test_a_plugin_that_had_the_key_competition_keeps_it(plugin):
    rule = plugin(
        "old_cup",
        """
        from attrs import frozen
        @frozen
        class Ours:
            competition: str = ""
        @hookimpl
        def keys(): return [Keys("report", Ours), Keys("match start", Ours)]
        @hookimpl
        def arrange_match(ctx, match):
            told = match.report.keys(Ours) if match.report else ctx.keys(Ours)
            match.stage = told.competition or match.stage
        """,
    )
    league = club("AB", rule)
    play(league, "AB", competition="shield")
    assert "(shield)" in league.start("A", "B", competition="shield").text


def test_a_correction_leaves_a_match_in_its_competition_and_moves_the_prize():
    league = club("AB")
    new(league, "knockout", prizes=[50_000])
    with league.scripted(competition="Cup"):
        play(league, "AB")
    league.amend(
        match=1, report=report(side("A", 0, winnings=0), side("B", 2, winnings=0)), auto=True
    )
    assert (champion(league, "Cup"), gained(league, "AB")) == ("B", [0, 50_000])
    assert points(league) == {"A": 0, "B": 0}


@pytest.mark.parametrize("cup", [None, "Cup"])
def test_if_neither_side_comes_to_a_tie_both_go_out(cup):
    league = club("ABCDEFGH")
    new(league, "knockout") if cup else league.auto(StartPlayoffs(8))
    league.command("match forfeit", team="A", opponent="H", both=True, competition=cup)
    win(league, "DE", "BG", "CF", competition=cup)
    assert drawn(league, cup)[4:] == [("semi-final", "D"), ("semi-final", "BC"), ("final", "D?")]
    done = league.command("match forfeit", team="B", opponent="C", both=True, competition=cup)
    assert "D are the champions" in done.text and not to_play(league, cup)
    assert (gained(league, "D") > [0]) == (cup is None)  # the third edition's own prize


def test_a_final_that_neither_comes_to_has_no_champion():
    league = club("AB")
    league.auto(StartPlayoffs(2))
    league.command("match forfeit", team="A", opponent="B", both=True)
    assert league.auto(NextSeason()).data["champion"] is None


def test_groups_into_a_knockout():
    league = club("ABCDEFGH")
    new(league, "round_robin", groups=2, third_place=True, start="2027-01-04")
    groups = {row.team: row.division for row in league.standings(None, "Cup")}
    assert "".join(team for team in groups if groups[team] == "Group A") == "ADEH"
    with refused("unplayed_fixtures"):
        league.command("competition next", name="Cup")
    play_out(league, "Cup")
    with refused("competition_unfinished"):
        league.auto(NextSeason())
    league.command("competition next", name="Cup")
    semis = rows(league, "Cup", round="semi-final")
    assert [(row["teams"], row["due"]) for row in semis] == [
        (["A", "C"], "2027-01-25"),
        (["B", "D"], "2027-01-25"),
    ]
    play_out(league, "Cup")
    assert champion(league, "Cup") == "A" and points(league, "Cup")["A"] == 9


def test_a_dead_heat_waits_for_the_commissioner():
    league = club("AB")
    new(league, "round_robin")
    assert "A and B are dead level" in play(league, "AB", 1, 1, competition="Cup").text
    assert champion(league, "Cup") is None
    with league.scripted(dead_level="B"):
        league.command("competition close", name="Cup")
    assert champion(league, "Cup") == "B"
    with refused("competition_over"):
        play(league, "AB", competition="Cup")


def test_on_a_ladder_a_winner_from_below_takes_the_rung():
    league = club("ABCDE")
    new(league, "ladder", "ABCD")
    win(league, "DB", competition="Cup")
    assert order(league, "Cup") == "ADBC"
    win(league, "AC", competition="Cup")
    with refused("not_entered"):
        win(league, "EA", competition="Cup")
    league.command("competition enter", name="Cup", teams=["E"])
    win(league, "EA", competition="Cup")
    assert order(league, "Cup") == "EADBC"
    league.auto(NextSeason())
    assert champion(league, "Cup", 1) == "E"


def test_a_latecomer_fills_a_bye_in_a_knockout_if_there_is_one():
    league = club("ABCDE")
    new(league, "knockout", "ABC")
    win(league, "BC", competition="Cup")
    league.command("competition enter", name="Cup", teams=["D"])
    assert to_play(league, "Cup") == [["A", "D"]]
    win(league, "AD", competition="Cup")
    with refused("too_late"):
        league.command("competition enter", name="Cup", teams=["E"])


def test_a_leaver_gives_its_opponent_a_walkover_which_then_stands():
    league = club()
    new(league, "knockout")
    league.auto(Retire("D"))
    win(league, "BC", competition="Cup")
    assert to_play(league, "Cup") == [["A", "B"]]
    league.command("competition withdraw", name="Cup", team="A")
    assert champion(league, "Cup") == "B"


def test_a_cup_is_seeded_by_the_table_and_stays_as_drawn():
    league = club()
    mistake = win(league, "DA").entry
    new(league, "knockout")
    before = drawn(league, "Cup")
    assert before[0] == ("semi-final", "DC")
    league.void(mistake, auto=True)
    assert drawn(league, "Cup") == before


def test_league_toml_opens_the_same_cup_each_season():
    cup = {"name": "Tin Pot", "format": "knockout"}
    league = club(
        season={"competitions": [cup], "trophies": ["Shield", {"name": "Tin Pot", "prizes": [5]}]}
    )
    for _ in range(2):
        league.auto(DrawSchedule())
        play_out(league, "Tin Pot")
        league.auto(NextSeason(drop_unplayed=True))
    assert gained(league, "A") == [10]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"name": "league"}, "name_taken"),
        ({"name": "CUP"}, "name_taken"),
        ({"format": "swis"}, "unknown_format"),
        ({"teams": "A"}, "too_few_teams"),
        ({"teams": "ABA"}, "bad_teams"),
        ({"legs": 2}, "bad_request"),
        ({"format": "round_robin", "groups": 3}, "too_few_teams"),
    ],
)
def test_a_competition_that_cannot_be(fields, code):
    league = club()
    new(league, "free")
    with refused(code):
        new(league, **{"name": "Other", "format": "knockout"} | fields)


def test_the_2001_limits_hold_in_every_format():
    league = club("ABCD", "house_rules_2001")
    adjust(league, "C", "coach=Coach A")
    with refused("meetings_limit"):
        new(league, "round_robin", legs=3)
    for format in ("round_robin", "swiss"):
        new(league, format, name=format)
        assert not any(set(pair) == set("AC") for _, pair in drawn(league, format))
    new(league, "free", name="free")
    win(league, "AB", competition="free")
    for where in ("free", "League"):
        with refused("twice_running"):
            win(league, "BA", competition=where)
    assert league.standings(None, "free")[-1].lost == 2
    new(league, "knockout", "AC")
    with refused("same_coach"):
        play(league, "AC", competition="Cup")
    win(league, "CA", competition="Cup")
    assert (champion(league, "Cup"), league.team("A").has("fan_factor")) == ("C", 5)


def test_a_competition_outlives_the_plugin_of_its_format(cli):
    source = "from commish import *\nclass Odd(Format):\n name = 'odd'\n free_play = True\n"
    cli.write("odd.py", source + "@hookimpl\ndef formats(): return Odd()")
    cli.configure(rules=["third_edition", "odd.py"])
    cli.text("competition", "new", "Odd", "--format", "odd")
    cli.text("match", "forfeit", "A", "B", "--competition", "Odd")
    cli.configure()
    assert cli.data("competition", "close", "Odd")["champion"] == "B"


def test_a_newcomer_joins_a_round_robin():
    league = club("ABC")
    new(league, "round_robin")
    win(league, to_play(league, "Cup")[0], competition="Cup")
    join(league, "D")
    league.command("competition enter", name="Cup", teams=["D"])
    play_out(league, "Cup")
    assert {row.played for row in league.standings(None, "Cup")} == {3}


@pytest.mark.parametrize("when", ["before the final", "after it", "never there"])
def test_third_place_with_nobody_to_play_has_its_prize_once(when):
    league = club("ABCDE")
    entrants = "ABC" if when == "never there" else "ABCD"
    new(league, "knockout", entrants, third_place=True, prizes=[30_000, 20_000, 10_000])
    play(league, "BC", competition="Cup")
    if "D" in entrants:
        play(league, "AD", competition="Cup")
    if when == "before the final":
        league.command("competition withdraw", name="Cup", team="D")
    play(league, "AB", competition="Cup")
    league.command("team retire", team="D")
    league.command("team retire", team="B")
    assert gained(league, "ABCD") == [30_000, 20_000, 10_000, 0]


def test_a_knockout_that_is_cut_short_has_no_third_place_left_to_play():
    league = club()
    new(league, "knockout", third_place=True)
    win(league, "AD", "BC", competition="Cup")
    league.command("competition close", name="Cup", drop_unplayed=True)
    assert to_play(league, "Cup") == []


def test_a_prize_or_a_match_for_a_place_that_is_not_decided_is_pointed_out():
    league = club()
    with refused("bad_request"):
        new(league, "swiss", third_place=True)
    story = new(league, "knockout", prizes=[30_000, 20_000, 10_000]).story
    assert any("no place below second" in line.text for line in story)


def test_a_latecomer_leaves_a_postponed_tie_its_date():
    league = club()
    new(league, "knockout", "ABC", start="2001-01-01")
    league.command("fixture move", team="B", opponent="C", due="2001-01-05")
    league.command("competition enter", name="Cup", teams=["D"])
    assert [row["due"] for row in rows(league, "Cup")] == ["2001-01-01", "2001-01-05", "2001-01-08"]


def test_a_match_that_a_plugin_puts_in_the_league_leaves_its_cup_tie_behind(plugin):
    source = """
        @hookimpl
        def arrange_match(ctx, match):
            match.stage = "regular"
    """
    league = club("AB", plugin("league_only", source))
    league.command("schedule")
    new(league, "knockout")
    with league.scripted(competition="Cup"):
        play(league, "AB", 1, 1)
    assert points(league) == {"A": 1, "B": 1}
    with league.view() as view:
        assert [result.round for result in view.league.results()] == ["1"]
    assert to_play(league, "Cup") == [["A", "B"]]


def test_a_waiting_cup_match_does_not_slip_into_the_league_when_the_cup_closes(cli):
    cli.text("competition", "new", "Cup", "--format", "knockout")
    asked = cli.json("match", "forfeit", "B", "A", code=3)
    cli.text("competition", "close", "Cup", "--drop-unplayed")
    assert cli.codes("answer", asked["id"], "Cup") == ["wrong_competition"]
    assert cli.data("match", "list") == []
    cli.text("answer", asked["id"], "League")
