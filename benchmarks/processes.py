"""Whole commands, from the start of the process to its end."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from commish import League, StartMatch
from leagues import RULES, as_toml, imagined_report, unplayed
from measuring import COMMISH, IMPORTS, Bench, K, Row, Run, in_turn, ms

TARGETS = {"standings": 3.2, "match finish": 4}


def commands(bench: Bench) -> Iterator[Row]:
    """`standings` and `match finish`, against importing the libraries that they need."""
    for rules in RULES:
        folder = _with_a_match_under_way(bench, rules, bench.sizes.small)
        works = {"imports": partial(bench.process, IMPORTS)}
        works |= {name: partial(_run, bench, folder, name) for name in TARGETS}
        runs = _quickest(bench, works)
        bare = runs.pop("imports").seconds
        for name, run in runs.items():
            work, of = f"`{name}`, {rules}", f"imports, {ms(bare)}"
            yield Row(work, ms(run.seconds), run.seconds / bare, of, TARGETS[name])


def growth(bench: Bench) -> Iterator[Row]:
    """The same commands in a large league, against themselves in a small one."""
    few, many = bench.sizes.small, bench.sizes.large
    for rules in RULES:
        folders = {size: _with_a_match_under_way(bench, rules, size) for size in (few, many)}
        for name in TARGETS:
            works = {size: partial(_run, bench, folder, name) for size, folder in folders.items()}
            small, large = _quickest(bench, works).values()
            work = f"`{name}`, {rules}, {many:,} matches"
            ratio = large.seconds / small.seconds
            yield Row(work, ms(large.seconds), ratio, f"{few} matches, {ms(small.seconds)}", 1.25)
            ratio, of = (
                large.megabytes / small.megabytes,
                f"{few} matches, {small.megabytes:.1f} MB",
            )
            yield Row(f"{work}: memory", f"{large.megabytes:.1f} MB", ratio, of, 1.25)


def _quickest(bench: Bench, works: Mapping[K, Callable[[], Run]]) -> dict[K, Run]:
    in_turn(works, 1)  # writes the bytecode
    runs = in_turn(works, bench.sizes.rounds)
    return {name: min(each, key=lambda run: run.seconds) for name, each in runs.items()}


def _with_a_match_under_way(bench: Bench, rules: str, matches: int) -> Path:
    folder = bench.leagues.copy(rules, matches, bench.scratch / f"league-{matches}")
    with League.open(folder) as league:
        match = league.do(StartMatch(unplayed(league)[0]), auto=True).data["id"]
        (folder / "report.toml").write_text(as_toml(imagined_report(league, match)), "utf-8")
    shutil.copy(folder / "league.db", folder / "under-way.db")
    return folder


def _run(bench: Bench, folder: Path, command: str) -> Run:
    words = [*COMMISH, "-C", str(folder), *command.split(), "--json"]
    if command == "match finish":
        words += ["report.toml", "--auto"]
        shutil.copy(folder / "under-way.db", folder / "league.db")
        with (folder / "league.db").open("rb+") as copy:
            os.fsync(copy.fileno())  # or the command's commit would pay for the whole copy
    return bench.process(words)
