"""Taking a command back, and checking the journal against the state."""

from datetime import datetime
from itertools import takewhile

from commish.engine.books import Store
from commish.engine.rules import Rules
from commish.league.runner import Outcome
from commish.model.errors import CORE, refusal
from commish.model.journal import Change, Entry, Told, Waiting
from commish.model.matches import Match, Result
from commish.model.state import Plain, from_plain

UNDO = "undo"


def undo(store: Store, rules: Rules, now: datetime) -> Outcome:
    live = (e for e in store.entries() if e.undone_by is None and e.action != UNDO)
    last = next(live, None)
    for job in store.waiting():
        if job.question and (last is None or job.command != last.command):
            raise refusal(
                "action_waiting",
                f'"{job.action}" is waiting for an answer, so nothing can be undone yet. '
                f"Run `commish answer {job.id}`, with --auto for the default.",
            )
    if last is None:
        raise refusal("nothing_to_undo", "There is nothing to undo.")
    group = [last, *takewhile(lambda entry: entry.command == last.command, live)]
    ids = [entry.id for entry in group]

    reverse: dict[str, Change] = {}
    for entry in group:
        for change in store.changes(entry.id):
            back = Change(change.document, change.after, None)
            reverse.setdefault(change.document, back).after = change.before
    story = [Told(f"Undid entry {e.id}, {e.action}: {e.summary}", CORE) for e in reversed(group)]
    for job in store.waiting():
        if job.cause in ids:
            store.drop_waiting(job.order)
    # A follow-up that was answered after other commands is undone alone, and is owed again.
    owed = [_owe_again(store, e) for e in reversed(group) if e.cause and e.cause not in ids]

    id = store.next_entry()
    store.note_rules(rules.fingerprint, rules.snapshot)
    entry = Entry(
        id=id,
        command=id,
        action=UNDO,
        request={"entries": ids},
        time=now,
        season=last.season,
        teams=group[-1].teams,
        rules=rules.fingerprint,
        summary=story[0].text,
        story=story,
    )
    store.append(entry, list(reverse.values()))
    store.mark_undone(ids, by=id)
    return Outcome(id, {"undone": sorted(ids)}, story, next=[f"answer {job.id}" for job in owed])


def _owe_again(store: Store, entry: Entry) -> Waiting:
    id = store.next_waiting()
    job = Waiting(id=id, order=id, action=entry.action, request=entry.request, time=entry.time)
    job.teams, job.match, job.command, job.cause = (
        entry.teams,
        entry.match,
        entry.command,
        entry.cause,
    )
    job.table_dice = any(draw.typed and draw.kind == "roll" for draw in entry.draws)
    job.problem = "It was undone, and is owed again."
    store.save_waiting(job)
    return job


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
