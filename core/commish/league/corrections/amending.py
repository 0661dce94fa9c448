"""Carrying a correction out: wind back, run again, and say what changed or what stands in the way."""

from contextlib import suppress
from datetime import datetime

from attrs import define

from commish.engine.books import Store
from commish.league.corrections import plans
from commish.league.corrections.differences import differences, figures
from commish.league.corrections.past_rules import ACCEPT, PastRules
from commish.league.corrections.plans import Correction, Plan
from commish.league.corrections.replay import Asks, Replay
from commish.league.corrections.undo import reversal
from commish.league.runner import Outcome, Runner
from commish.model.errors import CORE, Objection, Refused, refusal
from commish.model.journal import Entry, Told, Waiting
from commish.model.state import from_plain, to_plain
from commish.model.words import count

KINDS = (plans.AMEND, plans.VOID, plans.LATE)
MOST_NAMED = 25


class _RollBack(Exception):
    pass


def start(runner: Runner, correction: Correction, now: datetime) -> Outcome:
    job = Waiting(id=0, order=0, action=correction.kind, request=to_plain(correction), time=now)
    return _attempt(runner, job, None)


def resume(runner: Runner, job: Waiting, value: str | None, back: bool) -> Outcome:
    return _attempt(runner, job, runner.take_answer(job, value, back))


def _attempt(runner: Runner, job: Waiting, fresh: str | None) -> Outcome:
    store = runner.store
    if other := next((one for one in store.waiting() if one.order != job.order), None):
        message = (
            f'"{other.action}" is waiting, so the past cannot be corrected yet. '
            f"Run `commish answer {other.id}`, with --auto for the default."
        )
        raise refusal("action_waiting", message)
    try:
        with store.transaction():
            store.drop_waiting(job.order)
            return _Corrector(runner, job, fresh, from_plain(job.request, Correction)).correct()
    except Asks as asks:
        job.answers.pop(asks.question.key, None)
        if job.question is None or job.question.key != asks.question.key:
            job.id = store.next_waiting()
        job.order, job.question = job.order or job.id, asks.question
        job.story = [Told("The correction raises a question", CORE, heading=True), *asks.story]
        store.save_waiting(job)
        return Outcome(waiting=[job])


@define
class _Corrector:
    runner: Runner
    job: Waiting
    fresh: str | None
    asked: Correction

    @property
    def store(self) -> Store:
        return self.runner.store

    def correct(self) -> Outcome:
        store, present, now = self.store, self.runner.rules, self.job.time
        plan = plans.plan(store, self.asked, now, present.fingerprint)
        rules = PastRules(store, present, self.asked.accept_changed_rules)
        if not self.asked.accept_changed_rules:
            self._reproduce(plan, rules)
        before = figures(store, present, now)
        broken: dict[int, Objection] = {}
        replay = None
        while replay is None:
            with suppress(_RollBack), store.transaction():
                replay = self._replay(plan, rules, broken)
        if broken:
            flags = " ".join(f"--drop {id}" for id in broken)
            more = " There may be more." * (len(broken) >= MOST_NAMED)
            fix = f"Nothing was changed.{more} Amend those first; or, to take them out too, add: {flags}"
            raise Refused([*broken.values(), Objection("later_entries", fix)])
        changes = list(differences(before, figures(store, present, now)))
        return self._outcome(plan, replay, changes)

    def _wind_back(self, plan: Plan, rules: PastRules, runner: Runner) -> Replay:
        store, id = self.store, self.store.next_entry()
        index = dict(store.documents("index")).get("index", {})
        store.note_rules(runner.rules.fingerprint, runner.rules.snapshot)
        entry = Entry(
            id=id,
            command=id,
            correction=id,
            action=self.asked.kind,
            request=self.job.request,
            time=self.job.time,
            season=index.get("season", 1),
            teams=plan.subject.teams,
            rules=runner.rules.fingerprint,
            summary=plan.summary,
            story=[Told(plan.summary, CORE)],
        )
        store.append(entry, reversal(store, plan.wound_back[::-1]))
        store.mark_undone([one.id for one in plan.wound_back], by=id)
        replay = Replay(runner, rules, id, plan.wound_back, dict(index.get("counters", {})))
        replay.begin()
        return replay

    def _reproduce(self, plan: Plan, rules: PastRules) -> None:
        """Unamended, the past must come out as it did, or new code would rewrite it unasked."""
        store = self.store
        with suppress(_RollBack), store.transaction():
            replay = self._wind_back(plan, rules, Runner(store, rules.present, self.runner.seed))
            for old in plan.wound_back:
                rules.at(old.rules)
                try:
                    replay.run(old)
                except (Refused, Asks):
                    new = None
                else:
                    new = None if replay.added else replay.reruns.get(old.id)
                if new is None or _left(store, new) != _left(store, old):
                    message = (
                        f"Entry {old.id} ({old.summary}) no longer comes out as it did: a plugin's "
                        f"code has changed since. Nothing was changed. Put the old code back. {ACCEPT}"
                    )
                    raise refusal("rules_changed", message)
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
        return Outcome(replay.correction, data, story, self.store.waiting(), ["standings"])


def _left(store: Store, entry: Entry) -> dict[str, object]:
    return {change.document: change.after for change in store.changes(entry.id)}


def _check_taken(amended: list[str], new: Entry | None, plan: Plan) -> None:
    taken = {draw.key for draw in new.draws if draw.typed} if new else set()
    for key in amended:
        if key.partition("/")[2] not in taken:
            message = f'"{plan.answers[key]}" does not fit, or its question no longer arises.'
            raise refusal("bad_answer", f"{message} Amend one answer at a time.")
