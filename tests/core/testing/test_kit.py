"""What a plugin's author meets: mistakes, the conformance check, the scaffold and the tutorial."""

import re
import runpy
import subprocess
import sys
import tomllib

import pytest

from commish import Refused
from commish.testing import Sandbox, check_conformance, side
from support import ROOT, blocks

HEAD = "import random\nfrom attrs import Factory, define\nfrom commish import *\n"


@pytest.fixture
def plugin(tmp_path):
    def write(source):
        (tmp_path / "ours.py").write_text(HEAD + source)
        return str(tmp_path / "ours.py")

    return write


def steps(*each):
    return f"@hookimpl\ndef steps(): return [{', '.join(each)}]"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("@hookimpl\ndef winings(): pass", 'Did you mean "winnings"'),
        ("@hookimpl\ndef winnings(teem): pass", 'no argument "teem"'),
        ("def winnings(): pass", "winnings (ours.py, line 4) is named after a hook"),
        ("@hookimpl\ndef winnings(): return 10_000", "must give Line"),
        ("@hookimpl\ndef winnings(): return Line('half', 5 / 2)", "whole number"),
        ("@hookimpl\ndef check_fixture(): return 'No.'", "must give Objection"),
        ("@hookimpl\ndef choose_mvp(): return 7", "must give Player"),
        ("@hookimpl\ndef match_finished(ctx): yield ctx.say('Hi')", "uses yield"),
        ("@hookimpl\ndef winnings(): return 1 // 0", "ours.py, line 5: ZeroDivisionError"),
        ("class S: n = 0\n@hookimpl\ndef winnings(team): team.state(S)", "needs attrs' @define"),
        ("@hookimpl\ndef winnings(): pass\n@hookimpl\ndef winnings(): pass", "written twice"),
        ("@hookimpl\ndef match_finished(): return Line('x', 1)", "this hook takes none"),
        ("@hookimpl\ndef winnings(): return Line(1, 'x')", "label first"),
        ("@hookimpl\ndef winnings(ctx, team): ctx.league.results(team)", "a Season or its number"),
        ("PLUGIN = Plugin(needs=('absent',))", "needs absent, which is not installed"),
        (steps("Step('post_match', 'a', print, after='winings')"), 'Did you mean "winnings"'),
        (
            steps(
                "Step('post_match', 'a', print, after='b')",
                "Step('post_match', 'b', print, after='a')",
            ),
            "has no place either",
        ),
        (
            steps("Step('post_match', 'a', print, after='experience', before='winnings')"),
            "the other way round",
        ),
    ],
)
def test_a_mistake_is_explained(plugin, source, said):
    with pytest.raises(Refused) as caught:
        league = Sandbox.in_memory(["third_edition", plugin(source)])
        league.add_team("A"), league.add_team("B")
        league.finish(side("A"), side("B"))
    assert said in str(caught.value) and "ours" in str(caught.value)


def test_a_prize_for_last_seasons_top_scorer(plugin, new_league):
    source = (
        "@hookimpl\ndef season_started(ctx, season):\n"
        " team, player, _ = ctx.league.leaders('touchdowns', ctx.league.season_of(season.number - 1))[0]\n"
        " ctx.pay(7, 'top scorer', to=team); ctx.say(f'{player} in season {season.number}')"
    )
    league = new_league("third_edition", plugin(source))
    league.finish(
        side("A", 1, {1: {"touchdowns": 1}}), side("B", 2, {4: {"touchdowns": 2, "injury": "dead"}})
    )
    held = league.team("B").treasury
    assert re.search("#4 .* in season 2", league.command("season next").text)
    assert league.team("B").treasury == held + 7


