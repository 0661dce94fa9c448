"""The README's examples. Its first league is played by real processes."""

import re
import tomllib

from commish.testing import side
from support import ROOT, blocks, commands, needs_posix, shell


def test_the_first_command_installs_commish_and_plays_a_season(nowhere):
    """Installing needs a package index, so only `.ci/run` does that."""
    *install, demo = blocks("README.md", "sh")[0].split(" && ")
    assert install == ["python3 -m venv .venv", ". .venv/bin/activate", "pip install ."]
    assert "commish" in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    [words] = commands(demo)
    assert "Champions: " in nowhere.text(*words)
    assert "Play-offs" in (nowhere.folder / "demo" / "site" / "index.html").read_text("utf-8")


def test_ci_runs_the_readmes_test_command():
    [command] = [block.strip() for block in blocks("README.md", "sh") if "pytest" in block]
    assert command in (ROOT / ".ci" / "run").read_text()


@needs_posix
def test_the_readme_takes_a_newcomer_to_the_standings(tmp_path):
    [first_league] = [block for block in blocks("README.md", "sh") if "commish init" in block]
    printed = shell(first_league, tmp_path)
    assert re.search(r"1 +Ashford Anvils +1 +1 +0 +0 +2-1 +0-0 +3\n", printed)


def test_the_house_rule_pays_both_teams_for_a_first_meeting_only(new_league, tmp_path):
    [source] = blocks("README.md", "python")
    (rule := tmp_path / "ours.py").write_text(source)
    league = new_league("third_edition", str(rule))
    told = [league.finish(side("A", 1), side("B")).text for _ in range(2)]
    assert [text.count("+10,000 first meeting") for text in told] == [2, 0]
