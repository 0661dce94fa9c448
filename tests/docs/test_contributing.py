"""The examples for contributors. Most take minutes, so they are checked short of a full run."""

import re
import runpy
import shlex
import subprocess
import sys
import tomllib
from collections import Counter
from importlib import import_module

import pytest

from support import ROOT, blocks

PAGE = "CONTRIBUTING.md"


def test_ci_runs_the_tests_and_each_linter():
    install, *checks = re.split(r" && |\n", blocks(PAGE, "sh")[0].strip())
    extras = re.fullmatch(r'pip install -e "\.\[(.*)\]"', install)[1].split(",")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert set(extras) <= project["optional-dependencies"].keys()
    script = (ROOT / ".ci" / "run").read_text()
    assert [check for check in checks if check not in script] == []


def test_the_mischief_script_asks_for_so_many_runs_of_each_combination(monkeypatch):
    """The runs themselves are left out: tests/core/testing/test_mischief.py makes real ones."""
    _, script, *arguments = blocks(PAGE, "sh")[1].split()
    seeds = []
    monkeypatch.setattr(sys, "argv", [script, *arguments])
    monkeypatch.setattr(
        import_module("commish.testing.mischief.search"),
        "search",
        lambda _, one: seeds.extend(one) or Counter(),
    )
    found = runpy.run_path(str(ROOT / script))
    assert found["main"]() == 0
    assert seeds == [*range(200)] * len(found["COMBINATIONS"])


@pytest.mark.parametrize(("block", "name", "size"), [(2, "KILLS", 500), (3, "SEEDS", range(20))])
def test_a_long_run_names_a_test_that_takes_its_size(monkeypatch, block, name, size):
    settings, _, arguments = blocks(PAGE, "sh")[block].partition(" pytest ")
    for setting in settings.split():
        monkeypatch.setenv(*setting.split("="))
    assert runpy.run_path(str(ROOT / arguments.split()[0]))[name] == size


def test_the_benchmarks_take_their_arguments(tmp_path):
    [script] = blocks("benchmarks/README.md", "sh")
    checkout, *runs = (shlex.split(line, comments=True) for line in script.splitlines())
    assert checkout[:3] == ["git", "worktree", "add"]
    assert {tuple(words[:2]) for words in runs} == {("python", "benchmarks/run.py")}
    (clone := tmp_path / "clone").mkdir()
    (clone / checkout[3]).mkdir()
    parse = f"""
import sys
sys.path.insert(0, {str(ROOT / "benchmarks")!r})
from run import main
for words in {runs!r}:
    main.make_context("run.py", words[2:])
"""
    subprocess.run([sys.executable, "-c", parse], cwd=clone, check=True)


def test_the_layout_names_only_what_is_there():
    _, layout = blocks("docs/architecture.md", "")
    named, folder = [], ROOT
    for indent, names in re.findall(r"(?m)^( {0,2})((?:[\w/]+(?:/|\.py)(?: +|$))+)", layout):
        paths = [(folder if indent else ROOT) / name for name in names.split()]
        folder = folder if indent else paths[0]
        named += paths
    assert len(named) > 20 and [path for path in named if not path.exists()] == []
