"""`commish simulate`: the cost of a match, and the gain from a second core."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import tomli_w

from measuring import COMMISH, Bench, Row, Run, hook_call, in_turn, ms

CALLS = {"third_edition": 600, "jaded_pbbl": 1200}
SEASONS = 40
SEASONS_TO_SHARE = 300
"""Enough that starting the processes is a small part of the whole."""


def simulate(bench: Bench) -> Iterator[Row]:
    """One simulated match on one core, in hook calls."""
    for rules, most in CALLS.items():
        _run(bench, rules, 1, 1)  # writes the bytecode and the cache
        works: dict[str, Callable[[], float]] = {
            "match": partial(_per_match, bench, rules),
            "call": partial(hook_call, 500_000),
        }
        match, call = map(median, in_turn(works, 7).values())
        of = f"a hook call, {call * 1e6:.2f} µs"
        yield Row(f"A simulated match, {rules}", ms(match), match / call, of, most)


def jobs(bench: Bench) -> Iterator[Row]:
    """How much quicker the whole process is with two jobs than with one."""
    _run(bench, "third_edition", 2, 2)
    works = {n: partial(_run, bench, "third_edition", SEASONS_TO_SHARE, n) for n in (1, 2)}
    one, two = (min(run.seconds for run in runs) for runs in in_turn(works, 4).values())
    yield Row("`simulate --jobs 2`: speed", ms(two), one / two, f"`--jobs 1`, {ms(one)}", least=1.7)


def _per_match(bench: Bench, rules: str) -> float:
    [result] = json.loads(_run(bench, rules, SEASONS, 1).output)["data"]
    return float(result["seconds"] / result["matches"])


def _run(bench: Bench, rules: str, seasons: int, jobs: int) -> Run:
    file = bench.scratch / f"{rules}.toml"
    file.write_text(tomli_w.dumps({"name": "Benchmark", "rules": [rules]}), "utf-8")
    options = ["--seasons", str(seasons), "--jobs", str(jobs), "--json"]
    return bench.process([*COMMISH, "simulate", str(file), *options])
