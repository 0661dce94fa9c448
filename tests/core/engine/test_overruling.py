"""The commissioner can set aside any rule's objection, and nothing that cannot be meant."""

import pytest

from commish import Buy, FinishMatch, Hire, Retire
from commish.testing import broken_invariants, side
from support import HUMANS, refused, report, third_edition

STRICT = """
from attrs import define
from commish import *

@define
class Feast(Action):
    command = "feast"
    team: TeamRef
    def run(self, ctx):
        team = ctx.league.team(self.team)
        if not team.has("cheerleaders"):
            ctx.refuse("no_cheer", "No feast without cheerleaders.")
        ctx.pay(1000, "a feast", by=team)

@define
class Toast(Action):
    command = "toast"
    def run(self, ctx):
        champion = ctx.league.season.champion
        if champion is None:
            ctx.refuse("no_champion", "Nobody has won yet.")
        ctx.say(champion.upper())

@hookimpl
def commands(): return [Feast, Toast]
"""


def test_a_team_whose_coach_has_left_can_be_retired_early():
    league = third_edition("house_rules_2001")
    league.finish(side("A"), side("B"))
    with refused("too_soon_to_retire") as caught:
        league.auto(Retire("A"))
    assert caught.value.waivable == ["too_soon_to_retire"]
    league.do(Retire("A"), waive=["too_soon_to_retire"], why="he moved away")
    assert league.team("A").retired == 1


def test_a_refusal_says_how_and_the_log_and_the_site_show_the_reason(cli):
    cli.text("team", "buy", "A", "apothecary")
    second = ["team", "buy", "A", "apothecary"]
    assert "--waive item_limit --why" in cli.text(*second, code=1)
    assert cli.json(*second, code=1)["overrule"] == "--waive item_limit --why TEXT"
    cli.text(*second, "--waive", "item_limit", code=2)
    assert cli.codes(*second, "--waive", "other", "--why", "no") == ["item_limit"]

    cli.text(*second, "--waive", "item_limit", "--why", "won in a <raffle>")
    assert cli.data("log")[-1]["waived"] == [{"code": "item_limit", "why": "won in a <raffle>"}]
    assert "won in a <raffle>" in cli.text("log")
    cli.text("publish", "site")
    assert "won in a &lt;raffle&gt;" in (cli.folder / "site" / "log.html").read_text()


def test_a_waiver_holds_in_a_replay_and_for_no_other_command(league):
    first = league.auto(Buy("B", "cheerleader")).entry
    league.do(Buy("A", "apothecary", 2), waive="item_limit", why="a raffle")
    league.void(first)
    assert league.team("A").has("apothecary") == 2
    with refused("item_limit"):
        league.auto(Buy("A", "apothecary"))


def test_a_waiver_lasts_through_questions(cli):
    cli.text("schedule")
    cli.text("match", "forfeit", "A", "B")
    reply = cli.json("match", "start", "A", "B", "--waive", "not_scheduled", "--why", "x", code=3)
    cli.text("answer", reply["id"], "--auto")
    assert cli.data("match", "list")[-1]["status"] == "started"


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (Hire("Z", "Lineman"), "unknown_team"),
        (Hire("A", "Juggler"), "unknown_position"),
        (Hire("A", "Lineman", number=1), "number_taken"),
        (FinishMatch(report(side("A", 0, {40: {}}), side("B"))), "unknown_player"),
        (FinishMatch(report(side("A", tuchdowns=1), side("B"))), "unknown_key"),
        (FinishMatch(report(side("A"), side("A"))), "bad_teams"),
        (FinishMatch(teams=["A", "B"], score="lots"), "bad_score"),
    ],
)
def test_what_cannot_be_meant_cannot_be_waived(league, action, code):
    with refused(code) as caught:
        league.do(action, auto=True, waive=code, why="I insist")
    assert caught.value.waivable == []


def test_a_rule_that_refuses_outright_goes_on_if_it_can(tmp_path):
    (tmp_path / "strict.py").write_text(STRICT)
    league = third_edition(str(tmp_path / "strict.py"))
    feast, toast = (league.rules.commands[name][1] for name in ("feast", "toast"))
    league.do(feast("A"), waive="no_cheer", why="a birthday")
    assert league.team("A").treasury == 299_000
    with refused("cannot_waive"):
        league.do(toast(), waive="no_champion", why="I insist")


def test_an_injured_player_who_is_let_play_misses_a_later_match(league):
    league.finish(side("A", 0, {1: {"injury": "Smashed Knee"}}), side("B"))
    scored = FinishMatch(report(side("A", 1, {1: {"touchdowns": 1}}), side("B")))
    league.do(scored, auto=True, waive="player_absent", why="nobody noticed")
    player = league.team("A").player(1)
    assert (player.misses, player.career["touchdowns"]) == (1, 1)


def test_a_roster_over_budget_is_founded_in_debt(cli):
    players = [{"position": "Lineman", "count": 11}]  # 550,000, and 550,000 more below
    buy = HUMANS["buy"] | {"rerolls": 10}
    file = cli.write(
        "c.toml", {"name": "C", "coach": "C", "list": "Human", "players": players, "buy": buy}
    )
    cli.text("team", "add", file, "--waive", "over_budget", "--why", "agreed")
    team = cli.data("team", "show", "C")
    assert (team["treasury"], team["debt"]) == (0, 100_000)


def test_a_waiver_that_was_not_needed_is_not_recorded(league):
    league.do(Hire("A", "Blitzer"), waive="position_limit", why="never needed")
    assert league.log(1)[0].waived == [] and broken_invariants(league) == []


def test_a_one_file_rule_has_a_hook_of_its_own_and_suggests_by_name(tmp_path):
    rule = STRICT.replace(
        "ctx.pay(1000,", "ctx.suggest(Feast(self.team)); ctx.pay(ctx.call(fare).total,"
    )
    rule += """
@hookspec(combine="summed")
def fare(view, lines): "What a feast costs."

@hookimpl(specname="fare")
def ale(): return Line("ale", 2000)
"""
    (tmp_path / "strict.py").write_text(rule)
    league = third_edition(str(tmp_path / "strict.py"))
    outcome = league.do(league.rules.commands["feast"][1]("A"), waive="no_cheer", why="a birthday")
    assert league.team("A").treasury == 298_000 and outcome.next == ["feast A"]