def test_a_helper_may_share_a_hooks_name(plugin, new_league):
    source = "def price(): return 5\n@hookimpl\ndef winnings(): return Line('tip', price())"
    league = new_league("third_edition", plugin(source))
    assert "+5 tip" in league.finish(side("A"), side("B")).text


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("@hookimpl\ndef winnings(): return Line('luck', random.randrange(10**6))", "two ways"),
        ("n = []\n@hookimpl\ndef winnings(): n.append(1); return Line('n', len(n))", "two ways"),
        (
            "@define\nclass S:\n seen: dict = Factory(dict)\n"
            "@hookimpl\ndef match_finished(match): match.state(S).seen[1] = 2",
            "S.seen does not round-trip",
        ),
        (
            "@hookimpl\ndef crowned(champion): champion.assets['rerolls'] = -1",
            "has -1 rerolls",
        ),
        ("@hookimpl\ndef crowned(): raise KeyError('cup')", "a season stopped"),
        (
            "@hookimpl\ndef winnings(ctx): return Line('show', 1000 * ctx.watched)",
            "a simulation stores something else for team/",
        ),
    ],
)
def test_the_conformance_check_finds(plugin, source, said):
    with pytest.raises(AssertionError, match=said):
        check_conformance("third_edition", plugin(source))


def test_rules_hooks_lists_codes_and_steps(cli):
    data = cli.data("rules", "hooks")
    hooks = {hook["name"]: hook for hook in data["hooks"]}
    assert {"roll", "gate", "win"} <= hooks["winnings"]["line_codes"].keys()
    assert {"touchdowns", "mvps"} <= hooks["experience"]["line_codes"].keys()
    assert {"roster_full", "star_limit"} <= hooks["check_signing"]["objection_codes"].keys()
    assert "winnings" in data["steps"]["post_match"]
    assert "roster_full" in cli.text("rules", "hooks", "check_signing")


def run_pytest(folder):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True
    )
    assert "2 passed" in done.stdout, done.stdout


def test_plugin_new_writes_a_package_and_never_over_one(nowhere):
    nowhere.text("plugin", "new", "pay-day")
    project = tomllib.loads((nowhere.folder / "pay-day" / "pyproject.toml").read_text())
    assert project["project"]["entry-points"]["commish"] == {"pay_day": "commish_pay_day"}
    assert nowhere.codes("plugin", "new", "pay-day") == ["folder_exists"]
    for name in ("../up", "3rd", "class", "third_edition"):
        assert nowhere.codes("plugin", "new", name) == ["bad_plugin_name"]


def test_the_tutorial_runs(nowhere):
    rule, tests = blocks("docs/house_rules.md", "python")
    assert rule == (ROOT / "examples" / "first_meeting.py").read_text()
    nowhere.write("first_meeting.py", rule)
    nowhere.write("test_ours.py", tests)
    run_pytest(nowhere.folder)

    nowhere.text("init", ".", "--rules", "third_edition")
    nowhere.write(
        "league.toml", 'name = "X"\n' + "".join(blocks("docs/house_rules.md", "toml")[::-1])
    )
    assert 'league.toml changes the table "stars"' in nowhere.text("rules", "check")
    for name in "AB":
        nowhere.text("team", "new", name, "--list", "Human", "--auto")
    tried = nowhere.text("match", "finish", "--team", "A", "--team", "B", "--dry-run")
    assert "+10,000 first meeting (first_meeting)" in tried
    assert nowhere.data("match", "list") == []


def test_the_reference_is_current():
    pages = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))["pages"]()
    assert [path.name for path in pages] == ["reference.md", "hooks.md"]
    for path, written in pages.items():
        assert written == path.read_text("utf-8"), "run the script again"


def test_a_new_league_can_name_a_file_that_is_beside_its_folder(nowhere):
    rule = nowhere.write("ours.py", (ROOT / "examples" / "first_meeting.py").read_text())
    nowhere.text("init", "new", "--rules", f"third_edition,{rule}")
    listed = nowhere.data("-C", "new", "rules", "list")
    assert "ours" in [row["name"] for row in listed if row["in_force"]]
