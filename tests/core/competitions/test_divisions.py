"""Divisions, their play-offs, and promotion."""

from collections import Counter

import pytest

from commish import DrawSchedule, NextSeason, Retire, StartPlayoffs
from commish.competitions.bracket import lay_out
from commish.competitions.seeding import kept_apart
from commish.model.seasons import Competition
from competition_support import (
    champion,
    club,
    divide,
    divisions,
    drawn,
    gained,
    join,
    order,
    play,
    play_out,
    rows,
    to_play,
    win,
)
from support import adjust, refused


def scored(league, **points):
    for team, figure in points.items():
        adjust(league, team, f"points={figure}")


def tiers(**config):
    league = club("ABCDEFGHI", **config)
    divide(league, Top="ABC", Middle="DEF", Bottom="GHI")
    return league


def test_each_division_has_its_own_draw_and_table(cli):
    cli.add_teams("C", "D", "E")
    cli.text("division", "set", "South", "D", "E")
    assert cli.codes("schedule") == ["no_division"]
    cli.text("division", "set", "North", "A", "B", "C")
    found = cli.data("schedule")["fixtures"]
    assert Counter(row["division"] for row in found if row["status"] != "bye") == {
        "North": 3,
        "South": 1,
    }
    assert cli.codes("match", "forfeit", "A", "E") == ["not_scheduled"]
    cli.text("match", "forfeit", "D", "E")
    table = [(row["division"], row["rank"], row["team"]) for row in cli.data("standings")]
    assert table == [
        ("South", 1, "E"),
        ("South", 2, "D"),
        *(("North", n, t) for n, t in enumerate("ABC", 1)),
    ]
    assert [row["team"] for row in cli.data("standings", "--division", "south")] == ["E", "D"]
    assert cli.text("standings", "--format", "csv").splitlines()[1].startswith("South,1,E,1,1")


def test_league_toml_can_name_divisions_and_have_them_dealt():
    league = club("ABCDEF", season={"divisions": ["East", "West"]})
    divide(league, west="AB")
    league.auto(DrawSchedule())
    found = divisions(league)
    assert list(found) == ["East", "West"] and len(found["West"]) == 3 and "AB" in found["West"]


def test_a_team_that_changes_division_keeps_what_it_played():
    league = club("ABCDEF")
    divide(league, North="ABCD", South="EF")
    league.auto(DrawSchedule())
    win(league, "AD")
    divide(league, South="D")
    league.auto(DrawSchedule(redraw=True))
    assert sorted("".join(sorted(pair)) for pair in to_play(league)) == [
        "AB",
        "AC",
        "BC",
        "DE",
        "DF",
        "EF",
    ]
    assert league.standings()[0].won == 1


def test_play_offs_take_each_winner_and_a_wild_card_and_keep_mates_apart():
    league = tiers()
    scored(league, A=9, B=8, C=7, D=3, E=1, G=2, H=1)
    assert league.auto(StartPlayoffs(4)).data["seeds"] == ["A", "D", "B", "G"]
    assert drawn(league)[:2] == [("semi-final", "AG"), ("semi-final", "DB")]


def test_wild_cards_and_a_single_division_are_options():
    league = tiers()
    scored(league, A=9, B=8, C=7, D=3, E=2, G=1, H=-1, I=-2)
    assert set(league.auto(StartPlayoffs(6, wild_cards=3)).data["seeds"]) == set("ADGBCE")
    league.undo()
    assert league.auto(StartPlayoffs(2, divisions=["middle"])).data["seeds"] == ["D", "E"]
    league.undo()
    assert league.auto(StartPlayoffs(2)).data["seeds"] == ["A", "D"]


@pytest.mark.parametrize("homes", ["NSNS", "NSSN", "NSEWNSEW", "NSEWWESN", "NSENSENN", "NSESNE"])
def test_division_mates_meet_in_the_first_round_only_if_they_must(homes):
    seeds = [f"{home}{place}" for place, home in enumerate(homes)]
    divided = {home: [id for id in seeds if id[0] == home] for home in set(homes)}
    apart = kept_apart(Competition(number=1, divisions=divided), seeds)
    places = lay_out(apart)
    assert sorted(apart) == sorted(seeds) and apart[:2] == seeds[:2]
    assert not any(a and b and a[0] == b[0] for a, b in zip(places[::2], places[1::2], strict=True))


@pytest.mark.parametrize("third_first", [True, False])
def test_a_third_place_match_before_or_after_the_final(third_first):
    trophy = {"name": "Tin Pot", "prizes": ["100k", "50k", "20k"]}
    league = club(season={"trophies": [trophy]})
    league.auto(StartPlayoffs(third_place=True))
    win(league, "AD", "CB")
    assert drawn(league)[2:] == [("third place", "DB"), ("final", "AC")]
    first, second = ("BD", "CA") if third_first else ("CA", "BD")
    play(league, first)
    with refused("unplayed_fixtures"):
        league.auto(NextSeason())
    play(league, second)
    assert (champion(league), gained(league, "CABD")) == ("C", [100_000, 50_000, 20_000, 0])
    assert "Champions: C (Tin Pot)" in league.command("standings").blocks


