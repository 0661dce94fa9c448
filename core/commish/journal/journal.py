"""The league as one transaction reads and writes it."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, partial
from typing import Any, TypeVar

from commish.engine.composition import Composition
from commish.engine.context import Context, execution_of
from commish.engine.documents import Documents
from commish.engine.league_state import LeagueState
from commish.engine.rules import Rules, composition_of
from commish.errors import refusal
from commish.journal.entries import check_text, check_treasuries, entry_of
from commish.journal.migrations import lay_out, newest_format
from commish.journal.seals import seal_of
from commish.journal.transaction import Transaction, compact
from commish.model.journal import UNDO, Change, Entry, Payment, Waiting
from commish.model.matches import Result, Showing
from commish.model.state import Plain, from_plain, to_plain

T = TypeVar("T")

_BATCH = 100  # rows read at once: enough to be quick, too few to take much memory
_AMONG = "IN (SELECT value FROM json_each(?))"


def _copy(result: Result) -> Result:
    """For a caller who might change it. It is far quicker than reading it again."""
    sides = [
        Showing(s.team, s.score, s.outcome, dict(s.tallies), s.counts_as) for s in result.sides
    ]
    return Result(
        result.match,
        result.season,
        result.stage,
        result.round,
        result.played,
        result.forfeited,
        sides,
        result.competition,
    )


class Journal(Transaction):
    watched = True

    def __init__(
        self, connection: sqlite3.Connection, path: object, turn: AbstractContextManager[Any]
    ) -> None:
        super().__init__(connection, path, turn)
        self._texts: dict[str, tuple[Plain, str]] = {}
        """Each document that was loaded. Teams are long, so their text is not made again."""
        self.shared: dict[str, Any] = {}
        """Objects that nobody changes, by their stored text, so that none can go stale."""

    def found(self, seed: str) -> None:
        lay_out(self, newest_format())
        self.sql("INSERT INTO meta VALUES ('seed', ?), ('waiting', 0)", seed)

    @cached_property
    def seed(self) -> str:
        seed = self.value("SELECT value FROM meta WHERE key = 'seed'")
        if not isinstance(seed, str):
            raise self.damage("it has no dice seed")
        return seed

    def typed(self, plain: Plain, cls: type[T]) -> T:
        return self.decoded(cls.__name__, partial(from_plain, cls=cls), plain)

    def _read(self, cls: type[T], bodies: list[str]) -> list[T]:
        plains = self.decoded(cls.__name__, lambda: json.loads(f"[{','.join(bodies)}]"))
        if len(plains) != len(bodies):
            raise self.damage(f"a stored {cls.__name__} cannot be read")
        return [self.typed(plain, cls) for plain in plains]

    def _share(self, cls: type[T], bodies: list[str]) -> list[T]:
        new = [body for body in bodies if body not in self.shared]
        for start in range(0, len(new), _BATCH):
            batch = new[start : start + _BATCH]
            self.shared.update(zip(batch, self._read(cls, batch), strict=True))
        return [self.shared[body] for body in bodies]

    # The present

    def league(self, name: str = "") -> LeagueState:
        """As it now stands, to read."""
        return LeagueState(Documents(self), name)

    def load(self, key: str, cls: type[T]) -> tuple[Plain, T] | None:
        body = self.value("SELECT body FROM documents WHERE key = ?", key)
        if body is None:
            return None
        plain = self.decoded(cls.__name__, json.loads, body)
        self._texts[key] = plain, body
        return plain, self.typed(plain, cls)

    def peek(self, key: str, cls: type[T]) -> T | None:
        found = self._share(cls, self.column("SELECT body FROM documents WHERE key = ?", key))
        return found[0] if found else None

    def keys(self, prefix: str) -> list[str]:
        sql = "SELECT key FROM documents WHERE key >= ? AND key < ? ORDER BY key"
        return self.column(sql, prefix, f"{prefix}\U0010ffff")

    def document(self, key: str) -> Plain | None:
        body = self.value("SELECT body FROM documents WHERE key = ?", key)
        return None if body is None else self.decoded("document", json.loads, body)

    def documents(self, prefix: str = "") -> Iterator[tuple[str, Plain]]:
        return ((key, self.document(key) or {}) for key in self.keys(prefix))

    def ledger(self, team: str) -> list[Payment]:
        sql = "SELECT body FROM ledger WHERE live AND team = ? ORDER BY rowid"
        return self._read(Payment, self.column(sql, team))

    def results(self, season: int | None = None, team: str | None = None) -> list[Result]:
        sql = """SELECT body FROM results WHERE live AND season = coalesce(?, season)
                 AND instr(teams, ?) ORDER BY rowid"""
        return [_copy(one) for one in self._share(Result, self.column(sql, season, team or ""))]

    def latest_payments(self, team: str, count: int) -> list[Payment]:
        """The newest first."""
        sql = "SELECT body FROM ledger WHERE live AND team = ? ORDER BY rowid DESC LIMIT ?"
        return self._read(Payment, self.column(sql, team, count))

    def latest_results(self, season: int | None = None, team: str = "") -> Iterator[Result]:
        """The last played first, read as they are asked for. They are shared: change none."""
        sql = """SELECT body FROM results WHERE live AND season = coalesce(?, season)
                 AND instr(teams, ?) ORDER BY json_extract(body, '$.played') DESC, rowid DESC"""
        return (self._share(Result, [body])[0] for body in self.column(sql, season, team))

    # Entries

    def is_amended(self, match: int) -> bool:
        sql = """SELECT 1 FROM entries WHERE match = ? AND undone_by IS NULL
                 AND json_extract(body, '$.amended')"""
        return bool(self.value(sql, match))

    def standing_ids(self) -> list[tuple[int, int | None, str]]:
        """The id, the match and the ISO time of each entry that `stands`, oldest first."""
        sql = """SELECT id, match, json_extract(body, '$.time') FROM entries WHERE undone_by IS NULL
                 AND json_extract(body, '$.action') != ?
                 AND json_extract(body, '$.correction') IS NOT id ORDER BY id"""
        return self.sql(sql, UNDO)

    def next_entry(self) -> int:
        return int(self.value("SELECT coalesce(max(id), 0) + 1 FROM entries"))

    def entry(self, id: int) -> Entry:
        if not 1 <= id < self.next_entry():
            raise refusal("unknown_entry", f"There is no entry {id}.", "See `commish log`.")
        return self.between(id, id)[0]

    def entries(self, since: int = 1) -> Iterator[Entry]:
        """The newest first, read as they are asked for."""
        for last in range(self.next_entry() - 1, since - 1, -_BATCH):
            yield from reversed(self.between(max(since, last - _BATCH + 1), last))

    def last_entry(self) -> Entry:
        return self.entry(self.next_entry() - 1)

    def latest(self, count: int | None) -> list[Entry]:
        """Oldest first."""
        since = 1 if count is None else max(1, self.next_entry() - count)
        return list(self.entries(since))[::-1]

    def entries_of(self, match: int) -> list[Entry]:
        return [entry for entry in self.all_entries_of(match) if entry.stands]

    def all_entries_of(self, match: int) -> list[Entry]:
        return self._entries("match = ?", match) if abs(match) < 2**63 else []

    def standing(self, since: int) -> list[Entry]:
        """Oldest first."""
        return [entry for entry in self.entries(since) if entry.stands][::-1]

    def note_replacements(self, entries: Iterable[Entry]) -> None:
        if undone := [entry for entry in entries if entry.undone_by]:
            sql = """SELECT coalesce(json_extract(body, '$.origin'), id), id FROM entries
                     WHERE undone_by IS NULL AND id >= ?"""
            live = dict(self.sql(sql, min(entry.origin or entry.id for entry in undone)))
            for entry in undone:
                entry.replaced_by = live.get(entry.origin or entry.id)

    def spent_in(self, entry: int) -> int:
        bodies = self.column("SELECT body FROM ledger WHERE entry = ?", entry)
        return -sum(min(0, payment.amount) for payment in self._read(Payment, bodies))

    def between(self, first: int, last: int) -> list[Entry]:
        """Oldest first, both ends included."""
        found = self._entries("id BETWEEN ? AND ?", first, last)
        if [entry.id for entry in found] != list(range(first, last + 1)):
            raise self.damage("it lacks some of its entries, or they are out of order")
        return found

    def _entries(self, which: str, *values: int) -> list[Entry]:
        rows = self.sql(f"SELECT undone_by, body FROM entries WHERE {which} ORDER BY id", *values)
        entries = self._read(Entry, [body for _, body in rows])
        for entry, (undone_by, _) in zip(entries, rows, strict=True):
            entry.undone_by = undone_by
        return entries

    def changes(self, entry: int) -> list[Change]:
        text = self.unpacked(
            "change", self.value("SELECT body FROM changes WHERE entry = ?", entry)
        )
        return self.decoded("change", lambda: [Change(*change) for change in json.loads(text)])

    def changed_alike(self, entry: int, other: int) -> bool:
        """Whether their changes are the same to the byte, which is told without reading them."""
        sql = (
            "SELECT 1 FROM changes a JOIN changes b USING (body) WHERE a.entry = ? AND b.entry = ?"
        )
        return bool(self.value(sql, entry, other))

    def rules(self, fingerprint: str) -> Plain:
        packed = self.value("SELECT body FROM rules WHERE fingerprint = ?", fingerprint)
        return self.decoded("rule set", lambda: dict(json.loads(zlib.decompress(packed))))

    # Writing

    def record(self, job: Waiting, ctx: Context) -> int:
        documents = execution_of(ctx).documents
        changes, entry = documents.changes(), entry_of(self.next_entry(), job, ctx)
        if not entry.origin:
            check_text(entry)
        check_treasuries(changes, documents.payments)
        self.append(entry, ctx.rules, changes, documents.payments, documents.results)
        return entry.id

    def append(
        self,
        entry: Entry,
        rules: Rules,
        changes: Sequence[Change] = (),
        payments: Sequence[Payment] = (),
        results: Sequence[Result] = (),
    ) -> None:
        entry.rules = self._note_rules(composition_of(rules))
        texts = [compact(to_plain(entry)), self._apply(changes)]
        self.sql("INSERT INTO entries VALUES (?, ?, NULL, ?)", entry.id, entry.match, texts[0])
        self.sql("INSERT INTO changes VALUES (?, ?)", entry.id, zlib.compress(texts[1].encode(), 1))
        for payment in payments:
            payment.entry = entry.id
            texts.append(compact(to_plain(payment)))
            self.sql("INSERT INTO ledger VALUES (?, 1, ?, ?)", entry.id, payment.team, texts[-1])
        for result in results:
            texts.append(compact(to_plain(result)))
            row = (entry.id, result.season, " ".join(sorted(result.teams)), texts[-1])
            self.sql("INSERT INTO results VALUES (?, 1, ?, ?, ?)", *row)
        self.sql("INSERT INTO seals VALUES (?, NULL, ?)", entry.id, seal_of(self.seed, texts))

    def _apply(self, changes: Sequence[Change]) -> str:
        """Write the documents. Returns the changes as JSON."""
        triples = []
        for change in changes:
            plain, text = self._texts.get(change.document, (None, "null"))
            before = text if change.before is plain else compact(change.before)
            after = compact(change.after)
            triples.append(f"[{compact(change.document)},{before},{after}]")
            if change.after is None:
                self.sql("DELETE FROM documents WHERE key = ?", change.document)
            else:
                self.sql("REPLACE INTO documents VALUES (?, ?)", change.document, after)
        self._texts.clear()
        return f"[{','.join(triples)}]"

    def _note_rules(self, composition: Composition) -> str:
        if not self.value("SELECT 1 FROM rules WHERE fingerprint = ?", composition.fingerprint):
            packed = zlib.compress(compact(composition.snapshot).encode())
            self.sql("INSERT INTO rules VALUES (?, ?)", composition.fingerprint, packed)
        return composition.fingerprint

    def mark_undone(self, entries: Iterable[int], by: int | None) -> None:
        ids = compact(list(entries))
        self.sql(f"UPDATE entries SET undone_by = ? WHERE id {_AMONG}", by, ids)
        self.sql(f"UPDATE seals SET undone_by = ? WHERE entry {_AMONG}", by, ids)
        for table in ("ledger", "results"):
            self.sql(f"UPDATE {table} SET live = ? WHERE entry {_AMONG}", by is None, ids)

    # What is waiting

    def waiting(self) -> list[Waiting]:
        return self._read(Waiting, self.column("SELECT body FROM waiting ORDER BY place"))

    def stamp(self) -> str:
        waiting = "".join(self.column("SELECT body FROM waiting ORDER BY place"))
        return f"{self.next_entry()}-{zlib.crc32(waiting.encode()):x}"

    def next_waiting(self) -> int:
        self.sql("UPDATE meta SET value = value + 1 WHERE key = 'waiting'")
        return self.decoded(
            "count", int, self.value("SELECT value FROM meta WHERE key = 'waiting'")
        )

    def save_waiting(self, waiting: Waiting) -> None:
        self.sql("REPLACE INTO waiting VALUES (?, ?)", waiting.order, compact(to_plain(waiting)))

    def drop_waiting(self, order: int) -> None:
        self.sql("DELETE FROM waiting WHERE place = ?", order)
