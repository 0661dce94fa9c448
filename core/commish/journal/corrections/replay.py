"""Running entries again, each with its recorded dice, answers, options and tables."""

from contextlib import suppress
from copy import deepcopy
from datetime import datetime
from itertools import islice

from attrs import evolve

from commish.engine.chance import NeedsAnswer
from commish.engine.past import Past
from commish.engine.rules import composition_of
from commish.engine.runner import MOST_FOLLOW_UPS, Runner
from commish.errors import CORE, Objection, Refused, refusal
from commish.journal import pending
from commish.journal.corrections.follow_ups import FollowUps
from commish.journal.corrections.past_rules import PastRules
from commish.journal.corrections.plans import LATE, Plan, opens_or_closes
from commish.journal.corrections.timeline import Timeline
from commish.journal.corrections.undo import reversal
from commish.journal.entries import entry_for
from commish.journal.journal import Journal
from commish.model.journal import Allowances, Entry, Told, Waiting
from commish.model.state import to_plain


class Replay:
    """One pass. Making it records the correction, and winds the journal back."""

    def __init__(
        self, journal: Journal, runner: Runner, rules: PastRules, plan: Plan, now: datetime
    ) -> None:
        self._journal, self._runner, self._rules, self._plan = journal, runner, rules, plan
        self.correction = id = journal.next_entry()
        self.answers: dict[str, str] = {}
        """To new questions, each keyed by its entry and then its own key."""
        self.fresh: str | None = None
        self.subject: Entry | None = None
        """The one that may come out differently. Without one, all must stand as they were."""
        self.reruns: dict[int, Entry] = {}
        """What each old entry has become, by its id."""
        self.added: list[Entry] = []
        """Follow-ups that did not arise before."""
        self.deferred: list[int] = []
        """The orders of the new follow-ups that are left waiting."""
        self.subject_past: Past | None = None

        index, changes = journal.document("index") or {}, reversal(journal, plan.wound_back[::-1])
        gone = {one.match for one in plan.wound_back if one.id in plan.out and opens_or_closes(one)}
        occasions = [one.occasion for one in plan.wound_back]
        occasions += [job.occasion for job in journal.waiting()]
        staying = [e for e in plan.wound_back if e.command not in plan.out and not e.lapsed]
        self.timeline = Timeline(journal, changes, staying)
        self._past = Past(
            correction=id,
            reserved=set(filter(None, occasions)),
            highest=dict(index.get("counters", {})),
            results=[result for result in journal.results() if result.match not in gone],
            before=self.timeline.before,
            after=self.timeline.after,
            latest=self.timeline.latest,
            worn=self.timeline.worn,
            in_turn=self.timeline.in_turn,
        )
        self.follow_ups = FollowUps(journal, plan.wound_back)
        entry = Entry(
            id=id,
            command=id,
            correction=id,
            action=plan.asked.kind,
            request=to_plain(plan.asked) | {"waiting": to_plain(self.follow_ups.parked)},
            time=now,
            season=index.get("season", 1),
            teams=plan.subject.teams,
            rules="",
            summary=plan.summary,
            story=[Told(plan.summary, CORE)],
            actor=runner.actor,
        )
        journal.append(entry, runner.rules, changes)
        journal.mark_undone([one.id for one in plan.wound_back], by=id)

    def run(self, old: Entry, skip: bool = False, keep: bool = False) -> None:
        """Run one again, with any new follow-ups. `skip` lets a team off a follow-up."""
        job = self.follow_ups.owed.get(old.id)
        if job is None and old.cause:
            return  # it no longer arises
        job = job or Waiting(id=0, order=0, action=old.action, request=old.request, time=old.time)
        job.time, job.problem, job.occasion, job.waived = old.time, "", old.occasion, old.waived
        job.actor = old.actor
        job.table_dice = old.table_dice or self._plan.asked.table_dice
        past = self._past_of(old)
        if old.skipped or skip:
            new = pending.skip(self._journal, self._rules.at(old.rules), job, past)
        elif keep or old.lapsed:
            new = self._keep(job, old, past)
        else:
            new = self._as_chosen(job, old, past)
        self.reruns[old.id] = new
        self.timeline.note_drawn(new)
        self.follow_ups.pair(self._rules.at(old.rules), new, tag_of(old), old, again=True)
        self._run_unforeseen()

    def _past_of(self, old: Entry) -> Past:
        settled = old is not self.subject
        return evolve(
            self._past,
            origin=old.origin or old.id or None,
            teams=self.timeline.teams(old),
            draws={draw.key: draw for draw in old.draws},
            checking=self.subject is None,
            amended=old.amended or (not settled and old.id > 0),
            settled=settled,
            unasked=settled and (self._late or bool(old.match and not old.cause)),
            allowances=old.allowances or Allowances(),
        )

    @property
    def _late(self) -> bool:
        return self._plan.asked.kind == LATE

    def _keep(self, job: Waiting, old: Entry, past: Past) -> Entry:
        """Set aside whatever objects; failing that, bring back the money or the men of the time."""
        past.keeping = f"kept as it was, in entry {self.correction}"
        with suppress(Refused):
            return self._as_chosen(job, old, past)
        with suppress(Refused):
            return self._attempt(job, tag_of(old), old, self._lending(old, past))
        try:
            return self._as_chosen(job, old, evolve(past, everyone=True))
        except Refused as refused:
            if opens_or_closes(old) or ("plugin_error" in refused.codes and not old.lapsed):
                raise
            why = self.timeline.named(" ".join(one.cause for one in refused.reasons))
        self._journal.drop_waiting(job.order)
        story = old.story if old.lapsed else [Told(f"Now comes to nothing: {why}", CORE)]
        season = self._journal.last_entry().season
        new = entry_for(self._journal.next_entry(), job, season, story, past)
        new.lapsed, new.draws, new.occasion = True, old.draws, old.occasion
        new.teams, new.match, new.summary = old.teams, old.match, old.summary
        self._journal.append(new, self._rules.at(old.rules))
        return new

    def _lending(self, old: Entry, past: Past) -> Past:
        means = self.timeline.poorer(old) | past.allowances.means
        return evolve(past, allowances=evolve(past.allowances, means=means))

    def _as_chosen(self, job: Waiting, old: Entry, past: Past) -> Entry:
        """A rule offers only what a team can afford, so a choice can be lost with no objection."""
        if past.settled and self.timeline.poorer(old) and not past.allowances.means:
            poor, rich = self._try(job, old, past), None
            with suppress(Refused):
                rich = self._try(job, old, self._lending(old, past)) if poor != (0, 0) else None
            if rich and (poor is None or (rich[0] < poor[0] and rich[1] > poor[1])):
                if not past.keeping:
                    message = "What was chosen at the time can no longer be paid for."
                    raise Refused([Objection("cannot_afford", message, waivable=True)])
                past = self._lending(old, past)
        return self._attempt(job, tag_of(old), old, past)

    def _try(self, job: Waiting, old: Entry, past: Past) -> tuple[int, int] | None:
        """What would be lost of an entry, and if anything would, what it would spend."""
        with suppress(NeedsAnswer), self._journal.trial():
            new = self._attempt(job, tag_of(old), old, past)
            lost = self.timeline.losses(old, new)
            return lost, self._journal.spent_in(new.id) if lost or past.allowances.means else 0
        return None

    def _attempt(self, job: Waiting, tag: str, under: Entry, past: Past) -> Entry:
        outer, prefix = self._runner, f"{tag}/"
        rules = self._rules.at(under.rules)
        runner = Runner(self._journal, rules, outer.seed, outer.auto, outer.script)
        answers = {
            k.removeprefix(prefix): v for k, v in self.answers.items() if k.startswith(prefix)
        }
        job = evolve(job, answers=answers)
        past = evolve(past, allowances=deepcopy(past.allowances), missing=[])
        with composition_of(rules).blaming(), self._journal.savepoint():
            runner.attempt(job, runner.auto, self.fresh and self.fresh.removeprefix(prefix), past)
            if runner.outcome.entry is None and job.question:
                raise NeedsAnswer(evolve(job.question, key=prefix + job.question.key), job.story)
            new = self._journal.last_entry()
            if past.origin and under.match and new.match != under.match:
                raise refusal("other_match", f"It no longer belongs to match {under.match}.")
        if under is self.subject and self.subject_past is None:
            self.subject_past, outer.outcome.data = past, runner.outcome.data
        return new

    def _run_unforeseen(self) -> None:
        self.timeline.move_to(None)
        ready = self.follow_ups.ready()
        for job, tag, under in islice(ready, MOST_FOLLOW_UPS):
            job.table_dice |= self._plan.asked.table_dice
            rules, past = self._rules.at(under.rules), evolve(self._past, teams=job.teams)
            try:
                self.added.append(new := self._attempt(job, tag, under, past))
            except NeedsAnswer as needs:
                if not self._late:
                    raise
                # The result is in, as that of any report would be, and only this team waits.
                job.question = evolve(
                    needs.question, key=needs.question.key.removeprefix(f"{tag}/")
                )
            except Refused as refused:
                if refused.codes == ["bad_answer"] or "plugin_error" in refused.codes:
                    raise
                job.problem = str(refused)
            else:
                self.timeline.note_drawn(new)
                self.follow_ups.pair(rules, new, tag, under, again=False)
                continue
            self._journal.save_waiting(job)
            self.deferred.append(job.order)
        if next(ready, None):
            raise refusal("plugin_error", "A plugin sets off follow-ups without end.")


def tag_of(entry: Entry) -> str:
    """What its answers go under, which no other correction changes meanwhile."""
    return str(entry.origin or entry.id)
