"""`commish simulate`: the cost of a match, and the gain from a second core."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

import tomli_w

from measuring import COMMISH, Bench, Row, Run, hook_call, in_turn, ms, timed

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
    works: dict[str, Callable[[], object]] = {
        "one": partial(_run, bench, "third_edition", SEASONS_TO_SHARE, 1),
        "two": partial(_run, bench, "third_edition", SEASONS_TO_SHARE, 2),
        "apart": partial(_two_commands, bench),
    }
    runs = in_turn({name: partial(timed, work) for name, work in works.items()}, 5)
    one, two, apart = map(median, runs.values())
    of = f"`--jobs 1`, {ms(one)}"
    yield Row("`simulate --jobs 2`: speed", ms(two), one / two, of, least=1.7)
    yield Row("Two commands at once, half the seasons each: speed", ms(apart), one / apart, of)


def _two_commands(bench: Bench) -> None:
    """The most that this machine's second core can give."""
    with ThreadPoolExecutor(2) as both:
        list(both.map(partial(_run, bench, "third_edition", SEASONS_TO_SHARE // 2), (1, 1)))


def _per_match(bench: Bench, rules: str) -> float:
    [result] = json.loads(_run(bench, rules, SEASONS, 1).output)["data"]
    return float(result["seconds"] / result["matches"])


def _run(bench: Bench, rules: str, seasons: int, jobs: int) -> Run:
    file = bench.scratch / f"{rules}.toml"
    if not file.exists():
        file.write_text(tomli_w.dumps({"rules": [rules]}), "utf-8")
    options = ["--seasons", str(seasons), "--jobs", str(jobs), "--json"]
    return bench.process([*COMMISH, "simulate", str(file), *options])
