from collections import Counter
from itertools import combinations

import pytest

from commish import (
    DrawSchedule,
    ForfeitMatch,
    League,
    NextSeason,
    Retire,
    ShowStats,
    StartPlayoffs,
    fixtures,
)
from commish.competitions.fixtures import open_fixture
from commish.competitions.round_robin import round_robin
from commish.testing import side
from support import HUMANS, adjust, refused, third_edition


def play(league, home, scored, conceded, away):
    return league.finish(side(home, scored), side(away, conceded))


def order(league):
    return "".join(row.team for row in league.standings())


def ties(league):
    with league.view() as view:
        return [
            (f.round, "".join(view.league.names.get(id, "?") for id in f.teams))
            for f in fixtures(view)
            if not f.round.isdigit()
        ]


@pytest.mark.parametrize("size", range(2, 12))
@pytest.mark.parametrize("legs", [1, 2, 3])
def test_a_round_robin_pairs_everyone_once_a_leg(size, legs):
    teams = [f"t{n:02}" for n in range(size)]
    rounds = round_robin(teams, legs)
    assert all(sorted(team for pair in pairs for team in pair) == teams for pairs in rounds)
    met = Counter(tuple(sorted(pair)) for pairs in rounds for pair in pairs if len(pair) == 2)
    assert met == dict.fromkeys(combinations(teams, 2), legs)


def test_case_9_five_teams_two_legs_and_a_report_with_the_sides_swapped(cli):
    cli.add_teams("C", "D", "E")
    drawn = cli.data("schedule", "--legs", "2")["fixtures"]
    assert len({row["round"] for row in drawn}) == 10
    assert sum(row["status"] == "unplayed" for row in drawn) == 20
    assert Counter(row["teams"][0] for row in drawn if row["status"] == "bye") == dict.fromkeys(
        "ABCDE", 2
    )
    home, away = drawn[0]["teams"]
    cli.text("match", "finish", cli.report(side(away, 2), side(home, 1)), "--auto")
    [filled] = [row for row in cli.data("schedule") if row["status"] == "played"]
    assert (filled["round"], filled["teams"], filled["result"]) == (1, [home, away], "1-2")


def test_case_8_a_concession_has_its_own_points(cli):
    cli.configure(standings={"points": {"win": 3, "loss": 1, "concession": 0}})
    cli.text("match", "finish", cli.report(side("A", 1), side("B")), "--auto")
    cli.text("match", "finish", cli.report(side("A"), side("B", 1, conceded=True)), "--auto")
    table = [
        [row[key] for key in ("rank", "team", "played", "won", "drawn", "lost", "points")]
        for row in cli.data("standings")
    ]
    assert table == [[1, "A", 2, 2, 0, 0, 6], [2, "B", 2, 0, 0, 2, 1]]


def test_forfeits_and_byes_have_their_own_points():
    league = third_edition(teams="ABC", standings={"points": {"forfeit": -2, "bye": 2}})
    league.auto(DrawSchedule())
    assert [row.points for row in league.standings()] == [0, 0, 0]
    league.auto(ForfeitMatch("A", "B"))
    assert {row.team: (row.points, row.played) for row in league.standings()} == {
        "B": (3, 1),
        "C": (2, 0),
        "A": (-2, 1),
    }
    league.auto(ForfeitMatch("A", "C", both=True))
    assert {row.team: row.points for row in league.standings()} == {"B": 5, "C": 0, "A": -4}


def test_a_schedule_allows_only_its_fixtures_and_friendlies(league):
    league.auto(DrawSchedule())
    play(league, "A", 1, 0, "B")
    with refused("not_scheduled"):
        league.start("A", "B")
    league.finish(side("B", 5), side("A"), friendly=True)
    assert [(row.team, row.played) for row in league.standings()] == [("A", 1), ("B", 1)]
    league.undo()
    league.undo()
    assert league.start("B", "A").entry


def test_a_redraw_takes_in_a_new_team_and_keeps_the_results(league):
    league.auto(DrawSchedule())
    play(league, "A", 1, 0, "B")
    league.add_team("C", "Human", **HUMANS)
    league.auto(DrawSchedule(redraw=True))
    with league.view() as view:
        assert sum(fixture.open for fixture in fixtures(view)) == 2


@pytest.mark.parametrize(
    ("tie_break", "expected"),
    [
        ("score_difference", "BA"),
        ("score_for", "BA"),
        ("head_to_head", "AB"),
        ("head_to_head_sweep", "AB"),
    ],
)
def test_tie_breaks(tie_break, expected):
    league = third_edition(teams="BAC", standings={"tie_breaks": [tie_break]})
    play(league, "A", 1, 0, "B")
    play(league, "B", 5, 0, "C")
    assert order(league) == expected + "C"


