"""access.db: what the server keeps beside the league. None of it is part of the league's history."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from typing import Any

from commish.errors import refusal

FILE = "access.db"
_TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS settings (key TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS credentials (
    hash TEXT PRIMARY KEY, kind TEXT, who TEXT, expires REAL);
CREATE TABLE IF NOT EXISTS deputies (who TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS receipts (key TEXT PRIMARY KEY, who TEXT, made REAL, body TEXT);
CREATE TABLE IF NOT EXISTS endings (
    job INTEGER, who TEXT, receipt TEXT, seen INTEGER, PRIMARY KEY (who, job));
CREATE TABLE IF NOT EXISTS uploads (who TEXT, field TEXT, name TEXT, body BLOB);
CREATE TABLE IF NOT EXISTS sheets (
    id TEXT PRIMARY KEY, teams TEXT, match INTEGER, meetings INTEGER);
CREATE TABLE IF NOT EXISTS marks (
    sheet TEXT, id TEXT, body TEXT, gone INTEGER, PRIMARY KEY (sheet, id));
"""


class Store:
    """One connection, which threads take turns at."""

    def __init__(self, folder: Path) -> None:
        self._path, self._turn = folder / FILE, RLock()
        with self._explained():
            self._path.touch(0o600)
            self._db = sqlite3.connect(
                self._path, 10, isolation_level=None, check_same_thread=False
            )
            self._db.executescript(_TABLES)

    def rows(self, sql: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        return next((row[0] for row in self.rows(sql, *values)), None)

    def change(self, sql: str, *values: object) -> int:
        """Returns how many rows it changed."""
        with self._explained():
            return self._db.execute(sql, values).rowcount

    @contextmanager
    def together(self) -> Iterator[None]:
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._turn:
                yield
        except (OSError, sqlite3.DatabaseError) as error:
            message = f"it cannot be used: {getattr(error, 'strerror', error)}."
            fix = (
                "See that the folder can be written and the disk has room. If the file is damaged, "
                "delete it: the league loses nothing, and everybody signs in again."
            )
            raise refusal("no_access_file", message, fix, self._path) from error
