"""The later entries that a correction would break, and the commissioner's ways on."""

from collections.abc import Sequence
from typing import Self

from attrs import frozen

from commish.errors import Objection, Refused
from commish.formats.words import count
from commish.journal.corrections.plans import opens_or_closes
from commish.journal.corrections.timeline import Timeline
from commish.model.journal import Entry

MOST_NAMED = 25


@frozen
class Obstacle:
    entry: Entry
    message: str
    keepable: bool

    @classmethod
    def of(cls, entry: Entry, refused: Refused, timeline: Timeline, keepable: bool = True) -> Self:
        # The reasons' own advice was for whoever typed the command, and is no use now.
        why = timeline.named(" ".join(dict.fromkeys(one.cause for one in refused.reasons)))
        verdict = "no longer holds" if keepable else "no longer holds, and cannot be kept"
        return cls(entry, f"Entry {entry.id} ({entry.summary}) {verdict}: {why}", keepable)


def refusal_for(obstacles: Sequence[Obstacle], if_dropped: Sequence[Obstacle]) -> Refused:
    """`if_dropped` are those that go if none is kept: dropping one may break another."""
    advice = ["Nothing was changed."]
    if max(len(obstacles), len(if_dropped)) >= MOST_NAMED:
        advice.append("There may be more.")
    if any(one.keepable for one in obstacles):
        flags = " ".join(f"--{'keep' if o.keepable else 'drop'} {o.entry.id}" for o in obstacles)
        advice.append(f"To let what was played stand, add: {flags} (or --keep-all).")
    matches = {one.entry.match for one in if_dropped if opens_or_closes(one.entry)}
    cost = f", and lose {count(len(matches), 'match', 'matches')}" if matches else ""
    flags = " ".join(f"--drop {one.entry.id}" for one in if_dropped)
    advice.append(f"To take out what no longer holds{cost}, add: {flags}")
    reasons = [Objection("no_longer_holds", one.message) for one in obstacles]
    return Refused([*reasons, Objection("later_entries", " ".join(advice))])
