"""Playing seeded seasons to find what no single test would."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from random import Random
from typing import Any

from commish import Action, League, NextSeason, Outcome, Refused, Rules, ShowTeam
from commish.autoplay.scratch import ScratchLeague, Spoilt
from commish.autoplay.season import Autoplay
from commish.competitions.pages import ShowStandings
from commish.engine.steps import START, left_out
from commish.hooks import setup
from commish.journal.database import MemoryDatabase
from commish.model.state import watching_state
from commish.rulebook.invariants import breaches
from commish.testing.sandbox import Sandbox
from commish.testing.stored_state import lossy

_OPENING_DAY, _TEAMS = datetime(2001, 1, 1), 6


def broken_invariants(league: League) -> list[str]:
    """What must hold of a league under its rules, and does not; apart from what was overruled."""
    overruled = {waiver.code for entry in league.log() for waiver in entry.waived}
    with league.view() as view:
        broken = [one.cause for one in breaches(view) if one.code not in overruled]
    return league.verify() + broken


def check_conformance(
    *rules: str,
    seasons: int = 1,
    seeds: Sequence[int] = (0,),
    config: Mapping[str, Any] | None = None,
    folder: str | Path = ".",
    mischief: int = 5,
) -> None:
    """Have stand-in coaches play each seed's seasons twice, and raise AssertionError on a fault.

    The faults: the two runs differ, state does not come back from storage as it went in, an
    invariant breaks, a rule raises, or the seasons go otherwise when `simulate` plays them or a
    correction runs them again.
    So is an anchor that the base lacks, and an overlay's step that silently finds no place.

    Then mischievous coaches make `mischief` runs for each seed, of 60 commands in any order.
    """
    # One loading for both runs, so that whatever a plugin keeps in its module shows up.
    composed = Sandbox.in_memory(rules, 0, config, folder).rules
    composed.check()
    if adrift := list(_adrift(composed)):
        raise AssertionError("\n".join(adrift))
    for seed in seeds:
        try:
            first, second = (_play(composed, seed, seasons) for _ in range(2))
        except Refused as refused:
            raise AssertionError(f"With seed {seed}, a season stopped: {refused}") from refused
        if difference := next(_differences(first, second), None):
            raise AssertionError(
                f"With seed {seed}, the same season came out in two ways. {difference}\nRoll with "
                "`ctx`, read the time from `view.now`, and remember things with `.state(Cls)`."
            )
        if key := _differs_unwatched(first, seed, seasons):
            raise AssertionError(
                f"With seed {seed}, a simulation stores something else for {key}. "
                "Let only the story depend on `ctx.watched`."
            )
        if changed := _rewritten_by_a_correction(second):
            raise AssertionError(
                f"With seed {seed}, the season cannot be corrected, because it does not come out "
                f"the same when it is run again. {changed}"
            )
        if mischief:
            from commish.testing.mischief.search import search  # Hypothesis is slow to import

            search(composed, range(seed * mischief, (seed + 1) * mischief))


def _adrift(rules: Rules) -> Iterator[str]:
    published: dict[str, list[str]] = {}
    for plugin in rules.plugins:
        for sequence, names in plugin.manifest.anchors.items():
            published.setdefault(sequence, []).extend(names)
    for sequence, anchors in published.items():
        present = [slot.name for slot in rules.sequences.get(sequence, ())]
        for name in (name for name in anchors if name not in present):
            yield f'Overlays count on a step "{name}" in {sequence}, and the base has none.'
    overlays = {one.name for one in rules.plugins if one.manifest.role == "overlay"}
    for by, step in left_out(rules.sequences, rules.declared(setup.steps)):
        if by in overlays and not step.otherwise:
            places = ", ".join([START, *published.get(step.sequence, ())])
            yield (
                f'{by} silently finds no place for its step "{step.name}" in {step.sequence}. Tie '
                f"it to an anchor ({places}), or say with `otherwise=` why it may be left out."
            )


class _Checked(Autoplay):
    def do(self, action: Action) -> Outcome:
        with watching_state() as opened:
            outcome = super().do(action)
        if fault := next(filter(None, map(lossy, opened)), None):
            raise AssertionError(f'After "{action.command}": {fault}')
        return outcome


def _play(rules: Rules, seed: int, seasons: int) -> Sandbox:
    league = Sandbox(MemoryDatabase(str(seed)), rules)
    coaches = _Checked(league, Random(seed), _OPENING_DAY)
    coaches.found_teams(_TEAMS)
    for _ in range(seasons):
        coaches.play_season()
        league.show(ShowStandings())
        for row in league.standings():
            league.show(ShowTeam(row.id))
        coaches.do(NextSeason())
        if broken := broken_invariants(league):
            raise AssertionError(f"With seed {seed}, an invariant broke: " + " ".join(broken))
    return league


def _rewritten_by_a_correction(league: Sandbox) -> str | None:
    """Amend the first match to the report that it had, and so run all the rest again."""
    with league.view() as view:
        first = next((one.match for one in view.league.results() if not one.forfeited), None)
    try:
        if first is not None:
            league.amend(report=league.report(first), match=first, auto=True, keep_all=True)
    except Refused as refused:
        faults = (one for one in refused.reasons if one.code in ("rules_changed", "plugin_error"))
        return " ".join(one.cause for one in faults)
    return None


def _differs_unwatched(watched: Sandbox, seed: int, seasons: int) -> str | None:
    league = ScratchLeague(watched.rules, str(seed))
    coaches = Autoplay(league, Random(seed), _OPENING_DAY)
    try:
        coaches.found_teams(_TEAMS)
        for _ in range(seasons):
            coaches.play_season()
            coaches.do(NextSeason())
    except Spoilt:
        return None  # `simulate` would start again, and be watched
    return next(
        (k for k, plain in watched.documents().items() if league.present.document(k) != plain), None
    )


def _differences(first: Sandbox, second: Sandbox) -> Iterator[str]:
    stories = ([t for entry in run.log() for t in entry.story] for run in (first, second))
    for one, other in zip_longest(*stories):
        if one != other:
            yield f'First "{one and one.text}", then "{other and other.text}".'
    before, after = first.documents(), second.documents()
    for key in sorted(before.keys() | after.keys()):
        if before.get(key) != after.get(key):
            yield f"They differ in what is stored for {key}."
