"""Letting the mischievous coaches loose, and cutting what they find down to a few commands."""

import traceback
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import islice, permutations
from typing import Any

import hypothesis
import tomli_w
from attrs import Factory, define, evolve, frozen
from hypothesis import strategies as st

from commish.display.suggestions import quoted_word
from commish.engine.actions import Query
from commish.engine.rules import Rules, composition_of
from commish.errors import Refused
from commish.journal.database import MemoryDatabase
from commish.league import League
from commish.loading.commands import Command
from commish.loading.finder import is_file
from commish.loading.settings import SETTINGS_FILE
from commish.model.state import watching_state
from commish.rulebook.invariants import breaches
from commish.teams.adjust import Adjust
from commish.teams.coach_commands import MergeCoaches
from commish.teams.founding import NewTeam
from commish.testing.mischief.coaches import Coaches
from commish.testing.mischief.moves import UNDO, Move
from commish.testing.mischief.values import Draws
from commish.testing.stored_state import lossy

MOVES_IN_A_RUN = 60
_UNCHECKED = (Adjust, MergeCoaches)
"""They put facts right, and by design check no rule."""


@frozen
class Fault:
    kind: str
    """A shorter sequence counts only if it ends in the same kind."""
    message: str


@define
class Run:
    """A new league, and the moves that have changed it."""

    rules: Rules
    seed: int
    league: League = Factory(lambda me: League(MemoryDatabase(str(me.seed)), me.rules), True)
    moves: list[Move] = Factory(list)
    fault: Fault | None = None
    tried: Counter[tuple[str, bool]] = Factory(Counter)

    def make(self, move: Move) -> Refused | None:
        """Gives the refusal, if there is one. If the move shows a fault, that is noted."""
        cls = self.rules.commands.get(move.command, ("", Command))[1]
        try:
            with watching_state() as opened:
                move.make(self.league)
            if issubclass(cls, Query):
                return None
            self.fault = next((Fault("lossy", why) for why in map(lossy, opened) if why), None)
            self.fault = self.fault or self._breach(move)
            if (
                self.fault
                and cls in _UNCHECKED
                and self.fault.kind not in ("lossy", "unsound_books")
            ):
                self.fault = None
                self.league.undo(now=move.now)
                self.moves += [move, Move(UNDO, day=move.day)]
                return None
        except Refused as refused:
            if "plugin_error" not in refused.codes:
                return refused
            self.fault = _crash(refused.__cause__ or refused, str(refused))
        except Exception as error:
            self.fault = _crash(error, "".join(traceback.format_exception(error, limit=-3)))
        self.moves.append(move)
        return None

    def _breach(self, move: Move) -> Fault | None:
        with self.league.view(move.now) as view:
            found = breaches(view)
        if not found:
            return None
        return Fault(found[0].code, f"An invariant of {found[0].plugin} broke: {found[0].cause}")

    def finish(self) -> None:
        if not self.fault and (faults := self.league.verify()):
            self.fault = Fault("verify", f"The journal does not verify: {faults[0]}")


def _crash(error: BaseException, message: str) -> Fault:
    line = traceback.extract_tb(error.__traceback__)[-1]
    return Fault(f"{line.filename}:{line.lineno}", message)


def search(rules: Rules, seeds: Iterable[int]) -> Counter[tuple[str, bool]]:
    """One run for each seed. Raises AssertionError on a fault.

    Counts the tries of each command, by whether they went through.
    """
    tried: Counter[tuple[str, bool]] = Counter()
    for seed in seeds:
        run = _let_loose(rules, seed)
        tried += run.tried
        if run.fault:
            run = _shortest(run)
            lead = "Mischievous coaches found a fault. In an empty folder:"
            commands = "\n".join(_as_commands(run))
            raise AssertionError(f"{lead}\n\n{commands}\n\n{run.fault and run.fault.message}")
    return tried


def _let_loose(rules: Rules, seed: int) -> Run:
    runs = []

    # One example for each seed: further ones would mostly be copies of the first.
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=1,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.data())
    def play(data: st.DataObject) -> None:
        draw = Draws(data)
        # Hypothesis begins with the example whose every choice is the first, which tries one thing.
        hypothesis.assume(draw.below(100))
        runs.append(run := Run(rules, seed))
        coaches = Coaches(draw, run.league, seed)
        for move in _moves(coaches):
            coaches.learn(move, refused := run.make(move))
            run.tried[move.command, refused is None] += 1
            if run.fault:
                return

    play()
    runs[-1].finish()
    return runs[-1]


