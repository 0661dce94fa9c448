"""Whether a plugin's state comes back from storage as it went in."""

import json
from typing import Any

import attrs

from commish.model.state import States, from_plain, to_plain


def lossy(thing: Any) -> str | None:
    cls = type(thing)
    try:
        back = from_plain(json.loads(json.dumps(to_plain(thing))), cls)
    except Exception as error:
        return f"The state {cls.__name__} cannot be stored: {error}."
    stray = getattr(thing, "__dict__", {}).keys() - attrs.fields_dict(cls).keys()
    before, after = (attrs.asdict(one, value_serializer=_as_stored) for one in (thing, back))
    for name in (*stray, *(name for name in before if before[name] != after[name])):
        return (
            f"The state {cls.__name__}.{name} does not round-trip: {getattr(thing, name)!r} comes "
            f"back as {getattr(back, name, None)!r}. Give it a field whose type says what it holds."
        )
    return None


def _as_stored(_: object, __: object, value: object) -> object:
    """A player who is kept in a plugin's state has states of his own, which come back unopened."""
    return to_plain(value) if isinstance(value, States) else value
