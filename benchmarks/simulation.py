"""`commish simulate`: the cost of a match, and the gain from a second core."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import median

import tomli_w

from measuring import COMMISH, Bench, Row, Run, beside_release, in_turn, ms, timed


def simulate(bench: Bench) -> Iterator[Row]:
    """One simulated match on one core."""
    for rules in ("third_edition", "jaded_pbbl"):
        ours, theirs = beside_release(bench, partial(_per_match, bench, rules))
        work, of = f"A simulated match, {rules}: speed", f"the release, {ms(theirs)}"
        yield Row(work, ms(ours), theirs / ours, of, least=1.75)


def jobs(bench: Bench) -> Iterator[Row]:
    """How much quicker the whole process is with two jobs than with one."""
    _run(bench, "third_edition", 2, 2)
    works: dict[str, Callable[[], object]] = {
        "one": partial(_run, bench, "third_edition", bench.sizes.seasons_to_share, 1),
        "two": partial(_run, bench, "third_edition", bench.sizes.seasons_to_share, 2),
        "apart": partial(_two_commands, bench),
    }
    runs = in_turn(
        {name: partial(timed, work) for name, work in works.items()}, min(5, bench.sizes.rounds)
    )
    one, two, apart = map(median, runs.values())
    of = f"`--jobs 1`, {ms(one)}"
    yield Row("`simulate --jobs 2`: speed", ms(two), one / two, of, least=1.7)
    seasons = 60 * bench.sizes.seasons_to_share / two
    yield Row("`--jobs 2`: eight-team seasons a minute", f"{seasons:,.0f}", seasons / 1000, "1,000")
    yield Row("Two commands at once, half the seasons each: speed", ms(apart), one / apart, of)


def _two_commands(bench: Bench) -> None:
    """The most that this machine's second core can give."""
    with ThreadPoolExecutor(2) as both:
        list(
            both.map(
                partial(_run, bench, "third_edition", bench.sizes.seasons_to_share // 2), (1, 1)
            )
        )


def _per_match(bench: Bench, rules: str, released: bool) -> float:
    [result] = json.loads(_run(bench, rules, bench.sizes.seasons, 1, released).output)["data"]
    return float(result["seconds"] / result["matches"])


def _run(bench: Bench, rules: str, seasons: int, jobs: int, released: bool = False) -> Run:
    file = bench.scratch / f"{rules}.toml"
    if not file.exists():
        file.write_text(tomli_w.dumps({"rules": [rules]}), "utf-8")
    options = ["--seasons", str(seasons), "--jobs", str(jobs), "--json"]
    return bench.process([*COMMISH, "simulate", str(file), *options], released)
