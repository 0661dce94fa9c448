"""The one place where hooks are called. pluggy's own call cannot say whose each answer is."""

import inspect
from collections.abc import Callable, Sequence
from operator import itemgetter
from types import GeneratorType
from typing import Any, NamedTuple

import pluggy
from attrs import define

from commish.errors import CORE
from commish.hooks.markers import Combine
from commish.loading.mistakes import check_answer
from commish.model.lines import Line, Lines

Arguments = tuple[Any, ...]
_MANY = (list, tuple, GeneratorType, map, filter)


@define
class Turn:
    """Whose code is running. Dice, money and the story are all stamped with it."""

    plugin: str = CORE


class Combined(NamedTuple):
    """A spec, with the way of combining its answers that a caller has chosen."""

    spec: Any
    way: Combine


class Implementation:
    def __init__(self, plugin: str, registered: pluggy.HookImpl, spec: Any) -> None:
        self.plugin, self.function, self._spec = plugin, registered.function, spec
        self.accepted: set[type] = set()
        offered = list(inspect.signature(spec).parameters)
        takes = (*registered.argnames, *registered.kwargnames)
        wants = [name for name in takes if name in offered]
        places = [offered.index(name) for name in wants]
        # With one place, or none, itemgetter gives a tuple only for a slice.
        few = slice(places[0], places[0] + 1) if places else slice(0)
        self.pick = itemgetter(*places) if len(places) > 1 else itemgetter(few)
        self.call: Callable[..., Any] = self.function
        if tuple(wants) != takes[: len(wants)]:
            self.call = lambda *got: self.function(**dict(zip(wants, got, strict=True)))

    def several(self, arguments: Arguments) -> Sequence[Any]:
        """Its answers, whether it returned none, one or many."""
        answer = self.call(*self.pick(arguments))
        if answer is None:
            return ()
        answers, accepted = [], self.accepted
        many = type(answer) not in accepted and isinstance(answer, _MANY)
        for one in answer if many else (answer,):
            kind = type(one)
            if kind not in accepted or (kind is Line and type(one.amount) is not int):
                if one is None:
                    continue
                self.check(one)
            answers.append(one)
        return answers

    def check(self, answer: object) -> None:
        check_answer(self.plugin, self.function, self._spec, answer)
        self.accepted.add(type(answer))


class Hook:
    """A spec with its implementations in `rules` order."""

    def __init__(
        self, spec: Any, implementations: Sequence[Implementation], way: Combine | None
    ) -> None:
        self.implementations = implementations
        self.takes = next(iter(inspect.signature(spec).parameters), "")
        """Its first argument: 'rules', 'view' or 'ctx'."""
        self.combine: Combine | None = way or getattr(spec, "combine", None)

    def attributed(self, first: object) -> list[tuple[str, Any]]:
        """Every answer, with the plugin that gave it."""
        each = self.implementations
        return [(one.plugin, answer) for one in each for answer in one.several((first,))]


def _collected(each: Sequence[Implementation], arguments: Arguments, turn: Turn) -> list[Any]:
    found: list[Any] = []
    for one in each:
        turn.plugin = one.plugin
        found += one.several(arguments)
    return found


def _objections(each: Sequence[Implementation], arguments: Arguments, turn: Turn) -> list[Any]:
    found = []
    for one in each:
        turn.plugin = one.plugin
        for objection in one.several(arguments):
            objection.plugin = objection.plugin or one.plugin
            found.append(objection)
    return found


def _summed(each: Sequence[Implementation], arguments: Arguments, turn: Turn) -> Lines:
    lines = Lines([], [])
    arguments = (arguments[0], lines, *arguments[1:])
    for one in each:
        turn.plugin = lines.editor = one.plugin
        for line in one.several(arguments):
            line.plugin = line.plugin or one.plugin
            lines.lines.append(line)
    return lines


def _last_wins(each: Sequence[Implementation], arguments: Arguments, turn: Turn) -> Any:
    for one in reversed(each):
        turn.plugin = one.plugin
        if (answer := one.call(*one.pick(arguments))) is not None:
            if type(answer) not in one.accepted:
                one.check(answer)
            return answer
    return None


def _told(each: Sequence[Implementation], arguments: Arguments, turn: Turn) -> None:
    for one in each:
        turn.plugin = one.plugin
        if (answer := one.call(*one.pick(arguments))) is not None:
            one.check(answer)


WAYS: dict[Combine, Callable[[Sequence[Implementation], Arguments, Turn], Any]] = {
    "collected": _collected,
    "objections": _objections,
    "summed": _summed,
    "last wins": _last_wins,
    "told": _told,
}
