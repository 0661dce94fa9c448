"""What a correction changes, in the commissioner's terms."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime

from attrs import evolve

from commish.engine.rules import Rules
from commish.engine.view import View
from commish.hooks import display
from commish.journal.journal import Journal
from commish.model.measures import Figures

_FEW = 4


def figures(journal: Journal, rules: Rules, now: datetime) -> dict[str, Figures]:
    view = View(rules, journal.league(rules.settings.name), now)
    found: dict[str, Figures] = {}
    for one in view.call(display.figures):
        known = found.setdefault(one.id, one)
        found[one.id] = evolve(known, values={**known.values, **one.values})
    return found


def differences(before: dict[str, Figures], after: dict[str, Figures]) -> Iterator[str]:
    """The same change to many, as when a match goes, is told once and last."""
    changes = {id: _change(before.get(id), after.get(id)) for id in before | after}
    times, many = Counter(changes.values()), defaultdict(list)
    for id, one in (before | after).items():
        if changes[id] and times[changes[id]] > _FEW:
            many[changes[id]].append(one.name)
        elif changes[id]:
            yield f"{one.name}: {changes[id]}"
    yield from (f"{'; '.join(names)}: {change}" for change, names in many.items())


def _change(before: Figures | None, after: Figures | None) -> str:
    if before is None or after is None:
        return f"{'is now' if after else 'is no longer'} on the books"
    was, now = before.values, after.values
    pairs = ((what, was.get(what), now.get(what)) for what in {**was, **now})
    return "; ".join(
        f"{what} {_said(a, b)} → {_said(b, a)}" for what, a, b in pairs if (a or b) and a != b
    )


def _said(value: object, other: object) -> str:
    if isinstance(value or other, bool):
        return "yes" if value else "no"
    if isinstance(value or other, int):
        return f"{value or 0:,}"
    return str(value or "none")
