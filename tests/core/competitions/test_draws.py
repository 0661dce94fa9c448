"""Drawing, dating and moving fixtures."""

from collections import Counter
from datetime import UTC, date, datetime
from itertools import combinations

import pytest

from commish import DrawSchedule, NextSeason, Retire
from commish.competitions.fixture_list import ShowFixtures
from commish.competitions.pairing_sheets import Pairing, read_pairings
from commish.competitions.round_robin import round_robin
from competition_support import (
    club,
    divide,
    divisions,
    drawn,
    join,
    pair,
    play_out,
    points,
    rows,
    to_play,
    win,
)
from support import adjust, refused


def by_id(league):
    return {row["id"]: row for row in rows(league)}


def assert_sound(league, teams, legs=1):
    """Everybody meets everybody, and nobody twice in a round."""
    games = [row for row in rows(league) if row["status"] not in ("bye", "dropped")]
    met = Counter(tuple(sorted(row["teams"])) for row in games)
    assert met == dict.fromkeys(combinations(sorted(teams), 2), legs)
    assert (
        max(Counter((row["round"], name) for row in games for name in row["teams"]).values()) == 1
    )


@pytest.mark.parametrize("size", range(2, 25))
def test_nobody_is_at_home_or_away_three_games_running(size):
    rounds = round_robin([str(n) for n in range(size)], 4)
    for team in map(str, range(size)):
        games = [p for pairs in rounds for p in pairs if team in p and len(p) == 2]
        venues = "".join("HA"[game.index(team)] for game in games)
        assert "HHH" not in venues and "AAA" not in venues
        assert venues.count("H") == venues.count("A")


@pytest.mark.parametrize("teams", ["ABC", "ABCD", "ABCDEFGH"])
def test_the_same_teams_get_another_draw_each_season(teams):
    league, draws = club(teams), []
    for _ in range(3):
        league.auto(DrawSchedule())
        draws.append(tuple(drawn(league)))
        league.auto(NextSeason(drop_unplayed=True))
    assert len(set(draws)) == 3


def test_a_shuffle_is_random_and_cannot_be_fished_for():
    league = club("ABCDEF")
    league.auto(DrawSchedule())
    plain = drawn(league)
    league.undo()
    league.auto(DrawSchedule(shuffle=True))
    shuffled = drawn(league)
    assert_sound(league, "ABCDEF")
    league.undo()
    league.auto(DrawSchedule(shuffle=True))
    assert drawn(league) == shuffled != plain


def test_a_newcomer_takes_a_leavers_fixtures_and_nothing_moves():
    league = club("ABCDEF")
    league.auto(DrawSchedule())
    win(league, *(row["teams"] for row in rows(league, round=1)))
    before = by_id(league)
    league.auto(Retire("D"))
    join(league, "G")
    league.auto(DrawSchedule(redraw=True))
    for id, row in before.items():
        teams = pair(row) if row["round"] == 1 else pair(row).replace("D", "G")
        assert (by_id(league)[id]["round"], pair(by_id(league)[id])) == (row["round"], teams)
    play_out(league)
    played = {row.team: row.played for row in league.standings()}
    assert played == dict.fromkeys("ABCEF", 5) | {"D": 1, "G": 4}


