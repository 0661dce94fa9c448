"""The parts of a team file or a report. The core reads a few keys; the rest belong to plugins."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, ClassVar, TypeVar

from attrs import define, field

from commish.errors import Refused, refusal
from commish.formats.fields import fields_of, key_of, per_class
from commish.formats.strict import structure
from commish.formats.words import fold, nearest, within

K = TypeVar("K")
Written = dict[str, Any]
UNWRITTEN = {"key": ""}
"""The metadata of a field that the engine fills in."""


@define(kw_only=True)
class Section:
    """A part of a file to which plugins add keys."""

    whereabouts: ClassVar[str]
    """Where in the file its keys go."""
    most_entries: ClassVar[int] = 100
    """In each of the core's lists here. Every rule would look at each entry before any refused."""
    extra: dict[str, Any] = field(factory=dict, metadata=UNWRITTEN)
    where: str = field(default="", metadata=UNWRITTEN)
    """The file and the place in it, for messages."""
    withheld: frozenset[tuple[type, str]] = field(default=frozenset(), init=False, eq=False)
    """Keys that some classes may not read here, because another plugin has taken the name."""

    def keys(self, cls: type[K]) -> K:
        """The keys that a plugin declared for this place, typed."""
        extra = self.extra
        if self.withheld:
            extra = {key: extra[key] for key in extra if (cls, key) not in self.withheld}
        return read_keys(extra, cls, self.where)


def read_keys(extra: Mapping[str, Any], cls: type[K], where: str) -> K:
    names, shared, read = _keys_of(cls)
    if names.isdisjoint(extra):
        return shared or cls()
    own = extra if names.issuperset(extra) else {k: extra[k] for k in extra if k in names}
    if shared:
        try:
            found: K = read(**own)
            return found
        except (Refused, TypeError):
            pass  # a list is no key to remember it by, and a refusal must name the place
    return structure(own, cls, where)


@per_class
def _keys_of(cls: type) -> tuple[frozenset[str], Any, Callable[..., Any]]:
    """A class's keys; its blank, if it is a plain value that all can share; and a reader of it."""
    try:
        shared = cls() if len({cls(), cls()}) == 1 else None
    except TypeError:
        shared = None

    # Each rule reads a report's lines afresh, and most lines say the same few things.
    @lru_cache(maxsize=512, typed=True)
    def read(**own: object) -> Any:
        return structure(own, cls, "")

    return frozenset(one.name for one in fields_of(cls)), shared, read


@per_class
def core_keys(cls: type) -> dict[str, str]:
    """The keys that the core reads in a section, each with its field's name."""
    return {key_of(one): one.name for one in fields_of(cls) if key_of(one)}


def split(data: Mapping[str, Any], where: str, cls: type[Section]) -> Written:
    """A section's fields, with every key that is not the core's under `extra`."""
    own = core_keys(cls)
    # "Name" is "name", unless both are there: then it is left to be refused as unknown.
    spelling = {fold(key): key for key in own if key not in data}
    data = {spelling.pop(fold(str(key)), key): value for key, value in data.items()}
    for key in own:
        if isinstance(data.get(key), (list, dict)) and len(data[key]) > cls.most_entries:
            message, fix = f"has over {cls.most_entries} entries.", "Is it the right file?"
            raise refusal("too_large", message, fix, within(where, key))
    extra = {key: value for key, value in data.items() if key not in own}
    return {own[key]: data[key] for key in own if key in data} | {"extra": extra, "where": where}


def split_each(parent: Written, key: str, title: str, cls: type[Section]) -> list[Written]:
    """Split each entry of a list. `title` is the key that names an entry in messages."""
    entries = parent.get(key)
    if not isinstance(entries, list):
        return []
    mark = "#" if title == "number" else ""
    parent[key] = [
        split(entry, within(parent["where"], f"{mark}{entry.get(title, '?')}"), cls)
        if isinstance(entry, Mapping)
        else entry
        for entry in entries
    ]
    return [entry for entry in parent[key] if isinstance(entry, dict)]


def structure_section(top: Written, cls: type[K]) -> K:
    try:
        return structure(top, cls, top["where"])
    except Refused as refused:
        for reason in refused.reasons:
            if reason.code == "missing_key" and reason.path:
                owner: Any = top
                for key in reason.path[:-1]:
                    owner = owner[key]
                if typo := nearest(str(reason.path[-1]), owner["extra"]):
                    reason.fix += f' Is "{typo}" a slip for it?'
        raise
