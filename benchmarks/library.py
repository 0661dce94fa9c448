"""Work within one process, through the Python API."""

import shutil
from collections.abc import Callable, Iterator
from statistics import fmean, median

from commish import FinishMatch, League, StartMatch
from commish.model.state import from_plain
from commish_web.folder import write_site
from commish_web.site import build
from leagues import RULES, imagined_report, unplayed
from measuring import Bench, Row, commit, hook_call, ms, timed

SMALL, LARGE = 120, 1200
LINEAR = 1.25
"""How much more each match may cost in a league ten times the size."""


def match(bench: Bench) -> Iterator[Row]:
    """Start and finish a match on disk, then read the table."""
    for rules in RULES:
        folder = bench.leagues.copy(rules, SMALL, bench.scratch / "league")
        with League.open(folder) as league:
            rounds = [
                (_one_match(league, pair), hook_call(3000), commit(folder))
                for pair in unplayed(league)[: 3 * bench.rounds]
            ]
        took, call, bare = map(median, zip(*rounds, strict=True))
        allowed = 3000 * call + 2 * bare
        of = f"3,000 hook calls and 2 commits, {ms(allowed)}"
        yield Row(f"Start, finish, standings, {rules}", ms(took), took / allowed, of, 1)


def _one_match(league: League, pair: list[str]) -> float:
    ids = []
    took = timed(lambda: ids.append(league.do(StartMatch(pair), auto=True).data["id"]))
    finish = FinishMatch(imagined_report(league, ids[0]))
    return took + timed(lambda: (league.do(finish, auto=True), league.standings()))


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
    half = [SMALL] * (LARGE // SMALL // 2)
    runs = [(size, per_match(size)) for size in (*half, LARGE, *half)]
    small, large = (fmean(cost for size, cost in runs if size == one) for one in (SMALL, LARGE))
    of = f"{SMALL} matches, {ms(small)} a match"
    return Row(f"{work}, {LARGE:,} matches", f"{ms(large)} a match", large / small, of, LINEAR)


def _amend(_: Bench, league: League) -> float:
    """With the report that it had: any other would leave later entries that no longer hold."""
    entry = next(one for one in league.log(match=1) if one.action == FinishMatch.command)
    report = from_plain(entry.request, FinishMatch).report
    return timed(lambda: league.amend(entry.id, report, auto=True))


def _publish(bench: Bench, league: League) -> float:
    site = bench.scratch / "site"
    shutil.rmtree(site, ignore_errors=True)
    return timed(lambda: write_site(build(league, None), site, bench.scratch / "league", False))