def test_a_sweep_needs_a_team_that_beat_every_rival():
    league = third_edition(
        teams="ABC", standings={"tie_breaks": ["head_to_head_sweep", "score_for"]}
    )
    play(league, "A", 1, 0, "B")
    play(league, "B", 2, 0, "C")
    play(league, "C", 3, 0, "A")
    assert order(league) == "CBA"


def test_casualty_difference_parts_teams_level_on_touchdowns(league):
    league.finish(side("A", 1), side("B", 1, {1: {"casualties": 1}}))
    assert order(league) == "BA"


def test_six_teams_are_seeded_with_two_byes_and_a_champion_is_crowned():
    league = third_edition(teams="ABCDEFG")
    for points, name in enumerate("GFEDCBA"):
        adjust(league, name, f"points={points}")
    league.auto(StartPlayoffs(teams=6, without=["B"]))
    assert ties(league)[:6] == [
        ("quarter-final", "A"),
        ("quarter-final", "EF"),
        ("quarter-final", "C"),
        ("quarter-final", "DG"),
        ("semi-final", "A?"),
        ("semi-final", "C?"),
    ]
    with refused("not_in_bracket"):
        league.start("A", "C")
    with refused("needs_winner"):
        play(league, "E", 1, 1, "F")
    with refused("in_playoffs"):
        league.auto(Retire("A"))
    league.finish(side("E", 1), side("F", 1), winner="F")
    league.auto(ForfeitMatch("D", "G"))
    play(league, "A", 0, 1, "F")
    play(league, "C", 2, 1, "G")
    assert ties(league)[-1] == ("final", "FC")
    with refused("unplayed_fixtures"):
        league.auto(NextSeason())
    assert "C are the champions" in play(league, "C", 2, 1, "F").text
    assert order(league) == "ABCDEFG"
    with refused("season_over"):
        league.start("A", "B")
    assert league.auto(NextSeason()).data == {"id": 2, "champion": "C"}


def test_the_next_season_wants_fixtures_settled_and_says_what_carries_over():
    league = third_edition(teams="ABC")
    league.auto(DrawSchedule())
    league.finish(side("A", 1, {1: {"touchdowns": 1, "injury": "Broken Jaw"}}), side("B"))
    league.start("B", "C")
    with refused("unplayed_fixtures", "match_under_way"):
        league.auto(NextSeason())
    league.finish(side("B"), side("C"))
    league.auto(Retire("C"))
    story = league.auto(NextSeason()).text
    assert all(word in story for word in ("Champions: A", "Carries over", "Resets", "Expires"))
    assert [(row.team, row.played) for row in league.standings()] == [("A", 0), ("B", 0)]
    assert [(row.team, row.points) for row in league.standings(1)] == [("A", 3), ("C", 1), ("B", 1)]
    assert league.team("A").players[0].misses == 1
    assert league.show(ShowStats()).data["touchdowns"] == []
    assert league.show(ShowStats(season=1)).data["touchdowns"][0]["total"] == 1


def test_a_closed_table_is_not_rewritten_by_later_rules(cli):
    cli.text("match", "forfeit", "B", "A")
    cli.text("season", "next")
    cli.configure(standings={"points": {"win": 50}})
    assert cli.data("standings", "--season", "1")[0]["points"] == 3


def test_a_pair_s_next_fixture_is_the_first_open_one_of_all():
    league = third_edition(teams="ABCDE")
    league.auto(DrawSchedule(legs=3))
    for home, away in ("AB", "BA", "CA", "AB", "DE"):
        play(league, home, 1, 0, away)
    league.auto(Retire("D"))
    with league.view() as view:
        for pair in combinations(view.league.teams(retired=True), 2):
            theirs = (f for f in fixtures(view) if set(f.teams) == {team.id for team in pair})
            first = next((fixture for fixture in theirs if fixture.open), None)
            assert open_fixture(view, pair) == open_fixture(view, pair[::-1]) == first


def test_an_open_league_sees_what_is_redrawn_played_and_undone_on_disk(cli):
    def seen():
        with league.view() as view:
            return [fixture.result is not None for fixture in fixtures(view)]

    cli.text("schedule")
    with League.open(cli.folder) as league:
        league.do(DrawSchedule(legs=3, redraw=True), dry_run=True)
        assert seen() == [False]
        cli.text("schedule", "--legs", "2", "--redraw")
        cli.text("match", "finish", "--team", "A", "--team", "B", "--score", "1-0", "--auto")
        assert seen() == [True, False]
        cli.text("undo")
        assert seen() == [False, False]
