"""Whether an entry that ran again did as it did before, though classes have since gained fields."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from commish.model.coaches import CoachBook
from commish.model.journal import Change
from commish.model.matches import Match
from commish.model.seasons import Index, Occasions, Schedule, Season
from commish.model.state import Plain, blank, from_plain, state_key, to_plain
from commish.model.teams import Player, Team

_CLASSES: dict[str, type] = {
    "index": Index,
    "coaches": CoachBook,
    "team": Team,
    "former": Player,
    "match": Match,
    "season": Season,
    "schedule": Schedule,
    "occasion": Occasions,
}


def same_effect(old: Sequence[Change], new: Sequence[Change], states: Iterable[object]) -> bool:
    """`states` are the pieces of plugins' state that the entry opened as it ran again."""
    if {c.document: c.after for c in old} == {c.document: c.after for c in new}:
        return True
    classes = {state_key(type(state)): type(state) for state in states}
    try:
        return _effect(old, classes) == _effect(new, classes)
    except (LookupError, TypeError, ValueError):
        return False  # a class has changed too much to read what it wrote


def _effect(changes: Sequence[Change], classes: Mapping[str, type]) -> dict[str, Any]:
    found = {}
    for change in changes:
        kind, _, rest = change.document.partition("/")
        cls = classes.get(rest) if kind == "state" else _CLASSES.get(kind)
        before, after = (_as_today(one, cls, classes) for one in (change.before, change.after))
        if before != after:
            found[change.document] = after
    return found


def _as_today(plain: Plain | None, cls: type | None, classes: Mapping[str, type]) -> Any:
    """Read and written again by today's class, less whatever says no more than its default."""
    if plain is None or cls is None:
        return plain
    plain = _with_states_as_today(to_plain(from_plain(plain, cls)), classes)
    return None if cls in classes.values() and plain == blank(cls) else plain


def _with_states_as_today(plain: Any, classes: Mapping[str, type]) -> Any:
    if isinstance(plain, list):
        return [_with_states_as_today(one, classes) for one in plain]
    if not isinstance(plain, dict):
        return plain
    inner = {key: _with_states_as_today(value, classes) for key, value in plain.items()}
    if isinstance(states := plain.get("states"), dict):
        # An entry that did not open a piece of state cannot have changed it.
        opened = {
            k: _as_today(states[k], classes[k], classes) for k in states.keys() & classes.keys()
        }
        inner["states"] = {key: state for key, state in opened.items() if state is not None}
    return inner