def _moves(coaches: Coaches) -> Iterator[Move]:
    yield from coaches.opening()
    for _ in range(MOVES_IN_A_RUN):
        yield coaches.next_move()
    yield from coaches.ending()


def _shortest(run: Run) -> Run:
    """Hypothesis would shrink the choices, but each means something else once a move is gone.

    So the moves themselves are taken out or made plainer, for as long as the fault stays.
    """
    before = None
    while run is not before:
        before = run
        for simplify in (_without_commands, _without_moves, _fewer_teams, _plainer):
            place = 0
            while (moves := next(islice(simplify(run.moves), place, None), None)) is not None:
                better = _again(run, moves)
                run, place = better or run, place + (not better)
    return run


def _again(run: Run, moves: list[Move]) -> Run | None:
    again = Run(run.rules, run.seed)
    for move in moves:
        again.make(move)
        if again.fault:
            break
    again.finish()
    same = again.fault and run.fault and again.fault.kind == run.fault.kind
    return again if same and _size(again.moves) < _size(run.moves) else None


def _size(moves: list[Move]) -> tuple[int, int]:
    return len(moves), sum(len(repr(one.fields)) + one.day + (not one.auto) for one in moves)


def _without_commands(moves: list[Move]) -> Iterator[list[Move]]:
    for command in dict.fromkeys(move.command for move in moves):
        yield [move for move in moves if move.command != command]


def _without_moves(moves: list[Move]) -> Iterator[list[Move]]:
    for width in (8, 1):
        for end in range(len(moves) - 1, width - 1, -width):
            yield moves[: end - width] + moves[end:]


def _fewer_teams(moves: list[Move]) -> Iterator[list[Move]]:
    """With one team standing in for another."""
    founded = {one.fields.get("name"): one for one in moves if one.command == NewTeam.command}
    for old, new in permutations(founded, 2):
        rest = (move for move in moves if move is not founded[old])
        yield [evolve(move, fields=_renamed(move.fields, old, new)) for move in rest]


def _renamed(value: Any, old: object, new: object) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(one, old, new) for key, one in value.items()}
    if isinstance(value, list):
        return [_renamed(one, old, new) for one in value]
    return new if value == old else value


def _plainer(moves: list[Move]) -> Iterator[list[Move]]:
    yield [evolve(move, day=0) for move in moves]
    for place, move in enumerate(moves):
        plainer = [] if move.auto else [evolve(move, auto=True)]
        plainer += [evolve(move, fields=fields) for fields in _less(move.fields)]
        yield from ([*moves[:place], one, *moves[place + 1 :]] for one in plainer)


def _less(value: Any) -> Iterator[Any]:
    """With one key or item taken out, at any depth."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield {other: kept for other, kept in value.items() if other != key}
            yield from (value | {key: less} for less in _less(inner))
    elif isinstance(value, list):
        for place, inner in enumerate(value):
            yield value[:place] + value[place + 1 :]
            yield from ([*value[:place], less, *value[place + 1 :]] for less in _less(inner))


def _from_anywhere(rules: Rules) -> dict[str, Any]:
    """What league.toml holds, with the full path of each file that it names."""
    composition = composition_of(rules)
    config, folder = deepcopy(dict(composition.config)), composition.folder.resolve()
    for key in config.keys() & {"rules", "former_rules"}:
        config[key] = [str(folder / rule) if is_file(rule) else rule for rule in config[key]]
    for edit in config.get("tables", {}).values():
        if "file" in edit:
            edit["file"] = str(folder / edit["file"])
    return config


def _as_commands(found: Run) -> Iterator[str]:
    rules, league = found.rules, Run(found.rules, found.seed).league
    config = _from_anywhere(rules)
    yield f"commish init . --rules {quoted_word(','.join(config['rules']))} --seed {found.seed}"
    if config.keys() - {"name", "rules"}:
        yield f"cat > {SETTINGS_FILE} <<'END'\n{tomli_w.dumps(config)}END"
    dated = any(move.dated for move in found.moves)
    for place, move in enumerate(found.moves, 1):
        yield from move.typed(league, place, dated)
        with suppress(Exception):
            move.make(league)
    yield "commish rules check"