def test_dead_level_for_the_last_place_is_told_and_asked(cli):
    cli.add_teams("C", "D")
    cli.text("match", "forfeit", "D", "A")
    cli.text("adjust", "D", "points=-1", "--why", "a test")
    asked = cli.json("season", "playoffs", "--teams", 2, code=3)
    assert "B and C are dead level for the last play-off place" in asked["question"]["prompt"]
    assert asked["question"]["options"] == ["B", "C", "a toss"]
    assert cli.data("answer", asked["id"], "C")["seeds"] == ["A", "C"]
    assert [row["team"] for row in cli.data("standings")] == list("ACBD")


def test_a_toss_can_settle_it_and_a_recorded_order_needs_no_question():
    league = club("ABC")
    with league.scripted(dead_level="a toss", toss=[1, 1]):
        assert "There is a toss" in league.auto(StartPlayoffs(2)).text
    league.undo()
    league.command("season tiebreak", teams=list("CBA"))
    assert league.do(StartPlayoffs(2)).data["seeds"] == ["C", "B"]


def test_so_is_a_dead_heat_for_the_title_or_for_promotion():
    league = club()
    divide(league, Top="AB", Bottom="CD")
    play(league, "AB", 1, 1)
    with league.scripted(dead_level=["B", "D"]):
        assert league.auto(NextSeason(promote=1)).data["champion"] == "B"
    assert divisions(league) == {"Top": "BD", "Bottom": "AC"}


def test_promotion_and_relegation_go_by_the_order_of_making():
    league = tiers()
    league.auto(DrawSchedule())
    play_out(league)
    assert "D go up to Top" in league.auto(NextSeason(promote=1)).text
    assert divisions(league) == {"Top": "ABD", "Middle": "CEG", "Bottom": "FHI"}
    assert (champion(league, season=1), order(league, season=1)) == ("A", "ABCDEFGHI")
    league.auto(NextSeason())
    assert divisions(league) == {"Top": "ABD", "Middle": "CEG", "Bottom": "FHI"}


def test_a_retired_team_takes_a_place_going_down_and_a_resting_one_stays():
    league = tiers(season={"promote": 1})
    league.command("team rest", team="F")
    league.auto(DrawSchedule())
    assert "F" not in order(league) and not rows(league, team="F")
    league.auto(Retire("A"))
    play_out(league)
    league.auto(NextSeason())
    assert divisions(league) == {"Top": "BCD", "Middle": "FG", "Bottom": "EHI"}


@pytest.mark.parametrize(("redrawn", "top"), [(False, "AD"), (True, "AC")])
def test_promotion_follows_a_correction_until_the_next_season_is_drawn(redrawn, top):
    league = club()
    divide(league, Top="AB", Bottom="CD")
    scored(league, A=1, D=1)
    mistake = adjust(league, "C", "points=5").entry
    league.auto(NextSeason(promote=1))
    if redrawn:
        league.auto(DrawSchedule())
    league.void(mistake, auto=True)
    assert divisions(league)["Top"] == top


def test_a_plugin_decides_who_is_in_which_division(plugin):
    rule = plugin(
        "vowels", "@hookimpl\ndef division_for(team): return 'V' if team.name in 'AE' else 'C'"
    )
    league = club("ABCE", rule)
    league.auto(DrawSchedule())
    win(league, "AE")
    join(league, "D")
    league.auto(DrawSchedule(redraw=True))
    assert divisions(league) == {"V": "AE", "C": "BCD"}


def test_a_latecomer_in_no_division_has_no_share_of_the_play_offs():
    league = club("ABCDEF")
    divide(league, North="ABC", South="DEF")
    league.command("schedule")
    play_out(league)
    join(league, "G")
    assert sorted(league.command("season playoffs").data["seeds"]) == list("ABDE")


def test_a_division_with_a_team_sitting_out_is_the_smaller_one():
    league = club("ABCDEFGH")
    divide(league, North="ABCD", South="EFGH")
    league.command("team rest", team="H")
    league.command("schedule")
    play(league, "AD", 0, 0)
    play_out(league)
    # A has 7 points from three games, and E has 6 from two.
    assert league.command("season playoffs", teams=2).data["seeds"] == ["E", "A"]


def test_a_dead_heat_for_a_division_is_told_when_only_winners_can_go_through():
    league = club("ABCDEF")
    divide(league, North="AB", Middle="CD", South="EF")
    play(league, "AB", 1, 1)
    play(league, "CD", 2, 0)
    play(league, "EF", 0, 0)
    story = league.command("season playoffs", teams=2).story
    assert any("A and B are dead level" in line.text for line in story)


def test_promotion_leaves_small_divisions_the_size_that_they_were():
    league = club("ABCDEFGHI")
    divide(league, Top="ABC", Middle="DEF", Low="GHI")
    league.command("schedule")
    play_out(league)
    league.command("season next", promote=2)
    assert divisions(league) == {"Top": "ADE", "Middle": "BCG", "Low": "FHI"}


@pytest.mark.parametrize(("across", "swapped"), [(1, True), (3, False)])
def test_a_redraw_leaves_each_team_its_share_of_games_across(across, swapped):
    league = club("ABCDEFGH")
    divide(league, North="ABCD", South="EFGH")
    league.command("schedule", across=across)
    win(league, "BC")
    if swapped:
        divide(league, North="E", South="A")
    league.command("schedule", redraw=True, across=1)
    games = "".join(pair for _, pair in drawn(league))
    assert [games.count(team) for team in "ABCDEFGH"] == [4] * 8
