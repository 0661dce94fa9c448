"""One transaction. All SQL passes through here, so no plugin's own error can pass for ours."""

import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from commish.errors import Refused
from commish.journal.faults import damaged, explain

T = TypeVar("T")
compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error)


class Transaction:
    def __init__(
        self, connection: sqlite3.Connection, path: object, turn: AbstractContextManager[Any]
    ) -> None:
        """`turn` is held for each statement, where threads share the connection."""
        self.path, self._connection, self._turn = path, connection, turn
        self._fault: Refused | None = None

    def sql(self, statement: str, *values: object) -> list[Any]:
        # After a full disk SQLite has rolled everything back, and would commit whatever came next.
        if self._fault:
            raise self._fault
        try:
            with self._turn:
                return self._connection.execute(statement, values).fetchall()
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise  # the caller's slip, and no sign of damage
        except sqlite3.DatabaseError as error:
            self._fault = explain(self.path, error)
            raise self._fault from error

    def value(self, statement: str, *values: object) -> Any:
        rows = self.sql(statement, *values)
        return rows[0][0] if rows else None

    def column(self, statement: str, *values: object) -> list[Any]:
        return [row[0] for row in self.sql(statement, *values)]

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        self.sql("SAVEPOINT inner")
        try:
            yield
        except BaseException:
            if not self._fault:
                self.sql("ROLLBACK TO inner")
                self.sql("RELEASE inner")
            raise
        self.sql("RELEASE inner")

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Whatever is written within is taken back."""
        with self.savepoint():
            yield
            self.sql("ROLLBACK TO inner")

    def damage(self, cause: object) -> Refused:
        self._fault = damaged(self.path, cause)
        return self._fault

    def decoded(self, what: str, decode: Callable[..., T], *stored: Any) -> T:
        try:
            return decode(*stored)
        except _UNREADABLE as error:
            raise self.damage(f"a stored {what} cannot be read") from error

    def unpacked(self, what: str, packed: bytes) -> str:
        return self.decoded(what, lambda: zlib.decompress(packed).decode())
