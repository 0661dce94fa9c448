"""The documents that one action has open, and the store that they come from."""

from typing import Any, Protocol, TypeVar

from commish.model.journal import Change, Entry, Payment
from commish.model.matches import Result
from commish.model.state import Plain, blank, to_plain

T = TypeVar("T")


class Store(Protocol):
    """A league as one transaction sees it. Ledger lines and results of undone entries are left out."""

    def load(self, key: str, cls: type[T]) -> tuple[Plain, T] | None:
        """A document, both plain and as an object of the caller's own."""

    def peek(self, key: str, cls: type[T]) -> T | None:
        """A document that the caller will not change, and so may share."""

    def keys(self, prefix: str) -> list[str]: ...
    def ledger(self, team: str) -> list[Payment]: ...
    def results(self, season: int | None = None, team: str | None = None) -> list[Result]: ...
    def entries_of(self, match: int) -> list[Entry]:
        """The entries that stand of a match, oldest first."""


class Documents:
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

    def peek(self, key: str, cls: type[T]) -> T | None:
        """Read without opening, or the action would have to compare it all at its end."""
        return self.open.get(key) or self.store.peek(key, cls)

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

    def changes(self) -> list[Change]:
        found = []
        for key, document in self.open.items():
            after = to_plain(document)
            unchanged = blank(type(document)) if key in self._blanks else self._before[key]
            if after != unchanged:
                found.append(Change(key, self._before[key], after))
        return found
