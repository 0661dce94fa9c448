"""What a correction changes, in the commissioner's terms."""

from collections.abc import Iterator
from datetime import datetime

from attrs import evolve

from commish.engine.documents import Documents
from commish.engine.league_state import LeagueState
from commish.engine.rules import Rules
from commish.engine.view import View
from commish.hooks import display
from commish.journal.journal import Journal
from commish.model.measures import Figures


def figures(journal: Journal, rules: Rules, now: datetime) -> dict[str, Figures]:
    view = View(rules, LeagueState(Documents(journal), rules.settings.name), now)
    found: dict[str, Figures] = {}
    for one in view.call(display.figures):
        known = found.setdefault(one.id, one)
        found[one.id] = evolve(known, values={**known.values, **one.values})
    return found


def differences(before: dict[str, Figures], after: dict[str, Figures]) -> Iterator[str]:
    for id, one in (before | after).items():
        if id not in after or id not in before:
            yield f"{one.name}: {'is now' if id in after else 'is no longer'} on the books"
            continue
        was, now = before[id].values, one.values
        pairs = ((what, was.get(what), now.get(what)) for what in {**was, **now})
        if moved := [
            f"{what} {_said(a, b)} → {_said(b, a)}" for what, a, b in pairs if (a or b) and a != b
        ]:
            yield f"{one.name}: {'; '.join(moved)}"


def _said(value: object, other: object) -> str:
    if isinstance(value or other, bool):
        return "yes" if value else "no"
    if isinstance(value or other, int):
        return f"{value or 0:,}"
    return str(value or "none")
