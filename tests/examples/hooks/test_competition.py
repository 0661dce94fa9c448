from commish import Retire, StartPlayoffs
from commish.testing import side
from competition_support import (
    club,
    divisions,
    drawn,
    gained,
    join,
    new,
    order,
    play,
    points,
    rows,
    win,
)
from support import refused


def test_league_points(example):
    league = club("ABC", example)
    play(league, "AB")
    league.command("season next")
    for pair in ("BA", "CB", "AC"):
        play(league, pair)
    assert points(league) == {"A": 3, "B": 3 + 1, "C": 3}


def test_revise_standing(example):
    league = club("ABC", example)
    win(league, "AB", "AC", "AC", "AC")
    assert points(league) == {"A": 4 * 3, "B": 0, "C": 2 * -2}


def test_rework_table(example):
    league = club("ABC", example)
    play(league, "AB")
    play(league, "AC")
    assert order(league)[0] == "A"
    league.finish(side("A", conceded=True), side("B", 1))
    assert order(league) == "BCA"


def test_formats(example):
    league = club("ABCDE", example)
    assert "One round, paired by rating." in str(league.command("competition list").blocks)
    for team, cheerleaders in zip("DBEA", (4, 3, 2, 1), strict=True):
        league.adjust(team, f"cheerleaders={cheerleaders}", "treasury=300000")
    new(league, "club_night")
    assert drawn(league, "Cup") == [(1, "DB"), (1, "EA"), (1, "C")]
    play(league, "DB", 1, 0)
    assert "E are the champions of Cup" in play(league, "EA", 2, 0).text


def test_shape_draw(example):
    league = club("AB", example)
    league.command("schedule", legs=3, start="2030-07-25", every=28)
    dues = [str(row["due"]) for row in rows(league)]
    assert dues == ["2030-07-25", "2030-09-15", "2030-09-19"]


def test_division_for(example):
    league = club("AB", example)
    league.command("schedule")
    league.command("season next", drop_unplayed=True)
    join(league, "C", "D")
    league.command("schedule")
    assert divisions(league) == {"Veterans": "AB", "Rookies": "CD"}


def test_tie_breaks(example):
    assert "underdog" in str(club("A", example).command("rules check").blocks[1:])
    league = club("ABC", example, standings={"tie_breaks": ["underdog"]})
    league.adjust("A", "rerolls=4")
    league.adjust("B", "rerolls=3")
    assert order(league) == "CBA"
    win(league, "AB")
    assert order(league) == "ACB"


def test_trophies(example, cli):
    cli.configure(rules=["third_edition", example])
    playoffs = ("season", "playoffs", "--trophy", "Founders' Cup", "--auto")
    assert cli.codes(*playoffs) == ["unknown_trophy"]
    cli.text("season", "next")
    assert "At stake: Founders' Cup" in cli.text(*playoffs)


def test_check_schedule(example):
    league = club("AB", example)
    with refused("third_meeting"):
        league.command("schedule", legs=3)
    league.command("schedule", legs=2)
    assert sorted(pair for _, pair in drawn(league)) == ["AB", "BA"]


def test_check_pairing(example):
    league = club("AB", example)
    league.add_team("C", "Orc")
    league.command("schedule")
    games = {frozenset(pair) for _, pair in drawn(league) if len(pair) == 2}
    assert games == {frozenset("AC"), frozenset("BC")}


def test_check_seed(example):
    league = club("ABC", example)
    play(league, "CA", 5)
    play(league, "AB", 0)
    play(league, "BA", 0)
    outcome = league.command("season playoffs", teams=2)
    assert "C are passed over" in outcome.text and sorted(outcome.data["seeds"]) == ["A", "B"]
    league.undo()
    waived = league.do(StartPlayoffs(2), auto=True, waive="too_few_games", why="They were ill.")
    assert waived.data["seeds"][0] == "C"


def test_check_playoffs(example):
    league = club("ABC", example)
    with refused("odd_bracket"):
        league.command("season playoffs")
    assert len(league.command("season playoffs", teams=2).data["seeds"]) == 2


def test_check_closing(example):
    league = club("ABC", example)
    play(league, "AB")
    for command in ("season playoffs", "season next"):
        with refused("yet_to_play"):
            league.command(command)
    play(league, "AC")
    assert league.command("season next").data["champion"] == "A"


def test_crowned(example):
    league = club("AB", example)
    league.command("season playoffs", trophy="Spike! Magazine")  # which has no medals
    scorer = {1: {"touchdowns": 1}}
    league.finish(
        side("A", 2, scorer | {2: {"touchdowns": 1}}, mvp=11), side("B", 1, scorer, mvp=11)
    )
    improved = [(t, p.number) for t in "AB" for p in league.team(t).players for _ in p.advances]
    assert improved == [("A", 1), ("A", 2)]


def test_competition_won(example):
    league = club("ABCD", example)
    new(league, "round_robin", "ABC")
    win(league, "AB", "AC", "BC", competition="Cup")
    assert gained(league, "ABCD") == [3 * 5_000, 0, 0, 0]


def test_third_unopposed(example):
    league = club("ABCD", example)
    league.command("season playoffs", third_place=True)
    win(league, "AD", "BC")
    league.do(Retire("D"), auto=True, waive=["in_playoffs"], why="They have left town.")
    assert gained(league, "C") == [0]
    win(league, "AB")
    assert gained(league, "CD") == [40_000, 0]


def test_carries_over(example):
    league = club("AB", example)
    told = league.command("season next").text
    assert "Carries over: 2 teams, with all that they have but their gold." in told
    assert league.team("A").treasury == 0


def test_season_started(example):
    league = club("AB", example)
    league.adjust("A", "treasury=30000")
    league.command("season next")
    assert [league.team(name).treasury for name in "AB"] == [100_000, 300_000]


def test_season_ended(example):
    league = club("AB", example)
    league.finish(side("A", 1, fan_factor_change=0), side("B", fan_factor_change=0))
    league.command("season next")
    assert [league.team(name).has("fan_factor") for name in "AB"] == [5, 4]
