"""Taking the last command back."""

from datetime import datetime
from itertools import takewhile

from commish.engine.outcome import Outcome
from commish.engine.rules import Rules
from commish.errors import CORE, refusal
from commish.journal.journal import Journal
from commish.model.journal import UNDO, Change, Entry, Told, Waiting


def undo(journal: Journal, rules: Rules, now: datetime) -> Outcome:
    live = (e for e in journal.entries() if e.undone_by is None and e.action != UNDO)
    last = next(live, None)
    for job in journal.waiting():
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
        return _undo_correction(journal, rules, now, last.correction)

    group = [last, *takewhile(lambda entry: entry.command == last.command, live)]
    ids = [entry.id for entry in group]
    story = [Told(f"Undid entry {e.id}, {e.action}: {e.summary}", CORE) for e in reversed(group)]
    id = _reverse(journal, rules, now, group, story)
    # A follow-up that was answered after other commands is undone alone, and is owed again.
    owed = [owe_again(journal, e) for e in reversed(group) if e.cause and e.cause not in ids]
    return Outcome(id, {"undone": sorted(ids)}, story, next=[f"answer {job.id}" for job in owed])


def _undo_correction(journal: Journal, rules: Rules, now: datetime, correction: int) -> Outcome:
    every = list(journal.entries())
    group = [entry for entry in every if entry.correction == correction and not entry.undone_by]
    story = [Told(f"Undid the correction in entry {correction}. {group[-1].summary}", CORE)]
    replaced = [entry.id for entry in every if entry.undone_by == correction]
    id = _reverse(journal, rules, now, group, story)
    journal.mark_undone(replaced, by=None)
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
    journal: Journal, rules: Rules, now: datetime, group: list[Entry], story: list[Told]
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
    job.table_dice = entry.table_dice
    job.problem = "It was undone, and is owed again."
    journal.save_waiting(job)
    return job
