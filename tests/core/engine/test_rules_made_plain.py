"""What a league's own rule does is told, and shown, without its help."""

from datetime import date

import pytest

from commish import DrawSchedule, fixture_of, fixtures
from commish.testing import check_conformance, side
from commish_web.site import build, page
from competition_support import club, new, play_out, win
from support import ROOT, report, third_edition

LATE = """
@hookimpl(codes=["late"])
def league_points(view, result):
    fixture = fixture_of(view, result)
    if fixture and fixture.due and result.played > fixture.due:
        return Line("late", -1)
"""
QUERIES = """
from attrs import define

@define
class Rich(Query):
    "Show who is rich."
    command = "rich list"
    shown_to = "anyone"
    def show(self, view):
        if not view.league.results():
            raise Refused([Objection("too_soon", "Nobody has played.")])
        return Page.table(["Team", "Gold"], [[t.name, t.treasury] for t in view.league.teams()])

@define
class Secret(Rich):
    command = "secret list"
    shown_to = "coaches"

@define
class OfOne(Rich):
    command = "riches"
    team: TeamRef

@hookimpl
def commands():
    return [Rich, Secret, OfOne]
"""


def test_a_match_has_its_fixture_whichever_team_is_named_first():
    league = club("ABCD")
    league.auto(DrawSchedule(2))
    with league.view() as view:
        first = fixtures(view)[0]
        again = next(one for one in fixtures(view) if one.teams == first.teams[::-1])
        home, away = (view.league.names[id] for id in first.teams)
    for number, fixture in enumerate((first, again), 1):
        league.start(away, home)
        with league.view() as view:
            assert fixture_of(view, view.league.match(number)).id == fixture.id
        league.finish(side(away, 1), side(home))
    league.finish(side(home), side(away), friendly=True)
    with league.view() as view:
        found = [fixture_of(view, one) for one in view.league.results()]
        assert [one and one.id for one in found] == [first.id, again.id, None]
        assert fixture_of(view, view.league.match(1)).id == first.id


@pytest.mark.parametrize("format", ["knockout", "swiss", "round_robin"])
def test_every_result_of_a_competition_has_a_fixture_of_its_own(plugin, format):
    league = club("ABCD", plugin("late", LATE))
    new(league, format, "ABCD")
    play_out(league, "Cup")
    with league.view() as view:
        found = [fixture_of(view, one).id for one in view.league.results()]
    assert len(set(found)) == len(found) > 1


def test_free_play_has_no_fixture():
    league = club("AB")
    win(league, "AB")
    with league.view() as view:
        assert fixture_of(view, view.league.results()[0]) is None


def test_a_rules_league_points_are_told_under_the_table(cli, plugin):
    cli.configure(rules=["third_edition", plugin("late", LATE)])
    cli.text("schedule", "--start", date(2020, 1, 1))
    cli.text("match", "finish", cli.report(side("A", 1), side("B")), "--auto")
    assert "A: -1 (late)\nB: -1 (late)" in cli.text("standings")
    cli.text("publish", "site")
    assert "A: -1 (late)" in (cli.folder / "site" / "index.html").read_text("utf-8")


def test_a_forecast_plays_fixtures_on_time(cli, plugin):
    cli.add_teams("C", "D")
    cli.text("schedule", "--start", date(2030, 1, 5), "--every", 28, "--now", "2030-01-01T12:00")
    cli.write("late.toml", {"rules": ["third_edition", plugin("late", LATE)]})
    few = ("--seasons", 3, "--jobs", 1, "--now", "2030-01-03T12:00")
    usual, strict = cli.data("forecast", "late.toml", *few)
    assert usual["teams"] == strict["teams"]
    cli.write("early.toml", {"rules": ["third_edition", plugin("early", LATE.replace(">", "<"))]})
    assert usual["teams"] == cli.data("forecast", "early.toml", *few)[1]["teams"]
    usual, strict = cli.data("forecast", "late.toml", *few, "--now", "2031-01-01T12:00")
    points = [sum(team["points"] for team in row["teams"]) for row in (usual, strict)]
    assert points[0] - points[1] == pytest.approx(12)  # six games, and two teams in each


def test_a_query_for_anyone_is_a_page_of_the_site(plugin):
    league = third_edition(plugin("ours", QUERIES))
    assert [name for name in build(league) if "rich" in name or "secret" in name] == [
        "more-rich-list.html"
    ]
    assert "Rich list" in page(league, "index.html")
    assert "Nobody has played." in page(league, "more-rich-list.html")
    league.finish(side("A"), side("B"))
    assert "Gold" in page(league, "more-rich-list.html")


def test_help_shows_the_arguments_that_a_command_needs(cli, plugin):
    cli.configure(rules=["third_edition", plugin("ours", QUERIES)])
    assert "commish riches TEAM" in cli.text("riches", "--help").rpartition("Example")[2]


def test_a_command_whose_name_is_taken_is_still_to_be_found(cli, plugin):
    cli.configure(rules=["third_edition", plugin("ours", QUERIES.replace("riches", "team bail"))])
    assert "`commish third_edition team bail`" in cli.text("rules", "check")
    assert "jail" in cli.text("third_edition", "team", "bail", "--help")


def test_a_simulation_says_when_a_configuration_changed_nothing(nowhere, plugin):
    nowhere.write("a.toml", {"rules": ["third_edition"]})
    nowhere.write("b.toml", {"rules": ["third_edition", plugin("ours", QUERIES)]})
    nowhere.write("c.toml", {"rules": ["third_edition"], "third_edition": {"mvp_award": 9}})
    small = ("--seasons", 2, "--teams", 4, "--jobs", 1)
    told = nowhere.text("simulate", "a.toml", "b.toml", "c.toml", *small)
    assert "b changed no figure" in told and told.count("changed no figure") == 1


RETIRED = (
    "@hookimpl\ndef reserved_numbers(view, team):\n    return [3] if view.league.results() else []"
)


@pytest.mark.parametrize("base", ["bb2025", "jaded_pbbl"])
def test_no_journeyman_wears_a_reserved_number(new_league, plugin, base):
    league = new_league(base, plugin("ours", RETIRED))
    dead = {number: {"injury": "dead"} for number in range(1, 6)}
    league.finish(side("A", 0, dead), side("B"))
    league.start("A", "B")
    numbers = [player.number for player in league.team("A").players]
    assert len(numbers) >= 11 and 3 not in numbers
    league.finish(side("A"), side("B"))
    league.correct(1, side("A", 0, dead), side("B", 1))


def test_a_correction_takes_no_shirt_from_one_who_has_worn_it():
    league = third_edition(str(ROOT / "examples" / "hooks" / "reserved_numbers.py"))
    league.finish(side("A"), side("B"))
    league.command("team fire", team="A", number=3)
    league.command("team hire", team="A", position="Lineman", name="Odo")
    fatal = report(side("A", 0, {3: {"injury": "dead"}}), side("B"))
    league.amend(match=1, report=fatal, auto=True, drop=[league.log()[-2].id])
    assert league.team("A").player("Odo").number == 3


def test_conformance_finds_a_rule_that_no_correction_could_get_past(plugin):
    rule = "@hookimpl\ndef signed(team, player):\n    player.number = 1 + max(p.number for p in team.players)"
    with pytest.raises(AssertionError, match="cannot be corrected"):
        check_conformance("third_edition", plugin("ours", rule), mischief=0)
