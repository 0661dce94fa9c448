"""The journal on disk: one SQLite file."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any, TypeVar, cast

from commish.engine.books import Books
from commish.model.errors import Refused, refusal
from commish.model.journal import Change, Entry, Payment, Waiting
from commish.model.matches import Result
from commish.model.seasons import Schedule
from commish.model.state import Plain, from_plain, to_plain

T = TypeVar("T")

FILE = "league.db"
FORMAT = 1
_APPLICATION = int.from_bytes(b"Cmsh")
_PATIENCE = 10  # seconds to wait for another command to finish
_BATCH = 100  # rows parsed at once: enough to be quick, too few to take much memory
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;
CREATE TABLE documents (key TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE entries (id INTEGER PRIMARY KEY, match INTEGER, undone_by INTEGER, body TEXT NOT NULL);
CREATE INDEX entries_by_match ON entries (match);
CREATE TABLE changes (entry INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE ledger (entry INTEGER, live INTEGER, team TEXT, body TEXT NOT NULL);
CREATE INDEX ledger_by_team ON ledger (team);
CREATE TABLE results (entry INTEGER, live INTEGER, season INTEGER, teams TEXT, body TEXT NOT NULL);
CREATE TABLE rules (fingerprint TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE waiting (place INTEGER PRIMARY KEY, body TEXT NOT NULL);
INSERT INTO meta VALUES ('waiting', 0);
"""


compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class SqliteStore:
    def __init__(self, path: Path, new_seed: str | None = None) -> None:
        """Open a journal, or with `new_seed` make one."""
        self.path = path
        self._depth = 0
        self._drawn: tuple[str, Plain, Schedule] | None = None
        self._loaded: dict[str, tuple[Plain, str]] = {}
        self._results: dict[str, Result] = {}
        if new_seed is None and not path.is_file():
            raise refusal("no_journal", f"{path} is missing. Put it back from a copy.")
        with self._explained():
            self._db = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
            try:
                if new_seed is not None:
                    self._db.executescript(_SCHEMA)
                    self._db.execute("INSERT INTO meta VALUES ('seed', ?)", (new_seed,))
                    self._db.execute("COMMIT")
                self._check_format()
                self.seed: str = self._one("SELECT value FROM meta WHERE key = 'seed'")
                if not isinstance(self.seed, str):
                    raise self._damaged("it has no dice seed")
            except BaseException:
                self._db.close()
                raise

    def _check_format(self) -> None:
        if self._one("PRAGMA application_id") != _APPLICATION:
            message = f"{self.path} is not a Commish journal. Put yours back from a copy."
            raise refusal("damaged_journal", message)
        if (found := self._one("PRAGMA user_version")) > FORMAT:
            message = (
                f"{self.path} has format {found}, and this Commish reads {FORMAT}. Upgrade it."
            )
            raise refusal("newer_format", message)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.ProgrammingError:
            raise  # the caller's slip, and no sign of damage
        except sqlite3.DatabaseError as error:
            raise self._explain(error) from error
        except (zlib.error, json.JSONDecodeError) as error:
            raise self._damaged(error) from error

    def _damaged(self, cause: object) -> Refused:
        message = f"{self.path} is damaged ({cause}). Put it back from a copy."
        return refusal("damaged_journal", message)

    def _typed(self, plain: Plain, cls: type[T]) -> T:
        try:
            return from_plain(plain, cls)
        except (ExceptionGroup, LookupError, TypeError, ValueError, AttributeError) as error:
            raise self._damaged(f"a stored {cls.__name__} cannot be read") from error

    def _explain(self, error: sqlite3.DatabaseError) -> Refused:
        kind = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        code, fix = {
            "BUSY": ("busy", "The league is busy with another command. Try again."),
            "FULL": ("disk_full", "Free some space on the disk and try again."),
            "READONLY": ("read_only", "Check that you may write in its folder."),
            "CANTOPEN": ("read_only", "Check that you may read and write in its folder."),
            "IOERR": ("disk_error", "Check the disk and its free space."),
        }.get(kind, ("damaged_journal", "It is damaged: put it back from a copy."))
        return refusal(code, f"{self.path}: {error}. Nothing was changed. {fix}")

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[None]:
        outermost = not self._depth
        with self._explained():
            begin = "BEGIN IMMEDIATE" if write else "BEGIN"
            self._db.execute(begin if outermost else "SAVEPOINT inner")
            self._depth += 1
            try:
                yield
                self._db.execute("COMMIT" if outermost else "RELEASE inner")
            except BaseException:
                if self._db.in_transaction:  # SQLite rolls back by itself after some errors
                    self._db.execute("ROLLBACK" if outermost else "ROLLBACK TO inner")
                    if not outermost:
                        self._db.execute("RELEASE inner")
                raise
            finally:
                self._depth -= 1
                self._loaded.clear()

    def _one(self, sql: str, *values: object) -> Any:
        row = self._db.execute(sql, values).fetchone()
        return row[0] if row else None

    def _all(self, cls: type[T], sql: str, *values: object) -> list[T]:
        return self._read(cls, [body for (body,) in self._db.execute(sql, values)])

    def _read(self, cls: type[T], bodies: list[str]) -> list[T]:
        plains = json.loads(f"[{','.join(bodies)}]")
        if len(plains) != len(bodies):
            raise self._damaged(f"a stored {cls.__name__} cannot be read")
        return [self._typed(plain, cls) for plain in plains]

    def load(self, key: str, cls: type[T]) -> tuple[Plain, T] | None:
        body = self._one("SELECT body FROM documents WHERE key = ?", key)
        if body is None:
            return None
        if cls is Schedule:
            return cast(tuple[Plain, T], self._schedule(body))
        plain = json.loads(body)
        self._loaded[key] = plain, body
        return plain, self._typed(plain, cls)

    def _schedule(self, body: str) -> tuple[Plain, Schedule]:
        """Every match reads it and it can be long. Its rounds are replaced, and never edited."""
        if self._drawn is None or self._drawn[0] != body:
            plain = json.loads(body)
            self._drawn = body, plain, self._typed(plain, Schedule)
        _, plain, schedule = self._drawn
        return plain, copy(schedule)

    def documents(self, prefix: str = "") -> Iterator[tuple[str, Plain]]:
        sql = "SELECT key, body FROM documents WHERE key >= ?1 AND key < ?1 || '~' ORDER BY key"
        return ((key, json.loads(body)) for key, body in self._db.execute(sql, (prefix,)))

    def keys(self, prefix: str) -> list[str]:
        sql = "SELECT key FROM documents WHERE key >= ?1 AND key < ?1 || '~' ORDER BY key"
        return [key for (key,) in self._db.execute(sql, (prefix,))]

    def ledger(self, team: str) -> list[Payment]:
        return self._all(
            Payment, "SELECT body FROM ledger WHERE live AND team = ? ORDER BY rowid", team
        )

    def results(self, season: int | None = None, team: str | None = None) -> list[Result]:
        sql = """SELECT body FROM results WHERE live AND (?1 IS NULL OR season = ?1)
                 AND (?2 IS NULL OR instr(teams, ?2)) ORDER BY rowid"""
        # Each match asks for most of them again. Kept by its text, one cannot go stale.
        bodies, known = [body for (body,) in self._db.execute(sql, (season, team))], self._results
        new = [body for body in bodies if body not in known]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            known.update(zip(batch, self._read(Result, batch), strict=True))
        return [known[body] for body in bodies]

    def next_entry(self) -> int:
        return int(self._one("SELECT coalesce(max(id), 0) + 1 FROM entries"))

    def append(self, entry: Entry, changes: list[Change], books: Books | None = None) -> None:
        run = self._db.execute
        run(
            "INSERT INTO entries VALUES (?, ?, NULL, ?)",
            (entry.id, entry.match, compact(to_plain(entry))),
        )
        triples = []
        for change in changes:
            # Teams are long, so no text is made that is to hand already.
            plain, text = self._loaded.get(change.document, (None, "null"))
            before = text if change.before is plain else compact(change.before)
            after = compact(change.after)
            triples.append(f"[{compact(change.document)},{before},{after}]")
            if change.after is None:
                run("DELETE FROM documents WHERE key = ?", (change.document,))
            else:
                run("REPLACE INTO documents VALUES (?, ?)", (change.document, after))
        packed = zlib.compress(f"[{','.join(triples)}]".encode(), 1)
        run("INSERT INTO changes VALUES (?, ?)", (entry.id, packed))
        for payment in books.payments if books else ():
            run(
                "INSERT INTO ledger VALUES (?, 1, ?, ?)",
                (entry.id, payment.team, compact(to_plain(payment))),
            )
        for result in books.results if books else ():
            row = (
                entry.id,
                result.season,
                " ".join(sorted(result.teams)),
                compact(to_plain(result)),
            )
            run("INSERT INTO results VALUES (?, 1, ?, ?, ?)", row)

    def entries(self, match: int | None = None) -> Iterator[Entry]:
        below = self.next_entry()
        which = "" if match is None else f"AND match = {int(match)}"
        sql = f"""SELECT id, undone_by, body FROM entries WHERE id < ? {which}
                  ORDER BY id DESC LIMIT 32"""
        # In batches: a caller who stops early must not leave a statement open.
        while batch := self._db.execute(sql, (below,)).fetchall():
            for _, undone_by, body in batch:
                yield self._typed(json.loads(body) | {"undone_by": undone_by}, Entry)
            below = batch[-1][0]

    def changes(self, entry: int) -> list[Change]:
        packed = self._one("SELECT body FROM changes WHERE entry = ?", entry) or b""
        return [Change(*change) for change in json.loads(zlib.decompress(packed))]

    def mark_undone(self, entries: Iterable[int], by: int | None) -> None:
        ids, among = compact(list(entries)), "IN (SELECT value FROM json_each(?2))"
        self._db.execute(f"UPDATE entries SET undone_by = ?1 WHERE id {among}", (by, ids))
        for table in ("ledger", "results"):
            self._db.execute(f"UPDATE {table} SET live = ?1 WHERE entry {among}", (by is None, ids))

    def rules(self, fingerprint: str) -> Plain:
        packed = self._one("SELECT body FROM rules WHERE fingerprint = ?", fingerprint) or b""
        return dict(json.loads(zlib.decompress(packed)))

    def note_rules(self, fingerprint: str, snapshot: Plain) -> None:
        if not self._one("SELECT 1 FROM rules WHERE fingerprint = ?", fingerprint):
            packed = zlib.compress(compact(snapshot).encode())
            self._db.execute("INSERT INTO rules VALUES (?, ?)", (fingerprint, packed))

    def waiting(self) -> list[Waiting]:
        return self._all(Waiting, "SELECT body FROM waiting ORDER BY place")

    def next_waiting(self) -> int:
        self._db.execute("UPDATE meta SET value = value + 1 WHERE key = 'waiting'")
        return int(self._one("SELECT value FROM meta WHERE key = 'waiting'"))

    def save_waiting(self, waiting: Waiting) -> None:
        row = (waiting.order, compact(to_plain(waiting)))
        self._db.execute("REPLACE INTO waiting VALUES (?, ?)", row)

    def drop_waiting(self, order: int) -> None:
        self._db.execute("DELETE FROM waiting WHERE place = ?", (order,))

    def damage(self) -> list[str]:
        # SQLite checks its own pages, not what they hold; reading a record refuses a bad one.
        self.waiting()
        if sum(1 for _ in self.entries()) != self.next_entry() - 1:
            return ["The journal lacks some of its entries."]
        return [fault for (fault,) in self._db.execute("PRAGMA integrity_check") if fault != "ok"]

    def close(self) -> None:
        self._db.close()
