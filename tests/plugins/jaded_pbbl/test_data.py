"""What a program reads in place of the prose, and what is loaded to play."""

import subprocess
import sys

from commish import StartMatch
from commish.display.forms import describe
from jaded_pbbl.stars import ListStars, StrikeQuirk
from jaded_support import jaded, make_star
from support import adjust


def test_the_list_of_stars_knows_its_teams_players_and_quirks():
    league = jaded()
    make_star(league, "A", 1, "Wise Guy", "Lucky")
    [(team, _, star, *_, quirks)] = league.show(ListStars()).blocks[0].rows
    assert (team.value, star.value) == (league.team("A").id, league.team("A").player(1).id)
    assert quirks.value == ["Wise Guy", "Lucky"]


def test_only_a_quirk_that_the_club_has_is_offered_for_striking():
    league = jaded()
    make_star(league, "A", 1, "Lucky")
    make_star(league, "B", 1, "Despised")
    [field] = [one for one in describe(StrikeQuirk) if one.name == "quirk"]
    with league.view() as view:
        assert field.legal(view, view.league.team("A")) == ["Lucky"]


def test_each_inducement_is_offered_with_its_price():
    league = jaded()
    adjust(league, "A", "treasury=+100000")
    [waiting] = league.do(StartMatch(["A", "B"])).waiting
    prices = {choice.label: choice.detail for choice in waiting.question.choices}
    assert prices["Mercenary Lineman"] == "80,000"  # 50,000 and the fee of 30,000


def test_a_real_match_loads_no_stand_in():
    script = """
import sys
from commish.testing import Sandbox, side
league = Sandbox.in_memory(["jaded_pbbl", "mixed_race", "house_rules_2001"])
for name in "AB":
    league.add_team(name, "Human", {"Lineman": 11}, buy={"fan_factor": 1})
league.finish(side("A", 1), side("B"))
print(*sys.modules)
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    plugins = ("jaded_pbbl", "mixed_race", "house_rules_2001")
    assert {f"{name}.simulation" for name in plugins}.isdisjoint(run.stdout.split())
