"""A checksum of all that each entry wrote, by which `verify` notices a change to any of it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator

from commish.journal.transaction import Transaction


def seal_of(seed: str, texts: Iterable[str]) -> str:
    """Of an entry's own text, its changes, its ledger lines and its results."""
    return hashlib.blake2b("\n".join([seed, *texts]).encode(), digest_size=8).hexdigest()


def stored_seals(db: Transaction) -> Iterator[tuple[int, int | None, str]]:
    """For what is in the tables now: each entry, what undid it, and its seal."""
    seed, rows = db.value("SELECT value FROM meta WHERE key = 'seed'"), defaultdict(list)
    for table in ("ledger", "results"):
        for entry, body in db.sql(f"SELECT entry, body FROM {table} ORDER BY rowid"):
            rows[entry].append(body)
    for id, undone_by in db.sql("SELECT id, undone_by FROM entries ORDER BY id"):
        body = db.value("SELECT body FROM entries WHERE id = ?", id)
        changes = db.unpacked("change", db.value("SELECT body FROM changes WHERE entry = ?", id))
        yield id, undone_by, db.decoded("entry", seal_of, seed, [body, changes, *rows[id]])