@pytest.mark.parametrize("legs", [1, 2])
@pytest.mark.parametrize(("teams", "joiners"), [("ABCDE", "G"), ("ABCDEF", "G"), ("ABCDEF", "GH")])
def test_a_joiner_is_fitted_in_with_few_fixtures_moved(teams, joiners, legs):
    league = club(teams)
    league.auto(DrawSchedule(legs))
    win(league, *(row["teams"] for row in rows(league, round=1) if row["status"] != "bye"))
    before = {id: row for id, row in by_id(league).items() if row["status"] != "bye"}
    join(league, *joiners)
    league.auto(DrawSchedule(redraw=True))
    after = by_id(league)
    assert_sound(league, teams + joiners, legs)
    moved = [row for id, row in before.items() if after[id] != row]
    assert all(row["status"] == "unplayed" for row in moved)
    assert len(moved) <= (0 if len(teams) % 2 else len(before) // 3)
    byes = Counter(row["teams"][0] for row in after.values() if row["status"] == "bye")
    assert byes == (dict.fromkeys(teams + joiners, legs) if len(teams + joiners) % 2 else {})


def test_a_leg_can_be_added_and_taken_away_again():
    league = club()
    league.auto(DrawSchedule())
    win(league, "AD")
    first = rows(league)
    league.auto(DrawSchedule(2, redraw=True))
    assert_sound(league, "ABCD", 2)
    assert rows(league)[:6] == first and len({pair(row) for row in rows(league)}) == 12
    league.auto(DrawSchedule(1, redraw=True))
    assert rows(league) == first


def test_a_begun_season_is_not_shuffled():
    league = club()
    league.auto(DrawSchedule())
    win(league, "AD")
    with refused("fixture_played"):
        league.auto(DrawSchedule(redraw=True, shuffle=True))


def test_due_dates_can_be_set_with_the_draw_or_after_it(cli):
    cli.add_teams("C", "D")
    dues = [
        row["due"]
        for row in cli.data("schedule", "--start", "2027-01-04", "--every", 14)["fixtures"]
    ]
    assert dues == ["2027-01-04"] * 2 + ["2027-01-18"] * 2 + ["2027-02-01"] * 2
    cli.text("schedule", "--start", "2027-03-01")
    assert cli.data("fixtures", "--round", 2)[0]["due"] == "2027-03-15"
    assert cli.codes("schedule", "--start", "9999-12-31") == ["bad_value"]
    assert cli.codes("fixtures", "--round", 9) == ["unknown_round"]


@pytest.mark.parametrize(
    ("zone", "overdue"), [("Pacific/Auckland", 2), ("Europe/London", 0), ("America/Denver", 0)]
)
def test_a_fixture_is_overdue_once_its_day_has_ended_where_the_league_is(zone, overdue):
    league = club(timezone=zone)
    league.auto(DrawSchedule(start=date(2027, 1, 4)))
    late_evening = datetime(2027, 1, 4, 23, tzinfo=UTC)
    assert len(league.show(ShowFixtures(overdue=True), late_evening).data) == overdue


def test_a_misspelt_time_zone_is_named(cli):
    cli.configure(timezone="Europe/Berln")
    assert 'Did you mean "Europe/Berlin"' in cli.text("standings", code=1)


def test_a_moved_fixture_keeps_its_id_and_stays_put_in_a_redraw():
    league = club()
    league.auto(DrawSchedule(start=date(2027, 1, 4)))
    [id] = [row["id"] for row in rows(league) if set(row["teams"]) == set("AD")]
    league.command("fixture move", team="D", opponent="A", round=5)
    assert (by_id(league)[id]["round"], by_id(league)[id]["due"]) == (5, "2027-02-01")
    league.command("fixture move", team="A", opponent="D", due="2027-02-03")
    join(league, "E")
    league.auto(DrawSchedule(redraw=True))
    assert (by_id(league)[id]["round"], by_id(league)[id]["due"]) == (5, "2027-02-03")


def test_what_was_played_never_moves():
    league = club("AB")
    league.auto(DrawSchedule(3))
    league.command("fixture move", team="A", opponent="B", round=9)
    entry = win(league, "AB").entry
    league.command("fixture move", team="A", opponent="B", round=1)
    assert [(row["round"], row["match"]) for row in rows(league)] == [(1, None), (2, 1), (9, None)]
    win(league, "BA", "BA")
    with refused("no_fixture"):
        league.command("fixture move", team="A", opponent="B", round=4)
    league.void(entry, auto=True)
    assert [row["round"] for row in rows(league) if row["match"] == 3] == [9]


def test_nor_does_a_match_that_is_under_way():
    league = club()
    league.auto(DrawSchedule())
    league.start("A", "D")
    with refused("fixture_played"):
        league.command("fixture move", team="A", opponent="D", round=3)


def test_one_fixture_can_be_added_or_dropped():
    league = club("ABC")
    league.auto(DrawSchedule())
    league.command("fixture add", team="A", opponent="B", round=4)
    league.command("fixture drop", team="A", opponent="C")
    league.auto(DrawSchedule(redraw=True))
    play_out(league)
    assert points(league) == {"A": 6, "B": 3, "C": 0}


PAIRINGS = "Round;Home;Away;Due\n1;A;B;2027-01-04\n1;c;bye;\nRound 2;C;A;\n3;B;C;2027-02-01\n"


def test_the_commissioners_own_pairings(cli):
    cli.add_teams("C")
    found = cli.data("schedule", "--from", cli.write("ours.csv", PAIRINGS))["fixtures"]
    assert [(row["round"], pair(row), row["due"]) for row in found] == [
        (1, "AB", "2027-01-04"),
        (1, "C", None),
        (2, "CA", None),
        (3, "BC", "2027-02-01"),
    ]
    cli.write("again.csv", cli.text("fixtures", "--format", "csv"))
    assert cli.data("schedule", "--redraw", "--from", "again.csv")["fixtures"] == found


def test_fixtures_go_back_in_with_a_spreadsheets_dates(cli):
    found = cli.data("schedule", "--legs", 2, "--start", "2001-09-30")["fixtures"]
    saved = cli.text("fixtures", "--format", "csv")
    saved = saved.replace("2001-09-30", "30/09/2001").replace("2001-10-07", "07/10/2001")
    assert "07/10/2001" in saved
    again = cli.data("schedule", "--redraw", "--from", cli.write("again.csv", saved))
    assert again["fixtures"] == found


@pytest.mark.parametrize("played_row", ["", "4,B,A\n"])
def test_new_pairings_leave_what_was_played(cli, played_row):
    cli.add_teams("C")
    cli.text("schedule", "--from", cli.write("ours.csv", PAIRINGS))
    cli.text("match", "forfeit", "B", "A")
    sheet = cli.write("ours.csv", f"round,home,away\n2,B,C\n{played_row}")
    assert cli.codes("schedule", "--from", sheet) == ["already_scheduled"]
    found = cli.data("schedule", "--redraw", "--from", sheet)["fixtures"]
    assert [(row["round"], pair(row), row["match"]) for row in found] == [
        (1, "AB", 1),
        (2, "BC", None),
    ]


@pytest.mark.parametrize(
    ("row", "code"),
    [
        ("2,A,Z", "unknown_team"),
        ("2,A,A", "bad_teams"),
        ("1,B,C", "double_booked"),
        ("0,A,C", "bad_value"),
        ("two,A,C", "bad_value"),
    ],
)
def test_a_bad_pairing_is_refused_by_its_line(cli, row, code):
    cli.add_teams("C")
    [reason] = cli.reasons(
        "schedule", "--from", cli.write("p.csv", f"round,home,away\n1,A,B\n{row}\n")
    )
    assert reason["code"] == code and "p.csv, line 3" in reason["message"]


@pytest.mark.parametrize(
    ("more", "code"), [("1,C,D", "same_coach"), ("2,A,B\n3,B,A", "meetings_limit")]
)
def test_an_overlays_limits_bind_them_too(cli, more, code):
    cli.add_teams("C", "D")
    cli.text("adjust", "D", "coach=Coach C", "--why", "a takeover")
    cli.configure(rules=["third_edition", "house_rules_2001"])
    assert cli.codes(
        "schedule", "--from", cli.write("p.csv", f"round,home,away\n1,A,B\n{more}\n")
    ) == [code]


def test_a_round_as_a_post_pings_nobody(cli):
    cli.add_teams("@everyone", "*D*")
    cli.text("schedule", "--start", "2027-01-04")
    assert cli.text(
        "fixtures", "--round", 1, "--format", "discord", "--now", "2027-01-01"
    ).splitlines()[1:] == [
        r"- A v \*D\*",
        "- @\u200beveryone v B",
    ]
    post = cli.text("fixtures", "--round", 1, "--format", "bbcode")
    assert "Round 1, due 2027-01-04[/b]" in post and post.count("[tr]") == 3


@pytest.mark.parametrize("across", [1, 2, 4])
def test_games_across_divisions(across):
    league = club("ABCDEFGH")
    divide(league, North="ABCD", South="EFGH")
    league.auto(DrawSchedule(across=across))
    crossing = [row for row in rows(league) if row["division"] is None]
    assert Counter(name for row in crossing for name in row["teams"]) == dict.fromkeys(
        "ABCDEFGH", across
    )
    assert all(len(set(row["teams"]) & set("ABCD")) == 1 for row in crossing)
    assert len({frozenset(row["teams"]) for row in crossing}) == 4 * across
    for team in "ABCDEFGH":
        venues = "".join("HA"[row["teams"].index(team)] for row in rows(league, team=team))
        assert "HHH" not in venues and "AAA" not in venues


def test_a_draw_stays_as_drawn_in_a_correction_but_a_voided_move_is_undone():
    league = club("ABCDE")
    first = adjust(league, "A", "points=1").entry
    league.auto(DrawSchedule(shuffle=True))
    win(league, to_play(league)[0])
    plain, (team, opponent) = by_id(league), to_play(league)[0]
    move = league.command("fixture move", team=team, opponent=opponent, round=9)
    join(league, "F")
    league.auto(DrawSchedule(redraw=True))
    whole = rows(league)
    league.void(first, auto=True)
    assert rows(league) == whole
    league.void(move.entry, auto=True)
    assert by_id(league)[move.data["id"]] == plain[move.data["id"]]
    assert len(rows(league)) == len(whole)


@pytest.mark.parametrize("row", ["1,bye,A", "1,,A", "1,A,BYE"])
def test_a_bye_can_be_on_either_side(tmp_path, row):
    league = club("ABC")
    (path := tmp_path / "draw.csv").write_text(f"round,home,away\n1,B,C\n{row}\n", "utf-8")
    league.auto(DrawSchedule(pairings=read_pairings(path)))
    assert drawn(league) == [(1, "BC"), (1, "A")]


def test_own_pairings_give_a_leaver_no_new_fixture():
    league = club()
    league.command("team retire", team="D")
    with refused("not_entered"):
        league.auto(DrawSchedule(pairings=[Pairing(1, "A", "D")]))


def test_a_plugin_calls_the_draw_off_by_setting_no_legs():
    league = club()
    league.auto(DrawSchedule())
    league.apply(lambda ctx: setattr(ctx.league.season, "legs", 0))
    assert drawn(league) == []
    league.auto(DrawSchedule())
    assert len(drawn(league)) == 6


def test_a_redraw_stands_when_the_only_game_before_it_is_voided():
    league = club("ABCDEF")
    divide(league, North="ABC", South="DEF")
    league.auto(DrawSchedule())
    only = win(league, "AB").entry
    league.command("team retire", team="F")
    join(league, "G")
    league.auto(DrawSchedule(redraw=True))
    win(league, "GD")
    before = drawn(league)
    league.void(only, auto=True)
    assert drawn(league) == before
    assert divisions(league) == {"North": "ABC", "South": "DEG"}
