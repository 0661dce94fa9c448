"""Plugins' own state, and the plain form in which every document is stored and compared."""

from collections.abc import Callable, Set
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeVar

import attrs
from attrs import Factory, define
from cattrs.preconf.json import make_converter

S = TypeVar("S")
Plain = dict[str, Any]

_converter = make_converter(
    detailed_validation=False, unstruct_collection_overrides={tuple: list, Set: sorted}
)


def per_class(function: Callable[[type], S]) -> Callable[[type], S]:
    """`functools.cache`, in a form that mypy will let classes into."""
    return cache(function)


def to_plain(thing: Any) -> Any:
    return _converter.unstructure(thing)


def from_plain(plain: Any, cls: type[S]) -> S:
    return _converter.structure(plain, cls)


@per_class
def state_key(cls: type) -> str:
    """'plugin.Class'. A package or file named commish_bounty is the plugin bounty."""
    if not attrs.has(cls) or any(field.default is attrs.NOTHING for field in attrs.fields(cls)):
        raise TypeError(
            f"the state {cls.__name__} needs attrs' @define, and a default for each field"
        )
    return f"{cls.__module__.partition('.')[0].removeprefix('commish_')}.{cls.__name__}"


OPENED: ContextVar[list[Any] | None] = ContextVar("opened", default=None)
"""While the conformance check plays, it collects each piece of state here."""


def opened(held: S) -> S:
    if (watched := OPENED.get()) is not None:
        watched.append(held)
    return held


class States(dict[str, Any]):
    """Each value stays plain until its plugin asks for it, so an absent plugin's is untouched."""


@define(eq=False, kw_only=True)
class Stateful:
    states: States = Factory(States)

    def state(self, cls: type[S]) -> S:
        """A plugin's own state here: an attrs class whose fields all have defaults."""
        key = state_key(cls)
        held = self.states.get(key)
        if not isinstance(held, cls):
            held = self.states[key] = cls() if held is None else from_plain(to_plain(held), cls)
            opened(held)
        return held


@per_class
def blank(cls: type) -> Any:
    return to_plain(cls())


def _plain_states(states: States) -> Plain:
    # State that was only looked at is left out, or every look would count as a change.
    kept = {}
    for key, held in states.items():
        if isinstance(held, dict):
            kept[key] = held
        elif (plain := to_plain(held)) != blank(type(held)):
            kept[key] = plain
    return kept


_converter.register_unstructure_hook(States, _plain_states)
_converter.register_structure_hook(States, lambda plain, _: States(plain))
