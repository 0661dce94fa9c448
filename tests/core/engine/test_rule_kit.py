"""What a house rule can reach for, and that it follows corrections."""

from datetime import UTC, date, datetime

import pytest

from commish import NewTeam, NextSeason, grant_advance, next_threshold
from commish.testing import refused, side
from support import blocks

BASES = ["third_edition", "jaded_pbbl", "bb2025", "team_manager_cards"]
IMPORTS = "from attrs import define\nfrom commish import *\n"


@pytest.fixture
def under(new_league, tmp_path):
    def make(source, base="third_edition"):
        (rule := tmp_path / "rule.py").write_text(IMPORTS + source, "utf-8")
        return new_league(base, str(rule))

    return make


def from_the_tutorial(word):
    [block] = [block for block in blocks("docs/house_rules.md", "py") if word in block]
    return block


def command_that(body):
    return f"""
@define
class Favour(Action):
    "Do a team a favour."
    command = "favour"
    team: TeamRef
    def run(self, ctx):
        team = ctx.league.team(self.team)
        {body}

@hookimpl
def commands():
    return Favour
"""


@pytest.mark.parametrize(
    ("hook", "started"),
    [("check_fixture", False), ("check_report", False), ("check_report", True)],
)
def test_a_check_goes_by_the_reports_date(under, hook, started):
    league = under(f"""
@hookimpl
def {hook}(match):
    if match.played.year == 2020:
        return Objection("closed", "No games that year.")
""")
    if started:
        league.start("A", "B")
    with refused("closed"):
        league.finish(side("A"), side("B"), played=date(2020, 5, 1))


def test_a_table_is_found_by_its_name(new_league):
    with new_league("third_edition", teams="").view() as view:
        assert view.look_up(view.rules.table("titles"), 6).rolls == 1
        with refused("unknown_table"):
            view.rules.table("title deeds")


@pytest.mark.parametrize("base", BASES)
def test_the_next_threshold_is_where_he_improves(new_league, base):
    league = new_league(base, teams="A")
    with league.view() as view:
        team = view.league.team("A")
        player = team.players[0]
        threshold = next_threshold(view, team, player)
        assert player.experience == league.team("A").players[0].experience < threshold
    for experience, improved in ((threshold - 1, []), (threshold, [player.number])):
        league.adjust("A", f"experience={experience}", player=player.number)
        assert league.command("team improve", team="A").data["improved"] == improved


@pytest.mark.parametrize("base", BASES)
def test_a_granted_improvement_is_extra_and_survives_a_correction(under, base):
    league = under(command_that("grant_advance(ctx, team, team.players[0])"), base)
    league.adjust("B", "treasury=+1")
    earlier, experience = league.log()[-1].id, league.team("A").players[0].experience
    league.command("favour", team="A")
    taken = league.team("A").players[0].advances
    assert len(taken) == 1
    with league.view() as view:
        a, b = view.league.teams()
        ours, theirs = (next_threshold(view, team, team.players[0]) for team in (a, b))
        assert ours == theirs or base == "bb2025"  # where each costs more than the last
    league.command("void", entry=earlier)
    player = league.team("A").players[0]
    assert (player.advances, player.experience, league.pending()) == (taken, experience, [])


def test_one_who_cannot_improve_has_no_threshold_and_gains_nothing(new_league):
    league = new_league("third_edition", teams="A")

    def rule(ctx):
        team = ctx.league.team("A")
        (player := team.players[0]).tags.append("star")
        grant_advance(ctx, team, player)
        assert next_threshold(ctx, team, player) is None
        player.tags.remove("star")

    league.apply(rule)
    assert league.team("A").players[0].advances == []


