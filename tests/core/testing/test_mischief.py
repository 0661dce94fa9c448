"""The mischievous coaches, and the invariants that they try to break."""

import re

import pytest

from commish import Hire
from commish.testing import Sandbox, broken_invariants, check_conformance
from commish.testing.mischief.search import search
from support import COMBINATIONS, adjust, needs_posix, shell, sized, third_edition

MASCOTS = """
    from typing import Annotated
    from attrs import define, frozen

    @define
    class Mascots:
        number: int = 0

    @define
    class Adopt(Action):
        command = "mascot adopt"
        team: TeamRef

        def run(self, ctx):
            held = ctx.league.team(self.team).state(Mascots)
            if held.number:
                ctx.refuse("one_mascot", "One is enough.")
            held.number += 1

    @frozen
    class MascotKeys:
        mascot_found: bool = False

    @hookimpl
    def commands(): return Adopt

    @hookimpl
    def keys(): return Keys("report.team", MascotKeys)

    @hookimpl
    def report_received(match):
        for team in match.teams:
            team.state(Mascots).number += match.report_of(team).keys(MascotKeys).mascot_found

    @hookimpl
    def team_invariants(team):
        if team.state(Mascots).number > 1:
            return Objection("one_mascot", f"{team} has two mascots.")
"""


def commands_in(fault):
    return re.findall(r"^commish (\w+ \S+)", str(fault.value), re.MULTILINE)


@needs_posix
def test_they_find_a_gap_in_a_strangers_plugin_and_print_commands_that_show_it(plugin, tmp_path):
    with pytest.raises(AssertionError, match="has two mascots") as fault:
        check_conformance("third_edition", plugin("mascots", MASCOTS), seasons=0)
    # Two teams, two ways to a mascot, and `init` and `rules check` around them.
    assert len(commands_in(fault)) == 6 and "mascot_found = true" in str(fault.value)
    script = str(fault.value).split("In an empty folder:")[1].split("An invariant")[0]
    (tmp_path / "empty").mkdir()
    assert "has two mascots. (mascots: one_mascot)" in shell(script, tmp_path / "empty")


@needs_posix
def test_the_commands_bring_the_files_and_options_with_them(plugin, tmp_path):
    plugin("mascots", MASCOTS)
    config = {"third_edition": {"starting_cash": "1,234,000"}}
    with pytest.raises(AssertionError, match="has two mascots") as fault:
        check_conformance("third_edition", "mascots.py", seasons=0, config=config, folder=tmp_path)
    script = str(fault.value).split("In an empty folder:")[1].split("An invariant")[0]
    (tmp_path / "empty").mkdir()
    assert "has two mascots. (mascots: one_mascot)" in shell(script, tmp_path / "empty")
    assert "1,234,000" in (tmp_path / "empty" / "league.toml").read_text("utf-8")


def test_they_find_a_crash_in_a_strangers_command(plugin):
    source = MASCOTS.replace('ctx.refuse("one_mascot", "One is enough.")', "held.numbr")
    source = source.replace("number > 1", "number > 99")
    with pytest.raises(AssertionError, match="AttributeError") as fault:
        check_conformance("third_edition", plugin("mascots", source), seasons=0)
    assert commands_in(fault)[-2].startswith("mascot adopt")


@pytest.mark.parametrize("rules", COMBINATIONS, ids="+".join)
def test_they_find_nothing_in_the_bundled_rules(rules):
    first = 2 * COMBINATIONS.index(rules)
    tried = search(Sandbox.in_memory(rules).rules, range(first, first + sized(1, 2)))
    assert sum(times for (_, went_through), times in tried.items() if went_through) > 20


def test_rules_check_names_what_an_overlay_added_in_mid_season_finds(cli):
    cli.add_teams("C")
    for team in "BC":
        cli.text("adjust", team, "coach=Coach A", "--why", "a takeover")
    assert cli.data("rules", "check")["broken"] == []
    cli.configure(rules=["third_edition", "house_rules_2001"])
    [broken] = cli.data("rules", "check")["broken"]
    assert (broken["code"], broken["plugin"]) == ("too_many_teams", "house_rules_2001")
    assert "Coach A may have 2 active teams at most." in cli.text("rules", "check")


def test_what_the_commissioner_overruled_is_no_fault_in_a_test():
    league = third_edition()
    adjust(league, "A", "treasury=900k")
    for _ in range(2):
        league.command("team hire", team="A", position="Blitzer")
    league.do(Hire("A", "Blitzer"), waive="position_limit", why="x")
    assert len(league.team("A").players) == 14 and broken_invariants(league) == []
