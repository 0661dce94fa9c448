"""Checking the journal against the state."""

from commish.engine.books import Store
from commish.model.matches import Match, Result
from commish.model.state import Plain, from_plain


def verify(store: Store) -> list[str]:
    """Every way in which the journal, the documents, the ledger and the results disagree."""
    if faults := store.damage():
        return faults
    expected: dict[str, Plain | None] = {}
    for id in range(1, store.next_entry()):
        for change in store.changes(id):
            if expected.get(change.document) != change.before:
                faults.append(f"Entry {id} starts from a {change.document} that no entry left.")
            expected[change.document] = change.after
    stored = dict(store.documents())
    for key in sorted(stored.keys() | expected.keys()):
        if stored.get(key) != expected.get(key):
            name = (expected.get(key) or {}).get("name", key)
            faults.append(f"The stored state of {name} is not what the journal says.")
    if faults:
        return faults

    for _, team in store.documents("team/"):
        total = sum(payment.amount for payment in store.ledger(team["id"]))
        if total != team["treasury"]:
            faults.append(f"{team['name']} holds {team['treasury']:,}; its ledger says {total:,}.")
    matches = (from_plain(plain, Match) for _, plain in store.documents("match/"))
    settled = {m.id: [Result.of(m)] for m in matches if m.status in ("played", "forfeited")}
    recorded: dict[int, list[Result]] = {}
    for result in store.results():
        recorded.setdefault(result.match, []).append(result)
    for id in sorted(settled.keys() | recorded.keys()):
        if settled.get(id) != recorded.get(id):
            faults.append(f"The result of match {id} is not what the match says.")
    return faults
