"""A league that lives only in this process."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from commish.engine.books import Books
from commish.model.journal import Change, Entry, Payment, Waiting
from commish.model.matches import Result
from commish.model.state import Plain, from_plain, to_plain

T = TypeVar("T")


class MemoryStore:
    """Objects stay alive between actions. Their plain snapshots are what a rollback returns to."""

    def __init__(self, seed: str) -> None:
        self.seed = seed
        self._documents: dict[str, Plain] = {}
        self._live: dict[str, Any] = {}
        self._entries: dict[int, Entry] = {}
        self._changes: dict[int, list[Change]] = {}
        self._payments: dict[int, list[Payment]] = {}
        self._results: dict[int, list[Result]] = {}
        self._rules: dict[str, Plain] = {}
        self._waiting: dict[int, Plain] = {}
        self._undone: dict[int, int] = {}
        self._counters = {"waiting": 0}
        self._rollback: list[Callable[[], None]] = []
        self._depth = 0

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        mark = len(self._rollback)
        self._depth += 1
        try:
            yield
        except BaseException:
            while len(self._rollback) > mark:
                self._rollback.pop()()
            self._live.clear()
            raise
        finally:
            self._depth -= 1
            if not self._depth:
                self._rollback.clear()

    def _put(self, table: dict[Any, Any], key: Any, value: Any) -> None:
        """Set a key, or with None delete it, in a way that can be taken back."""

        def put(value: Any) -> None:
            if value is None:
                table.pop(key, None)
            else:
                table[key] = value

        old = table.get(key)
        self._rollback.append(lambda: put(old))
        put(value)

    def load(self, key: str, cls: type[T]) -> tuple[Plain, T] | None:
        plain = self._documents.get(key)
        if plain is None:
            return None
        if key not in self._live:
            self._live[key] = from_plain(plain, cls)
        return plain, self._live[key]

    def documents(self, prefix: str = "") -> Iterator[tuple[str, Plain]]:
        return ((key, self._documents[key]) for key in self.keys(prefix))

    def keys(self, prefix: str) -> list[str]:
        return sorted(key for key in self._documents if key.startswith(prefix))

    def ledger(self, team: str) -> list[Payment]:
        return [payment for payment in self._standing(self._payments) if payment.team == team]

    def results(self, season: int | None = None, team: str | None = None) -> list[Result]:
        return [
            result
            for result in self._standing(self._results)
            if season in (None, result.season) and (team is None or team in result.teams)
        ]

    def _standing(self, table: dict[int, list[T]]) -> Iterator[T]:
        return (row for entry, rows in table.items() if entry not in self._undone for row in rows)

    def next_entry(self) -> int:
        return len(self._entries) + 1

    def append(self, entry: Entry, changes: list[Change], books: Books | None = None) -> None:
        self._put(self._entries, entry.id, entry)
        self._put(self._changes, entry.id, changes)
        for change in changes:
            self._put(self._documents, change.document, change.after)
            self._live.pop(change.document, None)
        if books:
            self._put(self._payments, entry.id, books.payments or None)
            self._put(self._results, entry.id, books.results or None)
            # A player who has left may be on another team by now: never share him between two.
            kept = (c.document for c in changes if not c.document.startswith("former/"))
            self._live.update((key, books.open[key]) for key in kept)

    def entries(self, match: int | None = None) -> Iterator[Entry]:
        for id in range(len(self._entries), 0, -1):
            entry = self._entries[id]
            entry.undone_by = self._undone.get(id)
            if match is None or entry.match == match:
                yield entry

    def changes(self, entry: int) -> list[Change]:
        return self._changes[entry]

    def mark_undone(self, entries: Iterable[int], by: int | None) -> None:
        for entry in entries:
            self._put(self._undone, entry, by)

    def rules(self, fingerprint: str) -> Plain:
        return self._rules[fingerprint]

    def note_rules(self, fingerprint: str, snapshot: Plain) -> None:
        self._rules[fingerprint] = snapshot

    def waiting(self) -> list[Waiting]:
        return [from_plain(self._waiting[order], Waiting) for order in sorted(self._waiting)]

    def next_waiting(self) -> int:
        self._put(self._counters, "waiting", self._counters["waiting"] + 1)
        return self._counters["waiting"]

    def save_waiting(self, waiting: Waiting) -> None:
        self._put(self._waiting, waiting.order, to_plain(waiting))

    def drop_waiting(self, order: int) -> None:
        self._put(self._waiting, order, None)

    def damage(self) -> list[str]:
        return []

    def close(self) -> None:
        self._live.clear()
