"""Helpers that many test modules share."""

import json
import os
import re
import shlex
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
import tomli_w

from commish import Adjust, Refused, Report, ShowTeam
from commish.cli import run
from commish.testing import Sandbox

ROOT = Path(__file__).parent.parent
TOY = str(ROOT / "tests" / "overlays" / "toy.py")

OVERLAYS = [[], ["house_rules_2001"], ["mixed_race"], ["mixed_race", "house_rules_2001"]]
COMBINATIONS = [[base, *more] for base in ("third_edition", "jaded_pbbl") for more in OVERLAYS]
COMBINATIONS += [["team_manager_cards", *more] for more in OVERLAYS[:2]]
# 11 x 50,000 + 2 x 50,000 + 5 x 10,000 = 700,000, which leaves 300,000.
HUMANS = {"players": {"Lineman": 11}, "buy": {"rerolls": 2, "fan_factor": 5}}


def sized(usual, thorough):
    """How many teams, seeds or examples a seeded test has. COMMISH_THOROUGH=1 gives it more."""
    return thorough if os.environ.get("COMMISH_THOROUGH") else usual


def third_edition(*overlays, teams="AB", seed=0, **config):
    """A league of plain Human teams with one-letter names."""
    league = Sandbox.in_memory(["third_edition", *overlays], seed, config)
    for name in teams:
        league.add_team(name, "Human", **HUMANS)
    return league


def adjust(league, team, *changes, player=None):
    return league.auto(Adjust(team, list(changes), "a test", player))


def report(*sides, **keys):
    return Report.parse({"teams": list(sides), **keys})


def shown(league, team):
    return league.show(ShowTeam(team)).data


@contextmanager
def refused(*codes):
    """Expect a refusal for exactly these kinds of reason."""
    with pytest.raises(Refused) as caught:
        yield caught
    assert set(caught.value.codes) == set(codes), str(caught.value)


class Cli:
    """The real command line, on a real league in a temporary folder."""

    def __init__(self, folder, capsys):
        self.folder = folder
        self._capsys = capsys

    def text(self, *words, code=0):
        exit_code = run([str(word) for word in words])
        out, err = self._capsys.readouterr()
        assert exit_code == code, out + err
        assert "Traceback" not in err
        return out + err

    def json(self, *words, code=0):
        return json.loads(self.text(*words, "--json", code=code))

    def data(self, *words):
        return self.json(*words)["data"]

    def reasons(self, *words):
        reply = self.json(*words, code=1)
        assert reply["status"] == "refused"
        return reply["reasons"]

    def codes(self, *words):
        return [reason["code"] for reason in self.reasons(*words)]

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content if isinstance(content, str) else tomli_w.dumps(content), "utf-8")
        return name

    def configure(self, **config):
        self.write("league.toml", {"name": "Test League", "rules": ["third_edition"], **config})

    def add_teams(self, *names):
        players = [{"position": "Lineman", "count": 11}]
        for name in names:
            file = {"name": name, "coach": f"Coach {name}", "list": "Human", "players": players}
            self.text("team", "add", self.write("team.toml", file | {"buy": HUMANS["buy"]}))

    def report(self, *sides, **keys):
        return self.write("report.toml", {"teams": list(sides), **keys})


def tamper(cli, sql):
    with closing(sqlite3.connect(cli.folder / "league.db")) as db, db:
        db.execute(sql)


def fences(page):
    """Every code block of a page, as its language and its text. An untagged one's language is ""."""
    fenced = r"(?ms)^ *(`{3,}|~{3,}) *(\S*)[^\n]*\n(.*?)^ *\1"
    return [found[1:] for found in re.findall(fenced, (ROOT / page).read_text("utf-8"))]


def blocks(page, language):
    """A page's code blocks in one language."""
    return [text for tag, text in fences(page) if tag == language]


def commands(block):
    """The arguments of each line of a block that has only `commish` commands."""
    lines = [shlex.split(line, comments=True) for line in block.splitlines()]
    assert {words[0] for words in lines} == {"commish"}, block
    return [words[1:] for words in lines]


ENV = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs bash and a pseudo-terminal")


def shell(script, folder):
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=folder,
        env=ENV,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def follow(cli, page):
    """A page's shell blocks, with seeded dice. Whatever needs a shell gets one; the rest runs here."""
    script = "".join(blocks(page, "sh")).replace("commish init", "commish init --seed 1")
    printed = ""
    for found in re.finditer(r".*<<'END'\n(?s:.*?)\nEND$|.+", script, re.MULTILINE):
        line = found[0]
        if re.fullmatch(r"cd [\w-]+", line):
            os.chdir(line.removeprefix("cd "))
        elif re.fullmatch(r'commish [\w ",.:=+/-]+', line):
            printed += cli.text(*shlex.split(line)[1:])
        else:
            printed += shell(line, Path.cwd())
    return printed
