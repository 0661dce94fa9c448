"""Taking the last command back."""

from datetime import datetime
from itertools import takewhile

from commish.engine.outcome import Outcome
from commish.engine.rules import Rules
from commish.errors import CORE, refusal
from commish.journal import pending
from commish.journal.journal import Journal
from commish.model.coaches import Actor
from commish.model.journal import UNDO, Change, Entry, Told, Waiting


def undo(journal: Journal, rules: Rules, now: datetime, actor: Actor | None = None) -> Outcome:
    live = (e for e in journal.entries() if e.undone_by is None and e.action != UNDO)
    last = next(live, None)
    for job in (one for one in journal.waiting() if one.holds):
        # Whoever says "undo" in the middle of a command may well mean that command.
        if job.command is None and (last is None or not set(job.teams).isdisjoint(last.teams)):
            message = f'"{job.action}" is waiting, and depends on what would be undone.'
            fix = f"Run `commish answer {job.id}`, or `commish pending cancel {job.id}`."
            raise refusal("action_waiting", message, fix)
    if last is None:
        raise refusal("nothing_to_undo", "There is nothing to undo.")
    if last.correction:
        outcome = _undo_correction(journal, rules, now, actor, last.correction)
    else:
        same = takewhile(lambda e: e.command == last.command and not e.correction, live)
        outcome = _undo_command(journal, rules, now, actor, [last, *same])
    pending.refresh(journal, rules)
    return outcome


def _undo_command(
    journal: Journal, rules: Rules, now: datetime, actor: Actor | None, group: list[Entry]
) -> Outcome:
    ids = [entry.id for entry in group]
    story = [Told(f"Undid entry {e.id}, {e.action}: {e.summary}", CORE) for e in reversed(group)]
    id = _reverse(journal, rules, now, actor, group, story)
    # A follow-up that was answered after other commands is undone alone, and is owed again.
    owed = [owe_again(journal, e) for e in reversed(group) if e.cause and e.cause not in ids]
    return Outcome(id, {"undone": sorted(ids)}, story, next=[f"answer {job.id}" for job in owed])


def _undo_correction(
    journal: Journal, rules: Rules, now: datetime, actor: Actor | None, correction: int
) -> Outcome:
    since = journal.entries(correction)
    group = [entry for entry in since if entry.correction == correction and not entry.undone_by]
    story = [Told(f"Undid the correction in entry {correction}. {group[-1].summary}", CORE)]
    replaced = journal.column("SELECT id FROM entries WHERE undone_by = ?", correction)
    id = _reverse(journal, rules, now, actor, group, story)
    journal.mark_undone(replaced, by=None)
    for job in group[-1].request.get("waiting", ()):
        journal.save_waiting(journal.typed(job, Waiting))
    return Outcome(id, {"undone": sorted(entry.id for entry in group)}, story)


def reversal(journal: Journal, newest_first: list[Entry]) -> list[Change]:
    """The changes that put every document back as it was before these entries."""
    reverse: dict[str, Change] = {}
    for entry in newest_first:
        for change in journal.changes(entry.id):
            back = Change(change.document, change.after, None)
            reverse.setdefault(change.document, back).after = change.before
    return list(reverse.values())


def _reverse(
    journal: Journal,
    rules: Rules,
    now: datetime,
    actor: Actor | None,
    group: list[Entry],
    story: list[Told],
) -> int:
    ids, id = [entry.id for entry in group], journal.next_entry()
    for job in journal.waiting():
        if job.cause in ids:
            journal.drop_waiting(job.order)
    entry = Entry(
        id=id,
        command=id,
        action=UNDO,
        request={"entries": ids},
        time=now,
        season=group[0].season,
        teams=group[-1].teams,
        rules="",
        summary=story[0].text,
        story=story,
        actor=actor,
    )
    journal.append(entry, rules, reversal(journal, group))
    journal.mark_undone(ids, by=id)
    return id


def owe_again(journal: Journal, entry: Entry) -> Waiting:
    id = journal.next_waiting()
    job = Waiting(id=id, order=id, action=entry.action, request=entry.request, time=entry.time)
    job.teams, job.match, job.command, job.cause = (
        entry.teams,
        entry.match,
        entry.command,
        entry.cause,
    )
    job.table_dice, job.occasion = entry.table_dice, entry.occasion
    job.problem = "It was undone, and is owed again."
    journal.save_waiting(job)
    return job
