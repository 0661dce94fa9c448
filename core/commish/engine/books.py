"""The documents that one action has open, and the store that they come from."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeVar

from commish.model.journal import Change, Entry, Payment, Waiting
from commish.model.matches import Result
from commish.model.state import Plain, blank, to_plain

T = TypeVar("T")


class Store(Protocol):
    """Where a league is kept. Ledger lines and results of undone entries are never returned."""

    seed: str

    def transaction(self, write: bool = True) -> AbstractContextManager[None]:
        """All or nothing. Transactions nest."""

    def load(self, key: str, cls: type[T]) -> tuple[Plain, T] | None:
        """A document, both plain and as an object."""

    def documents(self, prefix: str = "") -> Iterator[tuple[str, Plain]]: ...
    def keys(self, prefix: str) -> list[str]: ...
    def ledger(self, team: str) -> list[Payment]: ...
    def results(self, season: int | None = None, team: str | None = None) -> list[Result]: ...
    def next_entry(self) -> int: ...
    def append(self, entry: Entry, changes: list[Change], books: "Books | None" = None) -> None:
        """Add an entry and make its changes, with the ledger lines and results in `books`."""

    def entries(self, match: int | None = None) -> Iterator[Entry]:
        """Newest first."""

    def changes(self, entry: int) -> list[Change]: ...
    def mark_undone(self, entries: Iterable[int], by: int | None) -> None:
        """With None, they stand again."""

    def rules(self, fingerprint: str) -> Plain: ...
    def note_rules(self, fingerprint: str, snapshot: Plain) -> None: ...
    def waiting(self) -> list[Waiting]: ...
    def next_waiting(self) -> int: ...
    def save_waiting(self, waiting: Waiting) -> None: ...
    def drop_waiting(self, order: int) -> None: ...
    def damage(self) -> list[str]:
        """Faults in the storage itself."""

    def close(self) -> None: ...


class Books:
    """Rules change these objects freely; what changed is found afterwards by comparing."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.open: dict[str, Any] = {}
        self.payments: list[Payment] = []
        self.results: list[Result] = []
        self._before: dict[str, Plain | None] = {}
        self._blanks: set[str] = set()

    def get(self, key: str, cls: type[T]) -> T | None:
        held: T | None = self.open.get(key)
        if held is None and (found := self.store.load(key, cls)):
            self._before[key], held = found
            self.open[key] = held
        return held

    def get_or_blank(self, key: str, cls: type[T]) -> T:
        """A document that is not stored until something is written in it."""
        held = self.get(key, cls)
        if held is None:
            held = self.add(key, cls())
            self._blanks.add(key)
        return held

    def add(self, key: str, document: T) -> T:
        self.get(key, type(document))
        self._before.setdefault(key, None)
        self.open[key] = document
        return document

    def keys(self, prefix: str) -> list[str]:
        new = (key for key in self.open if key.startswith(prefix))
        return sorted({*self.store.keys(prefix), *new})

    def before(self, key: str) -> Plain | None:
        return self._before[key]

    def changes(self) -> list[Change]:
        found = []
        for key, document in self.open.items():
            after = to_plain(document)
            unchanged = blank(type(document)) if key in self._blanks else self._before[key]
            if after != unchanged:
                found.append(Change(key, self._before[key], after))
        return found
