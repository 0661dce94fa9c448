"""Running entries again, each with its recorded dice, answers, options and tables."""

from collections import Counter

from attrs import Factory, define

from commish.engine.chance import Past
from commish.engine.rules import composition_of
from commish.engine.runner import MOST_FOLLOW_UPS, Runner
from commish.errors import Refused, refusal
from commish.journal import pending
from commish.journal.corrections.past_rules import PastRules
from commish.journal.corrections.undo import owe_again
from commish.journal.journal import Journal
from commish.model.journal import Entry, Question, Told, Waiting


class Asks(BaseException):
    """A question has newly arisen, so the whole correction waits."""

    def __init__(self, question: Question, story: list[Told]) -> None:
        self.question, self.story = question, story


@define
class Replay:
    """One pass, over a journal that has been wound back."""

    journal: Journal
    runner: Runner
    rules: PastRules
    correction: int
    entries: list[Entry]
    """All that was wound back, whether or not it is to run again."""
    highest: dict[str, int]
    answers: dict[str, str] = Factory(dict)
    """To new questions, each keyed by its entry and then its own key."""
    fresh: str | None = None
    table_dice: bool = False
    """Whether a roll that newly arises is made at the table."""
    reruns: dict[int, Entry] = Factory(dict)
    """What each old entry has become, by its id."""
    added: list[Entry] = Factory(list)
    """Follow-ups that did not arise before."""
    _owed: dict[int, Waiting] = Factory(dict)
    _unforeseen: dict[int, tuple[str, Entry]] = Factory(dict)
    _children: dict[int, list[Entry]] = Factory(dict)
    _reserved: set[tuple[str, int]] = Factory(set)

    def begin(self) -> None:
        ids = {entry.id for entry in self.entries}
        self._reserved = {entry.occasion for entry in self.entries if entry.occasion}
        for entry in self.entries:
            if entry.cause in ids:
                self._children.setdefault(entry.cause, []).append(entry)
            elif entry.cause:
                self._owed[entry.id] = owe_again(self.journal, entry)

    def run(self, old: Entry, skip: bool = False) -> None:
        """Run one again, with any new follow-ups. `skip` lets a team off a follow-up."""
        if old.cause:
            job = self._owed.get(old.id)
            if job is None:
                return  # it no longer arises
            job.time, job.problem = old.time, ""
        else:
            job = Waiting(id=0, order=0, action=old.action, request=old.request, time=old.time)
        job.table_dice = old.table_dice
        job.table_dice |= self.table_dice
        past = self._past(old.origin or old.id)
        past.draws, past.occasion = {draw.key: draw for draw in old.draws}, old.occasion
        with self.journal.savepoint():
            if old.skipped or skip:
                new = pending.skip(self.journal, self.rules.at(old.rules), job, past)
            else:
                new = self._attempt(job, str(old.id), old, past)
                if old.match and new.match != old.match:
                    raise refusal("other_match", f"It no longer belongs to match {old.match}.")
        self.reruns[old.id] = new
        self._pair_follow_ups(new, str(old.id), old, list(self._children.get(old.id, ())))
        self._run_unforeseen()

    def _past(self, origin: int | None) -> Past:
        return Past(self.correction, origin or None, self._reserved, self.highest)

    def _runner(self, under: Entry) -> Runner:
        outer = self.runner
        return Runner(
            self.journal, self.rules.at(under.rules), outer.seed, outer.auto, outer.script
        )

    def _attempt(self, job: Waiting, tag: str, under: Entry, past: Past) -> Entry:
        runner, prefix = self._runner(under), f"{tag}/"
        job.answers = {
            key.removeprefix(prefix): typed
            for key, typed in self.answers.items()
            if key.startswith(prefix)
        }
        fresh = self.fresh.removeprefix(prefix) if self.fresh else None
        with composition_of(runner.rules).blaming():
            runner.attempt(job, runner.auto, fresh, past)
        if runner.outcome.entry is None and job.question:
            job.question.key = prefix + job.question.key
            raise Asks(job.question, job.story)
        self.runner.outcome.data = self.runner.outcome.data or runner.outcome.data
        return self.journal.entry(self.journal.next_entry() - 1)

    def _pair_follow_ups(self, new: Entry, tag: str, under: Entry, recorded: list[Entry]) -> None:
        seen: Counter[str] = Counter()
        for job in (job for job in self.journal.waiting() if job.cause == new.id):
            alike = [e for e in recorded if e.action == job.action and job.teams[0] in e.teams]
            if old := next((e for e in alike if e.request == job.request), None) or (
                alike[0] if alike else None
            ):
                recorded.remove(old)
                self._owed[old.id] = job
            else:
                name = f"{tag}>{job.action}:{job.teams[0]}"
                seen[name] += 1
                self._unforeseen[job.order] = (f"{name}:{seen[name]}", under)

    def _run_unforeseen(self) -> None:
        for _ in range(MOST_FOLLOW_UPS):
            held: set[str] = set()
            for job in self.journal.waiting() if self._unforeseen else ():
                if job.order in self._unforeseen and held.isdisjoint(job.teams):
                    break
                held.update(job.teams)
            else:
                return
            tag, under = self._unforeseen.pop(job.order)
            job.table_dice |= self.table_dice
            try:
                self.added.append(self._attempt(job, tag, under, self._past(None)))
            except Refused as refused:
                if refused.codes == ["bad_answer"]:
                    raise
                job.problem = str(refused)
                self.journal.save_waiting(job)
            else:
                self._pair_follow_ups(self.added[-1], tag, under, [])
        raise refusal("plugin_error", "A plugin sets off follow-ups without end.")
