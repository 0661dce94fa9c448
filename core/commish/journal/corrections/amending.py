"""Carrying a correction out: wind back, run again, and say what changed or what stands in the way."""

from contextlib import suppress
from datetime import datetime

from attrs import define

from commish.engine.outcome import Outcome
from commish.engine.rules import composition_of
from commish.engine.runner import Runner
from commish.errors import CORE, Objection, Refused, refusal
from commish.formats.words import count
from commish.journal.corrections import plans
from commish.journal.corrections.comparing import same_effect
from commish.journal.corrections.differences import differences, figures
from commish.journal.corrections.past_rules import ACCEPT, PastRules
from commish.journal.corrections.plans import Correction, Plan
from commish.journal.corrections.replay import Asks, Replay
from commish.journal.corrections.undo import reversal
from commish.journal.journal import Journal
from commish.journal.pending import take_answer
from commish.model.journal import Entry, Told, Waiting
from commish.model.state import from_plain, to_plain, watching_state

KINDS = (plans.AMEND, plans.VOID, plans.LATE)
MOST_NAMED = 25


class _RollBack(Exception):
    pass


def start(journal: Journal, runner: Runner, correction: Correction, now: datetime) -> Outcome:
    job = Waiting(id=0, order=0, action=correction.kind, request=to_plain(correction), time=now)
    return _attempt(journal, runner, job, None)


def resume(
    journal: Journal, runner: Runner, job: Waiting, value: str | None, back: bool
) -> Outcome:
    return _attempt(journal, runner, job, take_answer(job, value, back))


def _attempt(journal: Journal, runner: Runner, job: Waiting, fresh: str | None) -> Outcome:
    if other := next((one for one in journal.waiting() if one.order != job.order), None):
        message = f'"{other.action}" is waiting, so the past cannot be corrected yet.'
        fix = f"Run `commish answer {other.id}`, with --auto for the default."
        raise refusal("action_waiting", message, fix)
    try:
        with journal.savepoint():
            journal.drop_waiting(job.order)
            return _Corrector(
                journal, runner, job, fresh, from_plain(job.request, Correction)
            ).correct()
    except Asks as asks:
        job.answers.pop(asks.question.key, None)
        if job.question is None or job.question.key != asks.question.key:
            job.id = journal.next_waiting()
        job.order, job.question = job.order or job.id, asks.question
        job.story = [Told("The correction raises a question", CORE, heading=True), *asks.story]
        journal.save_waiting(job)
        return Outcome(waiting=[job])


