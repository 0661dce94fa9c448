"""Work within one process, through the Python API."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

from commish import FinishMatch, League
from commish.model.state import from_plain
from commish_web.folder import write_site
from commish_web.site import build
from leagues import RULES
from measuring import Bench, Row, beside_release, ms, timed

LINEAR = 1.25
"""How much more each match may cost in a league ten times the size."""


def match(bench: Bench) -> Iterator[Row]:
    """Start and finish a match on disk, then read the table."""
    for rules in RULES:
        ours, theirs = beside_release(bench, partial(_one_match, bench, rules))
        work, of = f"Start, finish, standings, {rules}", f"the release, {ms(theirs)}"
        yield Row(work, ms(ours), ours / theirs, of, most=1.1)


def _one_match(bench: Bench, rules: str, released: bool) -> float:
    kept = bench.leagues.folder / "release" if released else bench.leagues.folder
    script = Path(__file__).with_name("one_match.py")
    words = [str(one) for one in (script, kept, rules, bench.sizes.small, bench.scratch / "league")]
    return float(bench.process(words, released).output)


def amend(bench: Bench) -> Iterator[Row]:
    """Amending the first match, for each match after it."""
    yield _linear(bench, "`amend` of the first", _amend)


def publish(bench: Bench) -> Iterator[Row]:
    """Writing the web site, for each match in it."""
    yield _linear(bench, "`publish`", _publish)


def _linear(bench: Bench, work: str, measure: Callable[[Bench, League], float]) -> Row:
    def per_match(matches: int) -> float:
        folder = bench.leagues.copy("third_edition", matches, bench.scratch / "league")
        with League.open(folder) as league:
            return measure(bench, league) / matches

    # As many matches of each size, half before and half after, so that both see the same machine.
    few, many = bench.sizes.small, bench.sizes.large
    half = [few] * (many // few // 2)
    runs = [(size, per_match(size)) for size in (*half, many, *half)]
    small, large = (fmean(cost for size, cost in runs if size == one) for one in (few, many))
    of = f"{few} matches, {ms(small)} a match"
    return Row(f"{work}, {many:,} matches", f"{ms(large)} a match", large / small, of, LINEAR)


def _amend(_: Bench, league: League) -> float:
    """With the report that it had: any other would leave later entries that no longer hold."""
    entry = next(one for one in league.log(match=1) if one.action == FinishMatch.command)
    report = from_plain(entry.request, FinishMatch).report
    return timed(lambda: league.amend(entry.id, report, auto=True))


def _publish(bench: Bench, league: League) -> float:
    site = bench.scratch / "site"
    shutil.rmtree(site, ignore_errors=True)
    return timed(lambda: write_site(build(league, None), site, bench.scratch / "league", False))
