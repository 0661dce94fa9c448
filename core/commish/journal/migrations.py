"""The formats of league.db. A new one is a step at the end of `MIGRATIONS`, and no step ever changes."""

import json
import re
from collections.abc import Callable

from commish.errors import refusal
from commish.journal.faults import too_new
from commish.journal.seals import stored_seals
from commish.journal.transaction import Transaction, compact

APPLICATION = int.from_bytes(b"Cmsh")
_FORMAT_1 = (
    f"PRAGMA application_id = {APPLICATION}",
    "PRAGMA user_version = 1",
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID",
    "CREATE TABLE documents (key TEXT PRIMARY KEY, body TEXT NOT NULL)",
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, match INTEGER, undone_by INTEGER, body TEXT NOT NULL)",
    "CREATE INDEX entries_by_match ON entries (match)",
    "CREATE TABLE changes (entry INTEGER PRIMARY KEY, body BLOB NOT NULL)",
    "CREATE TABLE ledger (entry INTEGER, live INTEGER, team TEXT, body TEXT NOT NULL)",
    "CREATE INDEX ledger_by_team ON ledger (team)",
    "CREATE TABLE results (entry INTEGER, live INTEGER, season INTEGER, teams TEXT, body TEXT NOT NULL)",
    "CREATE TABLE rules (fingerprint TEXT PRIMARY KEY, body BLOB NOT NULL)",
    "CREATE TABLE waiting (place INTEGER PRIMARY KEY, body TEXT NOT NULL)",
)


def _to_format_2(db: Transaction) -> None:
    """Entries have seals, and a waiting question has choices beside its options."""
    db.sql("CREATE TABLE seals (entry INTEGER PRIMARY KEY, undone_by INTEGER, seal TEXT NOT NULL)")
    for row in stored_seals(db):
        db.sql("INSERT INTO seals VALUES (?, ?, ?)", *row)
    for place, body in db.sql("SELECT place, body FROM waiting"):
        body = db.decoded("question", _with_choices, body)
        db.sql("UPDATE waiting SET body = ? WHERE place = ?", body, place)


def _with_choices(body: str) -> str:
    job = json.loads(body)
    if question := job["question"]:
        question["choices"] = []
        for label in question["options"]:
            shirt = re.match(r"#(\d+) ", label)
            number = int(shirt[1]) if shirt else None
            question["choices"].append({"id": label, "label": label, "number": number})
    return compact(job)


def _to_format_3(_: Transaction) -> None:
    """Seasons have competitions and divisions, which an older Commish would drop without a word."""


MIGRATIONS: tuple[Callable[[Transaction], None], ...] = (_to_format_2, _to_format_3)


def newest_format() -> int:
    return 1 + len(MIGRATIONS)


def lay_out(db: Transaction, format: int) -> None:
    """Make an empty file into an empty journal of some format."""
    for statement in _FORMAT_1:
        db.sql(statement)
    migrate(db, format)


def format_of(db: Transaction) -> int:
    found: int = db.value("PRAGMA user_version")
    if db.value("PRAGMA application_id") != APPLICATION or found < 1:
        message = f"{db.path} is not a Commish journal."
        raise refusal("damaged_journal", message, "Put yours back from a copy.")
    if found > newest_format():
        raise too_new(db.path, found, newest_format())
    return found


def migrate(db: Transaction, to: int | None = None) -> None:
    """Within the caller's transaction, so that a step that fails changes nothing."""
    for format in range(format_of(db), to or newest_format()):
        MIGRATIONS[format - 1](db)
        db.sql(f"PRAGMA user_version = {format + 1}")