@define
class _Corrector:
    journal: Journal
    runner: Runner
    job: Waiting
    fresh: str | None
    asked: Correction

    def correct(self) -> Outcome:
        journal, present, now = self.journal, self.runner.rules, self.job.time
        plan = plans.plan(journal, self.asked, now, composition_of(present).fingerprint)
        rules = PastRules(journal, present, self.asked.accept_changed_rules)
        if not self.asked.accept_changed_rules:
            self._reproduce(plan, rules)
        before = figures(journal, present, now)
        broken: dict[int, Objection] = {}
        replay = None
        while replay is None:
            with suppress(_RollBack), journal.savepoint():
                replay = self._replay(plan, rules, broken)
        if broken:
            flags = " ".join(f"--drop {id}" for id in broken)
            more = " There may be more." * (len(broken) >= MOST_NAMED)
            fix = f"Nothing was changed.{more} Amend those first; or, to take them out too, add: {flags}"
            raise Refused([*broken.values(), Objection("later_entries", fix)])
        changes = list(differences(before, figures(journal, present, now)))
        return self._outcome(plan, replay, changes)

    def _wind_back(self, plan: Plan, rules: PastRules, runner: Runner) -> Replay:
        journal, id = self.journal, self.journal.next_entry()
        index = dict(journal.documents("index")).get("index", {})
        entry = Entry(
            id=id,
            command=id,
            correction=id,
            action=self.asked.kind,
            request=self.job.request,
            time=self.job.time,
            season=index.get("season", 1),
            teams=plan.subject.teams,
            rules="",
            summary=plan.summary,
            story=[Told(plan.summary, CORE)],
        )
        journal.append(entry, runner.rules, reversal(journal, plan.wound_back[::-1]))
        journal.mark_undone([one.id for one in plan.wound_back], by=id)
        replay = Replay(
            journal, runner, rules, id, plan.wound_back, dict(index.get("counters", {}))
        )
        replay.begin()
        return replay

    def _reproduce(self, plan: Plan, rules: PastRules) -> None:
        """Unamended, the past must come out as it did, or new code would rewrite it unasked."""
        journal = self.journal
        with suppress(_RollBack), journal.savepoint():
            replay = self._wind_back(plan, rules, Runner(journal, rules.present, self.runner.seed))
            for old in plan.wound_back:
                rules.at(old.rules)
                try:
                    with watching_state() as opened:
                        replay.run(old)
                except (Refused, Asks):
                    new = None
                else:
                    new = None if replay.added else replay.reruns.get(old.id)
                if new is None or not same_effect(
                    journal.changes(old.id), journal.changes(new.id), opened
                ):
                    message = (
                        f"Entry {old.id} ({old.summary}) no longer comes out as it did: a "
                        "plugin's code has changed since. Nothing was changed."
                    )
                    raise refusal("rules_changed", message, f"Put the old code back. {ACCEPT}")
            raise _RollBack

    def _replay(self, plan: Plan, rules: PastRules, broken: dict[int, Objection]) -> Replay:
        """Entries that no longer hold are noted and passed over, so that all can be named."""
        self.runner.outcome = Outcome()
        replay = self._wind_back(plan, rules, self.runner)
        replay.answers, replay.table_dice = plan.answers | self.job.answers, self.asked.table_dice
        for old in plan.script:
            out = old.id in plan.voided or old.id in plan.dropped
            if out and not old.cause:
                continue
            amended = [key for key in plan.answers if key.startswith(f"{old.id}/")]
            replay.fresh = self.fresh or next(iter(amended), None)
            try:
                replay.run(old, skip=out)
            except Asks as asks:
                if asks.question.key in amended:
                    raise refusal("bad_answer", asks.question.problem) from None
                if not broken:
                    raise
                break
            except Refused as refused:
                if old is plan.subject or "bad_answer" in refused.codes:
                    raise
                message = f"Entry {old.id} ({old.summary}) no longer holds: {refused}"
                broken[old.id] = Objection("no_longer_holds", message)
                if len(broken) >= MOST_NAMED:
                    break
                plan.dropped |= (whole := plans.with_its_match(old, plan.script))
                if old.cause or not whole.isdisjoint(replay.reruns):
                    raise _RollBack from None
            else:
                _check_taken(amended, replay.reruns.get(old.id), plan)
        return replay

    def _outcome(self, plan: Plan, replay: Replay, changes: list[str]) -> Outcome:
        story = [Told(plan.summary, CORE, heading=True)]
        subject = replay.reruns.get(plan.subject.id)
        for entry in (subject, *replay.added):
            story += entry.story if entry else []
        gone = [old for old in plan.wound_back if old.id not in replay.reruns]
        retold = [
            f"Entry {old.id} now reads differently, as entry {new.id}: {new.summary}"
            for old in plan.wound_back
            if (new := replay.reruns.get(old.id)) and new is not subject and new.story != old.story
        ]
        lines = [f"Taken out: entry {old.id}, {old.summary}" for old in gone] + retold + changes
        story.append(Told("What changes", CORE, heading=True))
        story += [Told(line, CORE) for line in lines or ["No roster, treasury or table."]]
        again = count(len(replay.reruns), "entry", "entries")
        story.append(Told(f"{again} ran again. `commish undo` takes this correction back.", CORE))
        data = self.runner.outcome.data if self.asked.kind == plans.LATE else {}
        data |= {"changes": changes, "removed": [old.id for old in gone]}
        data["rerun"] = {str(id): new.id for id, new in replay.reruns.items() if id}
        return Outcome(replay.correction, data, story, self.journal.waiting(), ["standings"])


def _check_taken(amended: list[str], new: Entry | None, plan: Plan) -> None:
    taken = {draw.key for draw in new.draws if draw.typed} if new else set()
    for key in amended:
        if key.partition("/")[2] not in taken:
            message = f'"{plan.answers[key]}" does not fit, or its question no longer arises.'
            raise refusal("bad_answer", f"{message} Amend one answer at a time.")
