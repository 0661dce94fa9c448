"""In a replay, which follow-up is which: one that ran, one that still waits, or a new one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from attrs import evolve

from commish.engine.rules import Rules
from commish.journal.corrections.undo import owe_again
from commish.journal.journal import Journal
from commish.model.journal import Entry, Waiting

T = TypeVar("T", Entry, Waiting)


class FollowUps:
    def __init__(self, journal: Journal, wound_back: Sequence[Entry]) -> None:
        self._journal, ids = journal, {entry.id for entry in wound_back}
        self.owed: dict[int, Waiting] = {}
        """By the id of the entry that each was."""
        self.parked = [job for job in journal.waiting() if job.cause in ids]
        """Those that were waiting, until their cause has run again."""
        self.unforeseen: dict[int, tuple[str, Entry]] = {}
        """By order: a name that it will have again, and the old entry that led to it."""
        self._recorded: dict[int, list[Entry]] = {}
        """By the id of their cause."""
        for job in self.parked:
            journal.drop_waiting(job.order)
        for entry in wound_back:
            if entry.cause in ids:
                self._recorded.setdefault(entry.cause, []).append(entry)
            elif entry.cause:
                self.owed[entry.id] = owe_again(journal, entry)

    def pair(self, rules: Rules, new: Entry, tag: str, old: Entry, again: bool) -> None:
        """Sort out what `new` has set off. `again` is whether it is `old` itself, run again."""
        journal, seen = self._journal, Counter[str]()
        recorded = list(self._recorded.get(old.id, ())) if again else []
        for job in (job for job in journal.waiting() if job.cause == new.id):
            if ran := _alike(job, recorded):
                recorded.remove(ran)
                self.owed[ran.id] = job
            elif again and (left := _alike(job, [j for j in self.parked if j.cause == old.id])):
                self.parked.remove(left)
                journal.drop_waiting(job.order)
                journal.save_waiting(evolve(left, cause=job.cause, command=job.command))
            elif self._owed_already(rules, job):
                journal.drop_waiting(job.order)
            else:
                seen[name := f"{tag}>{job.action}:{job.teams[0]}"] += 1
                self.unforeseen[job.order] = (f"{name}:{seen[name]}", old)

    def ready(self) -> Iterator[tuple[Waiting, str, Entry]]:
        """The new ones, each once its team owes nothing before it."""
        while job := self._next():
            yield job, *self.unforeseen.pop(job.order)

    def _next(self) -> Waiting | None:
        held: set[str] = set()
        for job in self._journal.waiting() if self.unforeseen else ():
            if job.order in self.unforeseen and held.isdisjoint(job.teams):
                return job
            held.update(job.teams if job.cause else ())
        return None

    def _owed_already(self, rules: Rules, job: Waiting) -> bool:
        earlier = (one for one in self._journal.waiting() if one.order < job.order)
        return getattr(rules.commands[job.action][1], "idempotent", False) and any(
            (one.action, one.request) == (job.action, job.request) for one in earlier
        )


def _alike(job: Waiting, among: Sequence[T]) -> T | None:
    alike = [one for one in among if one.action == job.action and job.teams[0] in one.teams]
    return next((one for one in alike if one.request == job.request), alike[0] if alike else None)
