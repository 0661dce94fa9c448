"""What a league's own rule does is told, and shown, without its help."""

import re
from datetime import date, datetime

import pytest

from commish import (
    AddTeams,
    DrawSchedule,
    FinishMatch,
    Refused,
    StartMatch,
    StartPlayoffs,
    TeamFile,
    fixture_of,
    fixtures,
)
from commish.testing import check_conformance, refused, side
from commish_web.site import build, page
from competition_support import club, new, play_out, win
from serve_support import Site, found, text_of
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


@pytest.mark.parametrize("fault", ["raise KeyError('a secret')", "return Page({'only': 'data'})"])
def test_a_query_that_gives_no_page_does_not_stop_the_site(plugin, fault):
    source = QUERIES.replace('raise Refused([Objection("too_soon", "Nobody has played.")])', fault)
    text = build(third_edition(plugin("ours", source)))["more-rich-list.html"]
    assert ("cannot be shown" if "raise" in fault else "nothing to show") in text
    assert "a secret" not in text


def test_a_query_that_a_coach_may_not_run_is_not_published(plugin):
    rule = (
        "@hookimpl\ndef may_run(coach):\n    return False if coach.name == 'Coach of B' else None"
    )
    assert "more-rich-list.html" not in build(third_edition(plugin("ours", QUERIES + rule)))


def test_a_forecast_catches_up_on_overdue_rounds_one_a_day(cli):
    cli.add_teams("C", "D")
    cli.configure(rules=["third_edition", str(ROOT / "examples" / "hooks" / "check_fixture.py")])
    cli.text("schedule", "--start", date(2030, 1, 5), "--now", "2030-01-01T12:00")
    told = cli.text("forecast", "--seasons", 1, "--jobs", 1, "--now", "2030-01-13T12:00")
    assert "refused" not in told


def test_a_new_team_keeps_clear_of_reserved_numbers(new_league, plugin):
    rule = plugin("ours", "@hookimpl\ndef reserved_numbers():\n    return [1, 3]")
    league = new_league("third_edition", rule, teams="A")
    assert [one.number for one in league.team("A").players[:3]] == [2, 4, 5]
    players = [{"position": "Lineman", "count": 11, "number": 3}]
    file = TeamFile.parse({"name": "B", "coach": "Bo", "list": "Human", "players": players})
    with pytest.raises(Refused, match="The number 3 is reserved"):
        league.auto(AddTeams([file]))


def test_a_bar_on_a_seed_may_be_beyond_the_commissioner(plugin):
    rule = "@hookimpl\ndef check_seed():\n    return Objection('ban', 'No.', waivable=False)"
    with pytest.raises(Refused, match="A are passed over: No"):
        club("AB", plugin("ours", rule)).do(StartPlayoffs(), waive="ban", why="Please.")


def test_weather_from_a_table_that_nobody_declared_is_a_fault(plugin):
    source = (ROOT / "examples" / "winter.py").read_text("utf-8").replace("return WINTER", "pass")
    league = third_edition(plugin("ours", re.sub(r", table_edits=.*", ")", source)))
    with pytest.raises(Refused, match="gives the table winter"):
        league.do(StartMatch(["A", "B"]), auto=True, now=datetime(2030, 1, 1))


def test_a_leagues_plugins_go_on_sharing_a_hook_whose_name_commish_has_gained(plugin):
    declares = """
    @hookspec(combine="collected")
    def check_seed(view, seed): ...

    @hookimpl
    def rules_notes(view):
        return view.call(check_seed, 7)
    """
    answers = "@hookimpl\ndef check_seed(seed):\n    return f'Seed {seed} is lucky.'"
    league = third_edition(plugin("one", declares), plugin("two", answers))
    assert "Seed 7 is lucky." in league.command("rules check").data["notes"]
    assert len(league.command("season playoffs").data["seeds"]) == 2


def test_the_office_of_a_league_without_play_offs_offers_the_next_season(tmp_path):
    office = text_of(Site(found(tmp_path, season={"playoff_teams": 0})).person().get("/office"))
    assert "Begin the next season" in office and "play-offs" not in office


def test_a_rules_sort_stands_though_it_moves_nobody(plugin):
    rule = """
    @hookimpl
    def rework_table(table):
        for row in table:
            row.points = -row.points
        table.sort(key=lambda row: row.team)
    """
    league = club("AB", plugin("ours", rule))
    win(league, "AB")
    assert [(row.team, row.points) for row in league.standings()] == [("A", -3), ("B", 0)]


def test_a_skill_that_is_asked_for_by_name_is_refused_in_the_rules_own_words(new_league, plugin):
    rule = plugin(
        "ours", "@hookimpl\ndef check_advance():\n    return Objection('no_skills', 'None.')"
    )
    league = new_league("bb2025", rule)
    league.adjust("A", "experience=6", player=11)
    with refused("no_skills"):
        league.command("team advance", team="A", number=11, skill="Pro")
    league = third_edition(rule)
    finish = FinishMatch(report(side("A", 2, {1: {"touchdowns": 2, "skill": "Block"}}), side("B")))
    with refused("no_skills"):
        league.auto(finish)
    league.do(finish, auto=True, waive="no_skills", why="It was agreed.")
    assert "Block" in league.team("A").player(1).skills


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
