"""A league's state with no past: live objects only, and so no journal and no way back."""

from collections import Counter, defaultdict
from typing import Any, TypeVar

from commish.engine.books import Books
from commish.model.journal import Payment
from commish.model.matches import Result
from commish.model.state import Plain, from_plain, to_plain
from commish.store.memory import MemoryStore

T = TypeVar("T")
_UNCOMPARED: Plain = {}


class ScratchStore(MemoryStore):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._former: dict[str, Plain] = {}
        self._ledgers: dict[str, list[Payment]] = defaultdict(list)
        self.balances: Counter[str] = Counter()
        """What each team's ledger comes to."""
        self._results_of: dict[str | None, list[Result]] = defaultdict(list)

    def keep(self, books: Books) -> None:
        """Take over all that an action had open."""
        for key, document in books.open.items():
            if key.startswith("former/"):
                # He may be on another team or the market by now: never share him between two.
                self._former[key] = to_plain(document)
            else:
                self._live[key] = document
        for payment in books.payments:
            self._ledgers[payment.team].append(payment)
            self.balances[payment.team] += payment.amount
        for result in books.results:
            for team in (None, *result.teams):
                self._results_of[team].append(result)

    def load(self, key: str, cls: type[T]) -> tuple[Plain, T] | None:
        held: Any = self._live.get(key)
        if held is None and key in self._former:
            held = from_plain(self._former[key], cls)
        return None if held is None else (_UNCOMPARED, held)

    def document(self, key: str) -> Plain | None:
        return to_plain(self._live[key]) if key in self._live else self._former.get(key)

    def keys(self, prefix: str) -> list[str]:
        return sorted(key for key in (*self._live, *self._former) if key.startswith(prefix))

    def ledger(self, team: str) -> list[Payment]:
        return self._ledgers[team][:]

    def results(self, season: int | None = None, team: str | None = None) -> list[Result]:
        return [result for result in self._results_of[team] if season in (None, result.season)]
