"""Carrying a correction out: wind back, run again, and say what changed or what stands in the way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from attrs import define, evolve

from commish.display.forms import Form
from commish.display.suggestions import Suggestion
from commish.engine.chance import Chance, NeedsAnswer
from commish.engine.outcome import Outcome
from commish.engine.rules import composition_of
from commish.engine.runner import Runner
from commish.errors import CORE, Objection, Refused, refusal
from commish.formats.words import count
from commish.journal import pending
from commish.journal.corrections import plans
from commish.journal.corrections.changed_rules import difference_in
from commish.journal.corrections.differences import differences, figures
from commish.journal.corrections.obstacles import MOST_NAMED, Obstacle, refusal_for
from commish.journal.corrections.past_rules import ACCEPT, PastRules
from commish.journal.corrections.plans import Correction, Plan
from commish.journal.corrections.prompts import MENU, Revision, choose
from commish.journal.corrections.replay import Replay, tag_of
from commish.journal.corrections.standing_report import report_as_it_stands
from commish.journal.faults import STORAGE_FAULTS
from commish.journal.journal import Journal
from commish.model.journal import Entry, Told, Waiting
from commish.model.measures import Figures
from commish.model.state import from_plain, to_plain

KINDS = (plans.AMEND, plans.VOID, plans.LATE)
_KEEP_OR_DROP = (
    "Kept, it stands: money that is short becomes a debt, and whoever played still did. Dropped, it "
    "is taken out, and a match goes whole.\nKeep it as it was played, or drop it?"
)
Progress = Callable[[str, int, int], None]
"""Told the work in hand, how much of it is done, and how much there is."""


class _Again(Exception):
    """The pass is taken back, and made again without something that it had run."""


def job_for(correction: Correction, now: datetime) -> Waiting:
    return Waiting(id=0, order=0, action=correction.kind, request=to_plain(correction), time=now)


def attempt(
    journal: Journal, runner: Runner, job: Waiting, progress: Progress, fresh: str | None = None
) -> Outcome:
    """Correct the past; or, if a question arises, change nothing and wait for its answer."""
    chance = Chance("", runner.auto, answers=job.answers, fresh=fresh)
    try:
        with journal.savepoint():
            journal.drop_waiting(job.order)
            return _Corrector(journal, runner, job, chance, progress).correct()
    except Refused as refused:
        # Whoever is correcting by prompts goes back to them, with all that he has said so far.
        if fresh and fresh.startswith(MENU) and STORAGE_FAULTS.isdisjoint(refused.codes):
            raise refusal("bad_answer", str(refused)) from None
        raise
    except NeedsAnswer as needs:
        question = needs.question
        if question.key == fresh and question.problem:
            raise refusal("bad_answer", question.problem) from None
        job.answers.pop(question.key, None)
        if job.question is None or job.question.key != question.key:
            job.id = journal.next_waiting()
        job.order, job.question, job.story = job.order or job.id, question, list(needs.story)
        if job.story:
            job.story.insert(0, Told("The correction raises a question", CORE, heading=True))
        journal.save_waiting(job)
        return Outcome(waiting=[job])


@define
class _Corrector:
    journal: Journal
    runner: Runner
    job: Waiting
    chance: Chance
    """For the correction's own questions."""
    progress: Progress

    def correct(self) -> Outcome:
        journal, present, now = self.journal, self.runner.rules, self.job.time
        while True:
            asked = self._asked()
            only_looked = self.chance.fresh == f"{MENU}1" and not asked.accept_changed_rules
            if only_looked and not asked.waived:
                return Outcome(story=[Told("Nothing was changed.", CORE)])
            plan = plans.plan(journal, asked, now, composition_of(present).fingerprint)
            rules = PastRules(journal, present, asked.accept_changed_rules)
            before = figures(journal, present, now)
            if not asked.accept_changed_rules:
                self._reproduce(plan, rules, before)
            with suppress(_Again), journal.savepoint():
                replay, obstacles = self._replay(plan, rules, keeping=True)
                if not obstacles:
                    return self._outcome(plan, replay, before)
                raise _Again
            known = self.job.request.get("undecided", {})
            new = {str(one.entry.id): one.message for one in obstacles if one.keepable}
            if not (
                self._asking(asked) and len(new) == len(obstacles) and new.keys() - known.keys()
            ):
                with journal.trial():
                    plan = plans.plan(journal, asked, now, composition_of(present).fingerprint)
                    _, if_dropped = self._replay(plan, rules, keeping=False)
                raise refusal_for(obstacles, if_dropped)
            self.job.request["undecided"] = known | new

    def _asking(self, asked: Correction) -> bool:
        """Once it has had to wait, it is too late to add a flag."""
        return asked.ask or bool(self.job.order)

    def _asked(self) -> Correction:
        """As it was asked for, with all that the commissioner has said since."""
        asked = from_plain(self.job.request, Correction)
        if asked.revising and asked.match:
            asked.report = asked.report or report_as_it_stands(
                self.journal, self.runner, asked.match
            )
            self.job.request["report"] = to_plain(asked.report)
            match = self.journal.league().match(asked.match)
            Revision(self.chance, composition_of(self.runner.rules).keys, match, asked.report).ask()
        for id, message in asked.undecided.items():
            if not asked.keep_all:
                prompt = f"{message}\n{_KEEP_OR_DROP}"
                choice = choose(self.chance, f"keep/{id}", prompt, ["keep", "drop", "keep all"])
                if choice == "drop":
                    asked.drop = [*asked.drop, id]
                else:
                    asked.keep = [*asked.keep, id]
                asked.keep_all = choice == "keep all"
        return asked

    def _each(self, work: str, entries: Sequence[Entry]) -> Iterator[Entry]:
        for done, entry in enumerate(entries):
            self.progress(work, done, len(entries))
            yield entry

    def _reproduce(self, plan: Plan, rules: PastRules, before: dict[str, Figures]) -> None:
        journal, now, found = self.journal, self.job.time, list[str]()
        with journal.trial():
            runner = Runner(journal, rules.present, self.runner.seed, auto=True)
            replay = Replay(journal, runner, rules, evolve(plan, out=set()), now)
            for old in self._each("Checking the past", plan.wound_back):
                rules.at(old.rules)
                found += difference_in(journal, replay, old, first=not found)
            if not found:
                return
            moved = list(differences(before, figures(journal, rules.present, now)))
        lines = [
            "A plugin's code has changed since these entries were made, so that:",
            *_few(found),
        ]
        lines += ["That alone would change:", *_few(moved)] if moved else []
        if self._asking(plan.asked):
            prompt = "\n".join([*lines, "Have the past worked out again as the code now stands?"])
            if choose(self.chance, "accept/rules", prompt, ["no", "yes"]) == "yes":
                return
        message = "\n".join([*lines, "Nothing was changed."])
        raise refusal("rules_changed", message, f"Put the old code back. {ACCEPT}")

    def _replay(self, plan: Plan, rules: PastRules, keeping: bool) -> tuple[Replay, list[Obstacle]]:
        """An entry that no longer holds is noted, and kept or dropped for now, so all can be named."""
        obstacles: dict[int, Obstacle] = {}
        while True:
            with suppress(_Again), self.journal.savepoint():
                replay = Replay(self.journal, self.runner, rules, plan, self.job.time)
                replay.subject, replay.answers = plan.subject, plan.answers | self.job.answers
                for old in self._each("Working it out again", plan.script):
                    try:
                        self._run(replay, plan, old, obstacles, keeping)
                    except NeedsAnswer:
                        if not obstacles:
                            raise
                        break
                    if len(obstacles) >= MOST_NAMED:
                        break
                return replay, list(obstacles.values())

    def _run(
        self, replay: Replay, plan: Plan, old: Entry, obstacles: dict[int, Obstacle], keeping: bool
    ) -> None:
        replay.timeline.move_to(old)
        if old.id in plan.out:
            if old.cause:
                replay.run(old, skip=True)
            return
        amended = [key for key in plan.answers if key.startswith(f"{tag_of(old)}/")]
        replay.fresh = self.chance.fresh or next(iter(amended), None)
        try:
            replay.run(old)
        except NeedsAnswer as needs:
            if needs.question.key in amended:
                raise refusal("bad_answer", needs.question.problem) from None
            raise
        except Refused as refused:
            if old is plan.subject or "bad_answer" in refused.codes:
                raise
            _stop_if_crashed(old, refused)
            obstacle = Obstacle.of(old, refused, replay.timeline)
        else:
            _check_taken(amended, replay.reruns.get(old.id), plan)
            return
        if not plan.keeps(old):
            obstacles[old.id] = obstacle
        if keeping or plan.keeps(old):
            try:
                replay.run(old, keep=True)
                return
            except Refused as refused:
                if "bad_answer" in refused.codes:
                    raise
                _stop_if_crashed(old, refused)
                obstacles[old.id] = Obstacle.of(old, refused, replay.timeline, keepable=False)
        plan.out |= (whole := plans.with_its_match(old, plan.script))
        if old.cause or not whole.isdisjoint(replay.reruns):
            raise _Again

    def _outcome(self, plan: Plan, replay: Replay, before: dict[str, Figures]) -> Outcome:
        journal, rules = self.journal, self.runner.rules
        pending.refresh(journal, rules)
        changes = list(differences(before, figures(journal, rules, self.job.time)))
        story = [Told(plan.summary, CORE, heading=True)]
        subject = replay.reruns.get(plan.subject.id)
        for entry in (subject, *replay.added):
            story += entry.story if entry else []
        gone = [old for old in plan.wound_back if old.id not in replay.reruns]
        lines = [f"Taken out: entry {old.id}, {old.summary}" for old in gone]
        lines += [
            f'No longer waiting: {job.id}, "{job.action}"' for job in replay.follow_ups.parked
        ]
        kept = []
        for old in plan.wound_back:
            new = replay.reruns.get(old.id)
            if new is None or new is subject or new.story == old.story:
                continue
            if new.lapsed or any(one not in old.waived for one in new.waived):
                kept.append(old.id)
                lines.append(f"Kept: entry {old.id}, as entry {new.id}: {new.summary}")
                ours = (told for told in new.story if told.plugin == CORE)
                lines += [f"  {told.text}" for told in ours if told not in old.story][-3:]
            else:
                lines.append(
                    f"Entry {old.id} now reads differently, as entry {new.id}: {new.summary}"
                )
                lines += [f"  {told.text}" for told in new.story if told not in old.story][:1]
        story.append(Told("What changes", CORE, heading=True))
        story += [Told(line, CORE) for line in lines + changes or ["No roster, treasury or table."]]
        again = count(len(replay.reruns), "entry", "entries")
        story.append(Told(f"{again} ran again. `commish undo` takes this correction back.", CORE))
        data = self.runner.outcome.data if plan.asked.kind == plans.LATE else {}
        data |= {"changes": changes, "removed": [old.id for old in gone], "kept": kept}
        data["rerun"] = {str(id): new.id for id, new in replay.reruns.items() if id}
        waiting = [job for job in journal.waiting() if job.order in replay.deferred]
        standings = Suggestion.of(Form("standings", ()), {})
        return Outcome(replay.correction, data, story, waiting, [standings])


def _stop_if_crashed(old: Entry, refused: Refused) -> None:
    """A plugin's fault says nothing of whether the entry holds, so it is not one to keep."""
    if faults := [one for one in refused.reasons if one.code == "plugin_error"]:
        message = f"That was in entry {old.id} ({old.summary}), as it ran again."
        fix = f"To take that entry out instead, add: --drop {old.id}"
        where = Objection("plugin_error", message, faults[0].plugin, fix=fix)
        raise Refused([*faults, where]) from refused.__cause__


def _few(lines: list[str]) -> list[str]:
    more = [f"and {len(lines) - MOST_NAMED} more"] if len(lines) > MOST_NAMED else []
    return [f"  {line}" for line in lines[:MOST_NAMED] + more]


def _check_taken(amended: list[str], new: Entry | None, plan: Plan) -> None:
    taken = {draw.key for draw in new.draws if draw.typed} if new else set()
    for key in amended:
        if key.partition("/")[2] not in taken:
            message = f'"{plan.answers[key]}" does not fit, or its question no longer arises.'
            raise refusal("bad_answer", f"{message} Amend one answer at a time.")
