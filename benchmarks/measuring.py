"""The yardsticks, and the ways of timing that every benchmark shares."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from statistics import median
from time import perf_counter
from timeit import timeit
from typing import TypeVar

import pluggy
from attrs import frozen

from leagues import Leagues

K = TypeVar("K")
T = TypeVar("T")

IMPORTS = ["-c", "import click, attrs, cattrs, pluggy, tomllib, sqlite3"]
COMMISH = ["-c", "from commish.cli import main; main()"]  # all that the `commish` script does

# A child's peak memory starts at its parent's, so a bare Python stands between us and it.
_WATCHER = """
import os, sys, time
began = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.executable, [sys.executable, *sys.argv[1:]], os.environ), 0)
print(f"\\n{time.perf_counter() - began} {used.ru_maxrss}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


@frozen
class Row:
    work: str
    figure: str
    ratio: float
    of: str
    """What the ratio is to."""
    most: float | None = None
    least: float | None = None

    @property
    def met(self) -> bool:
        return (self.least or 0) <= self.ratio <= (self.most or self.ratio)


@frozen
class Run:
    seconds: float
    megabytes: float
    output: str


@frozen
class Bench:
    scratch: Path
    leagues: Leagues
    rounds: int

    def process(self, arguments: list[str], cache: str = "cache") -> Run:
        """Run Python as a user would: with bytecode, and with a cache folder, though not his."""
        unset = ("PYTHONDONTWRITEBYTECODE", "COMMISH_NO_CACHE")
        env = {name: value for name, value in os.environ.items() if name not in unset}
        env["PYTHONPYCACHEPREFIX"] = str(self.scratch / "bytecode")
        env["XDG_CACHE_HOME"] = str(self.scratch / cache)
        command = [sys.executable, "-S", "-c", _WATCHER, *arguments]
        done = subprocess.run(command, env=env, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(f"{' '.join(arguments)} failed:\n{done.stdout}{done.stderr}")
        output, _, last = done.stdout.rstrip().rpartition("\n")
        seconds, peak = map(float, last.split())
        return Run(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), output)


def in_turn(works: Mapping[K, Callable[[], T]], rounds: int) -> dict[K, list[T]]:
    """Each once in every round, so that a busy spell falls on all alike."""
    results: dict[K, list[T]] = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            results[name].append(work())
    return results


def timed(work: Callable[[], object]) -> float:
    began = perf_counter()
    work()
    return perf_counter() - began


def hook_call(calls: int) -> float:
    """Seconds for one bare call of a pluggy hook with four implementations.

    It is a mean, as the work's figure is. The best of short bursts would catch only the machine's
    quickest moments.
    """

    class Spec:
        @pluggy.HookspecMarker("bare")
        def hook(self, number: int) -> None: ...

    class Plugin:
        @pluggy.HookimplMarker("bare")
        def hook(self, number: int) -> int:
            return number

    manager = pluggy.PluginManager("bare")
    manager.add_hookspecs(Spec)
    for _ in range(4):
        manager.register(Plugin())
    hook = manager.hook.hook
    hook(number=0)
    return timeit("hook(number=1)", number=calls, globals={"hook": hook}) / calls


def commit(folder: Path) -> float:
    """Seconds for one bare SQLite commit of one short row, on this folder's disk."""
    with closing(sqlite3.connect(folder / "bare.db", isolation_level=None)) as db:
        db.execute("CREATE TABLE IF NOT EXISTS rows (body)")
        return median(timed(lambda: db.execute("INSERT INTO rows VALUES (1)")) for _ in range(5))


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"
