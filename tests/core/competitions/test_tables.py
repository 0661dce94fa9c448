"""What league.toml can do to a table, and what a plugin can."""

import pytest

from commish import DrawSchedule, NextSeason, StartPlayoffs
from commish.testing import side
from competition_support import club, gained, new, order, play, points, win
from support import adjust, refused

TWO_HURT = {1: {"casualties": 2}}


@pytest.mark.parametrize(
    ("bonus", "score", "expected"),
    [
        ({"scored": 3}, (3, 2), (4, 0)),
        ({"scored": 3}, (3, 3), (2, 2)),
        ({"conceded": 0}, (1, 0), (4, 0)),
        ({"conceded": 0}, (0, 0), (2, 2)),
        ({"casualties": 2}, (0, 1), (1, 3)),
        ({"casualties": 3}, (0, 1), (0, 3)),
        ({"margin": 2}, (3, 1), (4, 0)),
        ({"margin": 2}, (2, 1), (3, 0)),
        ({"lost_by": 1, "points": 0.5}, (2, 1), (3, 0.5)),
        ({"lost_by": 1}, (2, 0), (3, 0)),
        ({"scored": 2, "conceded": 0}, (2, 1), (3, 0)),
    ],
)
def test_bonus_points(bonus, score, expected):
    league = club("AB", standings={"bonus": [bonus]})
    league.finish(side("A", score[0], TWO_HURT), side("B", score[1]))
    assert (points(league)["A"], points(league)["B"]) == expected


def test_giving_up_earns_no_bonus():
    league = club("AB", standings={"bonus": [{"conceded": 0}]})
    win(league, "AB")
    league.finish(side("A", 0), side("B", 0, conceded=True))
    assert points(league) == {"A": 3 + 4, "B": 0}


def test_half_points_last_into_a_closed_season(cli):
    cli.configure(standings={"points": {"win": 2.5, "loss": 0.5}})
    cli.text("match", "finish", cli.report(side("A", 1), side("B")), "--auto")
    cli.text("adjust", "B", "points=+0.25", "--why", "painted")
    cli.text("season", "next")
    table = cli.data("standings", "--season", 1)
    assert [row["points"] for row in table] == [2.5, 0.75]
    assert [line["amount"] for line in table[1]["lines"]] == [0.5, 0.25]
    assert "B: +0.25 (painted)" in cli.text("standings", "--season", 1)


def test_head_to_head_score_difference():
    league = club(
        "ABC", standings={"tie_breaks": ["head_to_head", "head_to_head_score_difference"]}
    )
    for pair, scored in (("BA", 3), ("AB", 1), ("AC", 9), ("BC", 1)):
        play(league, pair, scored)
    assert order(league) == "BAC"


@pytest.mark.parametrize(
    ("section", "said"),
    [
        ({"standings": {"bonus": [{"points": 1}]}}, "needs one of scored"),
        ({"standings": {"bonus": [{"scord": 3}]}}, 'Did you mean "scored"'),
        ({"standings": {"points": {"win": float("nan")}}}, "win"),
        ({"season": {"awards": [{"name": "X"}]}}, "needs either player"),
        ({"season": {"awards": [{"name": "X", "player": "tochdowns"}]}}, '"touchdowns"'),
        ({"season": {"awards": [{"name": "X", "team": "win"}]}}, 'Did you mean "wins"'),
        ({"season": {"competitions": [{"name": "X", "format": "swis"}]}}, 'Did you mean "swiss"'),
    ],
)
def test_a_mistake_in_league_toml_is_named(cli, section, said):
    cli.configure(**section)
    told = cli.text("rules", "check", code=1)
    assert said.lower() in told.lower() and "league.toml" in told


def test_a_trophy_with_the_leagues_own_name():
    league = club("AB", season={"trophies": ["Tin Pot"]})
    with refused("unknown_trophy"):
        league.auto(StartPlayoffs(2, trophy="Lead Pan"))
    assert league.auto(StartPlayoffs(2, trophy="tin pot")).data["trophy"] == "Tin Pot"


def test_with_no_play_offs_the_table_wins_it():
    league = club("ABC", season={"trophies": [{"name": "Tin Pot", "prizes": [30, 10]}]})
    win(league, "CA", "CB", "BA")
    league.auto(NextSeason())
    assert gained(league, "ABC") == [0, 10, 30]


def test_awards_are_for_the_league_itself_and_level_winners_share():
    awards = [
        {"name": "Top Scorer", "player": "touchdowns", "prize": "20k"},
        {"name": "Best Defence", "team": "fewest_conceded", "prize": 1000},
        {"name": "Wooden Spoon", "team": "score_difference", "lowest": True, "prize": 7},
    ]
    league = club("ABC", season={"awards": awards})
    new(league, "free")
    for name, number, competition in (("A", 2, "League"), ("B", 2, "League"), ("B", 3, "Cup")):
        scorer = side(name, number, {1: {"touchdowns": number}}, winnings=0)
        league.finish(scorer, side("C", winnings=0), competition=competition)
    assert "Wooden Spoon: C, 7" in league.auto(NextSeason()).text
    assert gained(league, "ABC") == [10_500, 10_500, 7]
    assert "Top Scorer: Lineman 1 of A, 10,000" in league.command("standings", season=1).blocks


def test_a_plugin_reads_the_whole_table_and_it_is_ranked_again(plugin):
    rule = """
        @hookimpl
        def rework_table(table):
            table[-1].points += table[0].points + 1
    """
    league = club("ABC", plugin("lantern", rule))
    adjust(league, "B", "points=+5")
    assert [(row.rank, row.team, row.points) for row in league.standings()] == [
        (1, "C", 6),
        (2, "B", 5),
        (3, "A", 0),
    ]


def test_or_sets_the_order_itself(plugin):
    league = club("ABC", plugin("upside", "@hookimpl\ndef rework_table(table): table.reverse()"))
    assert [(row.rank, row.team) for row in league.standings()] == [(1, "C"), (2, "B"), (3, "A")]


def test_a_plugin_postpones_a_fixture_and_hands_a_place_on(plugin):
    rule = """
        from datetime import date
        @hookimpl
        def shape_draw(timetable):
            timetable.swap_rounds(1, 3)
            timetable.move(timetable.in_round(1)[0], due=date(2030, 1, 1))
        @hookimpl
        def retired(ctx, team):
            with Timetable.of(ctx, ctx.league.season) as timetable:
                timetable.hand_on(team, ctx.league.team("Reserves"))
        @hookimpl
        def competition_won(ctx, competition, champion):
            ctx.say(f"Hail {champion}, of the {competition}")
    """
    league = club("ABCD", plugin("shaper", rule))
    league.auto(DrawSchedule())
    league.add_team("Reserves")
    league.command("team retire", team="B")
    first = league.command("fixtures").data[0]
    assert (first["teams"], first["due"]) == (["A", "Reserves"], "2030-01-01")
    win(league, ["Reserves", "A"])
    assert "Hail Reserves, of the League" in league.auto(NextSeason(drop_unplayed=True)).text