def test_an_inner_action_stands_and_falls_with_the_outer(under):
    body = 'ctx.pay(10_000, "a gift", to=team); ctx.do(Hire(team.name, "Linewoman"))'
    league = under(command_that(body))
    league.adjust("A", "treasury=0")
    with refused("cannot_afford"):
        league.command("favour", team="A")
    before = league.team("A")
    assert before.treasury == 0
    league.adjust("A", "treasury=100k")
    earlier = league.adjust("B", "treasury=0").entry
    league.command("favour", team="A")
    players = [player.id for player in league.team("A").players]
    assert len(players) == len(before.players) + 1
    league.command("void", entry=earlier)
    assert [player.id for player in league.team("A").players] == players


def test_a_match_cannot_be_started_inside_another_action(under):
    league = under(command_that('ctx.do(StartMatch(["A", "B"]))'))
    with refused("plugin_error"):
        league.command("favour", team="A")


def test_a_champion_without_play_offs_is_rewarded_and_a_correction_moves_it(under):
    league = under(from_the_tutorial("ctx.do("))

    def leaders():
        return [name for name in "AB" if "Leader" in league.team(name).players[0].skills]

    league.finish(side("A", 1), side("B"))
    league.command("season next")
    assert leaders() == ["A"]
    league.correct(1, side("A"), side("B", 1))
    assert (leaders(), league.pending()) == (["B"], [])
    league.command("undo")
    assert leaders() == ["A"]
    league.command("amend", match=1, report={"teams": [side("A"), side("B", 2)]})
    assert leaders() == ["B"]


def test_a_rule_is_waived_for_one_player(under):
    league = under("""
@hookimpl
def check_release(player):
    return Objection("for_life", "Nobody leaves.")

@hookimpl
def waive(objection, player):
    return (objection.code == "for_life" and player.number == 2) or None
""")
    with refused("for_life"):
        league.command("team fire", team="A", number=1)
    league.command("team fire", team="A", number=2)


def test_an_unplayed_match_is_drawn_and_its_awards_count(under):
    league = under(from_the_tutorial("rained_off"))
    league.command("match forfeit", team="A", opponent="B", both=True)
    assert [(row.drawn, row.points) for row in league.standings()] == [(1, 1), (1, 1)]
    with league.view() as view:
        assert [(team.name, n) for team, _, n in view.league.leaders("mvps")] == [
            ("A", 1),
            ("B", 1),
        ]
    assert league.team("A").players[0].name in str(league.command("stats").data)


def test_a_match_arranged_as_a_draw_is_not_called_a_forfeit(under):
    league = under("""
@hookimpl
def arrange_match(match):
    match.status = "forfeited"
    for side in match.sides:
        side.outcome = "draw"
""")
    assert "counts as a draw" in league.start("A", "B").text
    assert [row.drawn for row in league.standings()] == [1, 1]


def test_the_days_of_joining_and_of_a_new_season_are_kept_through_a_correction(new_league):
    league = new_league("third_edition", teams="")
    days = [datetime(2020, month, 1, 12, tzinfo=UTC) for month in (1, 2, 3, 4)]
    for name, day in zip("ABC", days, strict=False):
        league.do(NewTeam(name, "Human", name), auto=True, now=day)
    league.do(NextSeason(), auto=True, now=days[3])
    league.command("void", entry=league.log()[1].id)
    with league.view() as view:
        assert [team.joined.month for team in view.league.teams()] == [1, 3]
        assert [view.league.season_of(number).began.month for number in (1, 2)] == [1, 4]


def test_a_number_stays_with_what_it_is_about(under):
    body = """for one in ctx.league.teams():
            if one.treasury:
                one.state(Ticket).number = ctx.next_number("ticket", one)"""
    league = under("@define\nclass Ticket:\n    number: int = 0\n" + command_that(body))
    league.adjust("A", "treasury=0")
    league.adjust("B", "treasury=1")
    gift = league.adjust("A", "treasury=1").entry
    league.command("favour", team="A")
    league.command("void", entry=gift)
    assert league.documents()[f"team/{league.team('B').id}"]["states"]["rule.Ticket"] == {
        "number": 2
    }
