"""league.db itself. Each transaction has a connection of its own, so any thread may use it."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from itertools import count
from pathlib import Path
from threading import RLock
from typing import Any, Self

from commish.errors import Refused, refusal
from commish.journal import staging
from commish.journal.faults import UNWRITABLE, explain
from commish.journal.journal import Journal
from commish.journal.migrations import format_of, migrate, newest_format
from commish.loading.settings import JOURNAL_FILE

_PATIENCE = 10  # seconds to wait for another command to finish
_MOST_SHARED = 4_000_000  # characters, or a server would keep every version of every document


class Database:
    """Readers see the league as it was when they began, and neither wait nor make a writer wait."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._idle: list[sqlite3.Connection] = []
        self._shared: dict[str, Any] = {}

    @classmethod
    def open(cls, path: Path) -> Self:
        if not path.is_file():
            raise refusal("no_journal", f"{path} is missing.", "Put it back from a copy.")
        with _source(path) as source, _begun(source, path, False) as journal:
            format_of(journal)
            _ = journal.seed
        return cls(path)

    @contextmanager
    def transaction(self, write: bool = False, keep: bool = True) -> Iterator[Journal]:
        """A league is brought up to date when something is first kept in it.

        Until then, and where it cannot be written, whoever only looks gets a copy in memory.
        """
        with ExitStack() as stack:
            try:
                journal = stack.enter_context(self._begin(write))
                current = format_of(journal) == newest_format()
            except Refused as refused:
                if (write and keep) or UNWRITABLE.isdisjoint(refused.codes):
                    raise
                current = False
            if not current:
                stack.close()
                journal = stack.enter_context(self._upgrade() if write and keep else self.scratch())
            yield journal
            journal.sql("COMMIT" if keep else "ROLLBACK")

    def copy_to(self, path: Path) -> None:
        """The league at one moment, as one file."""
        with _source(self.path) as source:
            _copy_into(source, path, self.path).close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _begin(self, write: bool) -> Iterator[Journal]:
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = _connect(self.path, self.path)
        try:
            with _begun(connection, self.path, write) as journal:
                if sum(map(len, list(self._shared))) > _MOST_SHARED:
                    self._shared = {}
                journal.shared = self._shared
                yield journal
        finally:
            self._idle.append(connection)

    @contextmanager
    def _upgrade(self) -> Iterator[Journal]:
        with self._begin(write=True) as journal:
            if (old := format_of(journal)) < newest_format():
                stem = f"{self.path.stem}.format-{old}"
                names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
                backup = next(one for one in map(self.path.with_stem, names) if not one.exists())
                with staging.replacing(backup) as unfinished:
                    self.copy_to(unfinished)
                try:
                    migrate(journal)
                    journal.sql("COMMIT")
                except BaseException:
                    backup.unlink()
                    raise
        with self._begin(write=True) as journal:
            yield journal

    @contextmanager
    def scratch(self) -> Iterator[Journal]:
        """A copy in memory, to write in without holding anybody up."""
        with _source(self.path) as source:
            connection = _copy_into(source, ":memory:", self.path)
        with closing(connection), _begun(connection, self.path, write=True) as journal:
            migrate(journal)
            yield journal


class MemoryDatabase:
    """A journal that is never saved. Its one connection is shared, so writers take turns."""

    def __init__(self, seed: str) -> None:
        self._connection, self._turn = _connect(":memory:", JOURNAL_FILE), RLock()
        with self.transaction(write=True) as journal:
            journal.found(seed)

    @contextmanager
    def transaction(self, write: bool = False, keep: bool = True) -> Iterator[Journal]:
        if not write:
            yield Journal(self._connection, JOURNAL_FILE, self._turn)
            return
        with self._turn, _begun(self._connection, JOURNAL_FILE, write) as journal:
            yield journal
            journal.sql("COMMIT" if keep else "ROLLBACK")

    def scratch(self) -> AbstractContextManager[Journal]:
        return self.transaction(write=True, keep=False)

    def close(self) -> None:
        """It lasts as long as its league does."""


@contextmanager
def new_journal(path: Path) -> Iterator[Journal]:
    """An empty file, to fill in one transaction."""
    with closing(_connect(path, path)) as connection, _begun(connection, path, True) as journal:
        yield journal
        journal.sql("COMMIT")
        journal.sql("PRAGMA journal_mode = WAL")


@contextmanager
def _explained(path: object) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise explain(path, error) from error


def _source(path: Path) -> AbstractContextManager[sqlite3.Connection]:
    try:
        return closing(_connect(path, path))
    except Refused as refused:
        # SQLite keeps two files beside one that is in use. With no recent writes, it needs neither.
        logs = (Path(f"{path}-{kind}") for kind in ("wal", "journal"))
        if UNWRITABLE.isdisjoint(refused.codes) or any(
            f.exists() and f.stat().st_size for f in logs
        ):
            raise
        return closing(_connect(f"{path.absolute().as_uri()}?immutable=1", path, uri=True))


def _connect(target: Path | str, path: object, uri: bool = False) -> sqlite3.Connection:
    with _explained(path), ExitStack() as unless_sound:
        connection = sqlite3.connect(
            target, _PATIENCE, isolation_level=None, check_same_thread=False, uri=uri
        )
        unless_sound.callback(connection.close)
        # A success must outlast a power cut, on macOS too.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
        unless_sound.pop_all()
    return connection


@contextmanager
def _begun(connection: sqlite3.Connection, path: object, write: bool) -> Iterator[Journal]:
    """Rolled back unless the caller commits."""
    journal = Journal(connection, path, nullcontext())
    if write and journal.value("PRAGMA user_version") == newest_format():
        journal.sql("PRAGMA journal_mode = WAL")
    journal.sql("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield journal
    finally:
        with _explained(path):
            connection.rollback()


def _copy_into(source: sqlite3.Connection, target: Path | str, path: Path) -> sqlite3.Connection:
    copy = _connect(target, path)
    with _explained(path), ExitStack() as unless_sound:
        unless_sound.callback(copy.close)
        source.backup(copy)
        unless_sound.pop_all()
    return copy
