"""Taking the last command back."""

from datetime import datetime
from itertools import takewhile

from commish.engine.books import Store
from commish.engine.rules import Rules
from commish.league.runner import Outcome
from commish.model.errors import CORE, refusal
from commish.model.journal import UNDO, Change, Entry, Told, Waiting


def undo(store: Store, rules: Rules, now: datetime) -> Outcome:
    live = (e for e in store.entries() if e.undone_by is None and e.action != UNDO)
    last = next(live, None)
    for job in store.waiting():
        if job.question and (last is None or job.command != last.command):
            raise refusal(
                "action_waiting",
                f'"{job.action}" is waiting for an answer, so nothing can be undone yet. '
                f"Run `commish answer {job.id}`, with --auto for the default"
                + ("." if job.command else f", or `commish pending cancel {job.id}`."),
            )
    if last is None:
        raise refusal("nothing_to_undo", "There is nothing to undo.")
    if last.correction:
        return _undo_correction(store, rules, now, last.correction)

    group = [last, *takewhile(lambda entry: entry.command == last.command, live)]
    ids = [entry.id for entry in group]
    story = [Told(f"Undid entry {e.id}, {e.action}: {e.summary}", CORE) for e in reversed(group)]
    id = _reverse(store, rules, now, group, story)
    # A follow-up that was answered after other commands is undone alone, and is owed again.
    owed = [owe_again(store, e) for e in reversed(group) if e.cause and e.cause not in ids]
    return Outcome(id, {"undone": sorted(ids)}, story, next=[f"answer {job.id}" for job in owed])


def _undo_correction(store: Store, rules: Rules, now: datetime, correction: int) -> Outcome:
    journal = list(store.entries())
    group = [entry for entry in journal if entry.correction == correction and not entry.undone_by]
    story = [Told(f"Undid the correction in entry {correction}. {group[-1].summary}", CORE)]
    replaced = [entry.id for entry in journal if entry.undone_by == correction]
    id = _reverse(store, rules, now, group, story)
    store.mark_undone(replaced, by=None)
    return Outcome(id, {"undone": sorted(entry.id for entry in group)}, story)


def reversal(store: Store, newest_first: list[Entry]) -> list[Change]:
    """The changes that put every document back as it was before these entries."""
    reverse: dict[str, Change] = {}
    for entry in newest_first:
        for change in store.changes(entry.id):
            back = Change(change.document, change.after, None)
            reverse.setdefault(change.document, back).after = change.before
    return list(reverse.values())


def _reverse(
    store: Store, rules: Rules, now: datetime, group: list[Entry], story: list[Told]
) -> int:
    ids, id = [entry.id for entry in group], store.next_entry()
    for job in store.waiting():
        if job.cause in ids:
            store.drop_waiting(job.order)
    store.note_rules(rules.fingerprint, rules.snapshot)
    entry = Entry(
        id=id,
        command=id,
        action=UNDO,
        request={"entries": ids},
        time=now,
        season=group[0].season,
        teams=group[-1].teams,
        rules=rules.fingerprint,
        summary=story[0].text,
        story=story,
    )
    store.append(entry, reversal(store, group))
    store.mark_undone(ids, by=id)
    return id


def owe_again(store: Store, entry: Entry) -> Waiting:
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
