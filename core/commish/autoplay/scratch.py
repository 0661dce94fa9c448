"""A league that nobody watches and nothing records, for playing seasons by the thousand."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from typing import Any, TypeVar

from commish.autoplay.snapshot import Snapshot
from commish.engine.actions import Action
from commish.engine.chance import Defaults
from commish.engine.context import Context, execution_of
from commish.engine.documents import Documents
from commish.engine.league_state import LeagueState
from commish.engine.outcome import Outcome
from commish.engine.rules import Rules
from commish.engine.runner import Runner
from commish.engine.view import View
from commish.league import moment
from commish.model.journal import Entry, Payment, Waiting
from commish.model.matches import Result
from commish.model.state import Plain, from_plain, to_plain
from commish.model.teams import Team

T = TypeVar("T")
_UNCOMPARED: Plain = {}


class Spoilt(BaseException):
    """An action failed half way, and cannot be taken back. Start again with a `League`.

    Not an Exception, so that nothing takes it for a refusal and plays on.
    """


class ScratchLeague:
    """It runs the same actions on the same dice as `League.do(auto=True)`, to the same end."""

    def __init__(self, rules: Rules, seed: str, start: Snapshot | None = None) -> None:
        self.rules, self._seed, self.present = rules, seed, Present(start)

    def do(
        self, action: Action, *, auto: bool, now: datetime, defaults: Defaults, **_: Any
    ) -> Outcome:
        runner = Runner(self.present, self.rules, self._seed, auto, None, defaults)
        return runner.start(action, moment(now, self.rules), table_dice=False)

    @contextmanager
    def view(self, now: datetime) -> Iterator[View]:
        state = LeagueState(Documents(self.present), self.rules.settings.name)
        try:
            yield View(self.rules, state, moment(now, self.rules))
        except Exception as error:
            raise Spoilt from error


class Present:
    """A recorder that keeps the live objects and no past, and so has no way back."""

    watched = False

    def __init__(self, start: Snapshot | None = None) -> None:
        self._live: dict[str, Any] = {}
        self._former: dict[str, Plain] = {}
        self._ledgers: dict[str, list[Payment]] = defaultdict(list)
        self._balances: Counter[str] = Counter()
        self._results: dict[str | None, list[Result]] = defaultdict(list)
        self._waiting: dict[int, Waiting] = {}
        self._numbers = count(1)
        self._unread = dict(start.documents) if start else {}
        """Most of a real league's documents are old matches, which are never asked for."""
        if start:
            self._book(start.payments, start.results)

    def _book(self, payments: Iterable[Payment], results: Iterable[Result]) -> None:
        for payment in payments:
            self._ledgers[payment.team].append(payment)
            self._balances[payment.team] += payment.amount
        for result in results:
            for team in (None, *result.teams):
                self._results[team].append(result)

    def _keep(self, key: str, document: object) -> None:
        if key.startswith("former/"):
            # He may be on another team or the market by now: never share him between two.
            self._former[key] = to_plain(document)
        else:
            self._live[key] = document

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise Spoilt from error

    def record(self, job: Waiting, ctx: Context) -> int:
        documents = execution_of(ctx).documents
        self._book(documents.payments, documents.results)
        for key, document in documents.open.items():
            if type(document) is Team and document.treasury != self._balances[document.id]:
                raise Spoilt
            self._keep(key, document)
        return next(self._numbers)

    def peek(self, key: str, cls: type[T]) -> T | None:
        found = self.load(key, cls)
        return found[1] if found else None

    def load(self, key: str, cls: type[T]) -> tuple[Plain, T] | None:
        if key in self._unread:
            self._keep(key, from_plain(json.loads(self._unread.pop(key)), cls))
        held = from_plain(self._former[key], cls) if key in self._former else self._live.get(key)
        return None if held is None else (_UNCOMPARED, held)

    def document(self, key: str) -> Plain | None:
        """As the journal would hold it."""
        if key in self._unread:
            return dict(json.loads(self._unread[key]))
        return to_plain(self._live[key]) if key in self._live else self._former.get(key)

    def keys(self, prefix: str) -> list[str]:
        held = (*self._live, *self._former, *self._unread)
        return sorted(key for key in held if key.startswith(prefix))

    def ledger(self, team: str) -> list[Payment]:
        return self._ledgers[team][:]

    def results(self, season: int | None = None, team: str | None = None) -> list[Result]:
        return [result for result in self._results[team] if season in (None, result.season)]

    def entries_of(self, match: int) -> list[Entry]:
        return []

    def waiting(self) -> list[Waiting]:
        return list(self._waiting.values())

    def next_waiting(self) -> int:
        return next(self._numbers)

    def save_waiting(self, waiting: Waiting) -> None:
        self._waiting[waiting.order] = waiting

    def drop_waiting(self, order: int) -> None:
        del self._waiting[order]
