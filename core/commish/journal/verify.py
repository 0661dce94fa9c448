"""Checking the journal against itself, and against the state."""

from collections import defaultdict
from collections.abc import Iterator

from commish.engine.composition import fingerprint_of
from commish.journal.journal import Journal
from commish.journal.seals import stored_seals
from commish.model.matches import Match, Result
from commish.model.state import Plain


def verify(journal: Journal) -> list[str]:
    """What is wrong, by the first check that fails: the later ones would only repeat it."""
    for check in (_pages, _entries, _documents, _accounts):
        if faults := journal.decoded("record", list[str], check(journal)):
            return faults
    return []


def _pages(journal: Journal) -> Iterator[str]:
    yield from (fault for fault in journal.column("PRAGMA integrity_check") if fault != "ok")


def _entries(journal: Journal) -> Iterator[str]:
    journal.waiting()
    sealed = set(journal.sql("SELECT entry, undone_by, seal FROM seals"))
    changed = {id for id, _, _ in sealed.symmetric_difference(stored_seals(journal))}
    filed, rules = dict(journal.sql("SELECT id, match FROM entries")), set()
    for entry in journal.entries():
        rules.add(entry.rules)
        if entry.match != filed.get(entry.id):
            changed.add(entry.id)
    for table, columns in (
        ("ledger", "team IS NOT json_extract(row.body, '$.team')"),
        ("results", "season IS NOT json_extract(row.body, '$.season')"),
    ):
        sql = f"""SELECT entry FROM {table} AS row LEFT JOIN entries ON id = entry
                  WHERE id IS NULL OR live IS NOT (undone_by IS NULL) OR {columns}"""
        changed.update(journal.column(sql))
    yield from (f"Entry {id} is not as it was written." for id in sorted(changed))
    if any(fingerprint_of(journal.rules(one)) != one for one in rules):
        yield "The rules that were in force are not as they were written."


def _documents(journal: Journal) -> Iterator[str]:
    expected: dict[str, Plain | None] = {}
    for id in range(1, journal.next_entry()):
        for change in journal.changes(id):
            if expected.get(change.document) != change.before:
                yield f"Entry {id} starts from a {change.document} that no entry left."
            expected[change.document] = change.after
    stored = dict(journal.documents())
    for key in sorted(stored.keys() | expected.keys()):
        if stored.get(key) != expected.get(key):
            name = (expected.get(key) or {}).get("name", key)
            yield f"The stored state of {name} is not what the journal says."


def _accounts(journal: Journal) -> Iterator[str]:
    for _, team in journal.documents("team/"):
        total = sum(payment.amount for payment in journal.ledger(team["id"]))
        if total != team["treasury"]:
            yield f"{team['name']} holds {team['treasury']:,}; its ledger says {total:,}."
    matches = (journal.typed(plain, Match) for _, plain in journal.documents("match/"))
    settled = {m.id: [Result.of(m)] for m in matches if m.status in ("played", "forfeited")}
    recorded = defaultdict(list)
    for result in journal.results():
        recorded[result.match].append(result)
    for id in sorted(settled.keys() | recorded.keys()):
        if settled.get(id) != recorded.get(id):
            yield f"The result of match {id} is not what the match says."
