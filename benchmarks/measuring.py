"""The yardsticks, and the ways of timing that every benchmark shares."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import TypeVar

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
class Sizes:
    rounds: int = 15
    """How often a short work is timed."""
    small: int = 120
    large: int = 1200
    """The matches in a league."""
    seasons: int = 40
    seasons_to_share: int = 300
    """Enough that starting the processes is a small part of the whole."""


QUICK = Sizes(rounds=1, small=8, large=16, seasons=1, seasons_to_share=2)


@frozen
class Bench:
    scratch: Path
    leagues: Leagues
    sizes: Sizes
    release: Path | None
    """A checkout of the release to measure beside."""

    def process(self, arguments: list[str], released: bool = False) -> Run:
        """Run Python with bytecode, as a user has it. Both versions get the same libraries."""
        env = {name: one for name, one in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        env["PYTHONPYCACHEPREFIX"] = str(self.scratch / "bytecode")
        if released and self.release:
            env["PYTHONPATH"] = os.pathsep.join(str(self.release / n) for n in ("core", "plugins"))
            env["XDG_CACHE_HOME"] = str(self.scratch / "cache")  # the release keeps one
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


def beside_release(bench: Bench, seconds: Callable[[bool], float]) -> tuple[float, float]:
    """Our time and the release's. `seconds` is told whether to measure the release."""
    works = {released: partial(seconds, released) for released in (False, True)}
    ours, theirs = map(median, in_turn(works, bench.sizes.rounds // 2 + 1).values())
    return ours, theirs


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"
