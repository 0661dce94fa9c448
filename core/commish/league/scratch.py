"""A league that nobody watches and nothing records, for playing seasons by the thousand."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from commish.engine.actions import Action
from commish.engine.books import Books
from commish.engine.chance import Chance
from commish.engine.context import Context
from commish.engine.rules import Rules
from commish.league.league import League, moment
from commish.league.runner import MOST_FOLLOW_UPS, Outcome, perform, prepare
from commish.model.state import Plain
from commish.model.teams import Team
from commish.store.scratch import ScratchStore


class Spoilt(BaseException):
    """An action failed half way, and cannot be taken back. Start again with a `League`.

    Not an Exception, so that nothing takes it for a refusal and plays on.
    """


class ScratchLeague(League):
    """It runs the same actions on the same dice as `League.do(auto=True)`, to the same end."""

    _store: ScratchStore

    def __init__(self, rules: Rules, seed: str) -> None:
        super().__init__(ScratchStore(seed), rules)

    def do(self, action: Action, *, now: datetime | None = None, **_: Any) -> Outcome:
        owed: deque[tuple[Action, int | None]] = deque([(action, None)])
        given: list[Plain] = []
        while owed:
            action, match = owed.popleft()
            books = Books(self._store)
            chance = Chance(self._store.seed, auto=True, watched=False, habits=self._habits)
            ctx = Context(self.rules, books, moment(now), chance, action, lambda _: None)
            try:
                prepare(ctx, match)
                given.append(perform(ctx))
            except Exception as error:
                raise Spoilt from error
            self._store.keep(books)
            if len(given) > MOST_FOLLOW_UPS or self._out_of_balance(books):
                raise Spoilt
            for _team, follow_up in ctx.follow_ups:
                owed.append((follow_up, ctx.match.id if ctx.match else None))
        return Outcome(data=given[0])

    def _out_of_balance(self, books: Books) -> bool:
        teams = [document for document in books.open.values() if type(document) is Team]
        return any(team.treasury != self._store.balances[team.id] for team in teams)

    def document(self, key: str) -> Plain | None:
        """As the journal would hold it."""
        return self._store.document(key)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise Spoilt from error
