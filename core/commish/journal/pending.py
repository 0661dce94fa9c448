"""Answering or dropping what is waiting."""

from datetime import datetime

from attrs import evolve

from commish.engine.outcome import Outcome
from commish.engine.past import Past
from commish.engine.rules import Rules
from commish.engine.runner import Runner
from commish.errors import CORE, Refused, refusal
from commish.journal.entries import entry_for
from commish.journal.journal import Journal
from commish.model.journal import Entry, Told, Waiting


def find_waiting(journal: Journal, id: int) -> Waiting:
    for job in journal.waiting():
        if job.id == id:
            return job
    message = f"Nothing is waiting as {id}: it may have been answered."
    raise refusal("unknown_question", message, "See `commish pending`.")


def take_answer(job: Waiting, value: str | None, back: bool) -> str | None:
    """Note an answer, or take the last back. Returns the key of what was answered."""
    if back and not job.answers:
        raise refusal("bad_answer", "This is the first question. There is no going back.")
    if back:
        job.answers.popitem()
    if value is None:
        return None
    if job.question is None:
        fix = f"Try `commish answer {job.id}`."
        raise refusal("no_question", f"{job.id} has no question yet.", fix)
    job.answers[job.question.key] = value
    return job.question.key


def refresh(journal: Journal, rules: Rules) -> None:
    """After the past has changed, put each waiting question as it now arises."""
    for job in journal.waiting():
        if job.question is None or job.action not in rules.commands:
            continue
        runner = Runner(journal, rules, journal.seed)
        try:
            with journal.trial():
                runner.attempt(evolve(job), False)
        except Refused as refused:
            job.problem = job.question.problem = f"As things now stand: {refused}"
            if job.cause:
                job.question = None
            else:
                job.teams = []  # it keeps its answers, and holds nobody up
        else:
            if runner.outcome.entry is None:
                runner.attempt(job, False)
                continue
            job.question, job.problem = (
                None,
                f"It needs no answer now: run `commish answer {job.id}`.",
            )
        journal.save_waiting(job)


def skip(journal: Journal, rules: Rules, job: Waiting, past: Past | None = None) -> Entry:
    """Let a team off a follow-up that it owed, on the record."""
    journal.drop_waiting(job.order)
    id, story = journal.next_entry(), [_cancelled(job)]
    entry = entry_for(id, job, journal.last_entry().season, story, past)
    entry.skipped = True
    journal.append(entry, rules)
    return entry


def cancel(journal: Journal, runner: Runner, id: int, now: datetime) -> Outcome:
    job, outcome = find_waiting(journal, id), runner.outcome
    cls = runner.rules.commands.get(job.action, ("", None))[1]
    # One that cannot run at all must not hold its team for ever.
    if job.command and not job.problem and not getattr(cls, "cancellable", True):
        fix = f"`commish answer {id} --auto` takes its defaults."
        raise refusal("owed", f'"{job.action}" cannot be dropped.', fix)
    journal.drop_waiting(job.order)
    outcome.story += [_cancelled(job), *_taken_back(job)]
    if job.command is not None:
        job.time = now
        outcome.entry = skip(journal, runner.rules, job).id
        if cls and not cls.hidden:
            outcome.story.append(Told(f"`commish {job.action}` takes it up again.", CORE))
    return runner.run_follow_ups()


def _taken_back(job: Waiting) -> list[Told]:
    """What was told on the way to its question read as done, and was never kept."""
    lines = [told.text for told in job.story if not (told.aside or told.heading)]
    if not lines:
        return []
    return [Told("All of this is taken back:", CORE), *(Told(f"  {one}", CORE) for one in lines)]


def _cancelled(job: Waiting) -> Told:
    return Told(f'Cancelled the waiting "{job.action}".', CORE)
