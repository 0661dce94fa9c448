"""Plugins' own state, and the plain form in which every document is stored and compared."""

import sys
from collections.abc import Iterator, Set
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import attrs
from attrs import Factory, define
from cattrs.preconf.json import make_converter

from commish.errors import Objection
from commish.formats.fields import per_class
from commish.model.lines import Line

S = TypeVar("S")
Plain = dict[str, Any]

_converter = make_converter(
    detailed_validation=False, unstruct_collection_overrides={tuple: list, Set: sorted}
)


def to_plain(thing: Any) -> Any:
    return _converter.unstructure(thing)


def from_plain(plain: Any, cls: type[S]) -> S:
    return _converter.structure(plain, cls)


@per_class
def state_key(cls: type) -> str:
    """'plugin.Class'. A package or file named commish_bounty is the plugin bounty."""
    if not _could_be_state(cls):
        raise TypeError(
            f"the state {cls.__name__} needs attrs' @define, and a default for each field"
        )
    package = cls.__module__.partition(".")[0]
    for twin in _classes_in(package if package in sys.modules else cls.__module__):
        if twin.__name__ == cls.__name__ and _path(twin) != _path(cls) and _could_be_state(twin):
            raise TypeError(
                f"{_path(cls)} and {_path(twin)} would erase each other, since state is stored "
                "under its class's name. Rename one"
            )
    return f"{package.removeprefix('commish_')}.{cls.__name__}"


def _could_be_state(cls: type) -> bool:
    return attrs.has(cls) and all(one.default is not attrs.NOTHING for one in attrs.fields(cls))


def _path(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def _classes_in(package: str) -> Iterator[type]:
    """Those that its modules define, and those nested in them."""
    for name, module in list(sys.modules.items()):
        if name == package or name.startswith(f"{package}."):
            for cls in list(vars(module).values()):
                if isinstance(cls, type) and cls.__module__ == name:
                    yield cls
                    yield from (inner for inner in vars(cls).values() if isinstance(inner, type))


_OPENED: ContextVar[tuple[list[Any], ...]] = ContextVar("opened", default=())


@contextmanager
def watching_state() -> Iterator[list[Any]]:
    """Collects each piece of state that a rule opens."""
    token = _OPENED.set((*_OPENED.get(), seen := list[Any]()))
    try:
        yield seen
    finally:
        _OPENED.reset(token)


def opened(held: S) -> S:
    for seen in _OPENED.get():
        seen.append(held)
    return held


def _copy(held: Any) -> Any:
    """`to_plain`, but quick for what is plain already."""
    if isinstance(held, dict):
        return {key: _copy(one) for key, one in held.items()}
    if isinstance(held, list):
        return [_copy(one) for one in held]
    return held if held is None or isinstance(held, (int, str)) else to_plain(held)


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
            held = self.states[key] = cls() if held is None else from_plain(_copy(held), cls)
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

# League points come in halves, which `int` would cut off.
_converter.register_structure_hook(Line, lambda plain, _: Line(**plain))


def _plain_objection(objection: Objection) -> Plain:
    parts: Plain = {"place": objection.place, "fix": objection.fix, "path": list(objection.path)}
    parts["waivable"] = objection.waivable
    whole = {"code": objection.code, "message": objection.message, "plugin": objection.plugin}
    return whole | {key: part for key, part in parts.items() if part}


_converter.register_unstructure_hook(Objection, _plain_objection)
_converter.register_structure_hook(
    Objection, lambda plain, _: Objection(plain["code"], plain["message"], plain["plugin"])
)
