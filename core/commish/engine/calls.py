"""Calling one hook implementation. A match makes hundreds of these calls, so each is kept short."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from types import GeneratorType
from typing import Any

from commish.engine.mistakes import Spec, check_answer
from commish.model.lines import Line

_MANY = (list, tuple, GeneratorType, map, filter)


class Implementation:
    __slots__ = ("_accepted", "_call", "_pick", "acts", "function", "plugin", "spec")

    def __init__(
        self, plugin: str, function: Callable[..., Any], wants: dict[str, int], spec: Spec
    ) -> None:
        """`wants` is each argument that it takes, with its place in the spec."""
        self.plugin, self.function, self.spec = plugin, function, spec
        self.acts = spec.__code__.co_varnames[0] == "ctx"
        """It is given the context, which must know whose code is running."""
        self._accepted: set[type] = set()
        self._pick = _picker(list(wants.values()))
        code = function.__code__
        in_order = code.co_varnames[: code.co_argcount][: len(wants)] == tuple(wants)
        self._call: Callable[..., Any] = (
            function if in_order else lambda *got: function(**dict(zip(wants, got, strict=True)))
        )

    def single(self, arguments: tuple[Any, ...]) -> Any:
        answer = self._call(*self._pick(arguments))
        if answer is not None and type(answer) not in self._accepted:
            self._check(answer)
        return answer

    def several(self, arguments: tuple[Any, ...]) -> Sequence[Any]:
        """Its answers, whether it returned none, one or many."""
        answer = self._call(*self._pick(arguments))
        if answer is None:
            return ()
        answers, accepted = [], self._accepted
        many = type(answer) not in accepted and isinstance(answer, _MANY)
        for one in answer if many else (answer,):
            kind = type(one)
            if kind not in accepted or (kind is Line and type(one.amount) is not int):
                if one is None:
                    continue
                self._check(one)
            answers.append(one)
        return answers

    def _check(self, answer: object) -> None:
        check_answer(self.plugin, self.function, self.spec, answer)
        self._accepted.add(type(answer))


def _picker(places: list[int]) -> Callable[[tuple[Any, ...]], tuple[Any, ...]]:
    # With one place, or none, itemgetter gives a tuple only for a slice.
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
