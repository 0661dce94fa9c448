"""Running an action: record it with its follow-ups, or put it by until a question is answered."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from functools import partial
from typing import Protocol

from attrs import Factory, define

from commish.engine.actions import Action, resolve
from commish.engine.allowances import as_it_was
from commish.engine.chance import Chance, Defaults, NeedsAnswer, Script
from commish.engine.consent import Consents, Declined, is_consent, turned_down
from commish.engine.context import Context, settle_questions
from commish.engine.documents import Documents, Store
from commish.engine.execution import Execution
from commish.engine.outcome import Outcome
from commish.engine.past import Past
from commish.engine.rules import Rules, composition_of
from commish.engine.wording import in_words
from commish.errors import CORE, Refused, refusal
from commish.formats.strict import structure
from commish.formats.words import listed
from commish.loading.commands import Command
from commish.model.coaches import Actor
from commish.model.journal import (
    APPROVAL,
    CONSENT,
    DISPUTE,
    FINISH,
    Question,
    Told,
    Waiting,
    Waiver,
)
from commish.model.state import to_plain
from commish.model.teams import Team

MOST_FOLLOW_UPS, MOST_WAITING = 1000, 20


class Recorder(Store, Protocol):
    """What the runner writes to: the journal, or in a simulation something that keeps no past."""

    watched: bool

    def savepoint(self) -> AbstractContextManager[None]:
        """All or nothing."""

    def record(self, job: Waiting, ctx: Context) -> int:
        """Keep what an action did. Returns its entry."""

    def waiting(self) -> list[Waiting]: ...
    def next_waiting(self) -> int: ...
    def save_waiting(self, waiting: Waiting) -> None: ...
    def drop_waiting(self, order: int) -> None: ...


@define
class Runner:
    """One call's work, within one transaction."""

    recorder: Recorder
    rules: Rules
    seed: str
    auto: bool = False
    script: Script | None = None
    defaults: Defaults = Factory(dict)
    outcome: Outcome = Factory(Outcome)
    actor: Actor | None = None
    """Whoever has made this call."""
    _command: int | None = None

    def start(
        self, action: Action, now: datetime, table_dice: bool, waived: Sequence[Waiver] = ()
    ) -> Outcome:
        name = composition_of(self.rules).name_of(type(action))
        job = Waiting(id=0, order=0, action=name, request={}, time=now, table_dice=table_dice)
        job.waived, job.actor = list(waived), self.actor
        if self.recorder.watched:
            # Run as it will be read back, and never on the caller's own object.
            job.request = to_plain(action)
            action = structure(job.request, type(action), action.command)
        if self.actor and not self.actor.deputy:
            _check_queue(self.recorder.waiting(), self.actor)
        self.attempt(job, self.auto, action=action)
        return self.run_follow_ups()

    def resume(self, job: Waiting, fresh: str | None) -> Outcome:
        """`fresh` is the key of the answer that has only now been given."""
        self._command = job.command
        try:
            self.attempt(job, self.auto, fresh)
        except Refused:
            if not (no := turned_down(job)):
                raise
            self._decline(job, f'"{job.action}" is off. {no}')
        return self.run_follow_ups()

    def class_of(self, job: Waiting) -> type[Action]:
        _, cls = self.rules.commands.get(job.action, ("", Command))
        if not issubclass(cls, Action):
            fix = f"Put its plugin back in `rules`, or run `commish pending cancel {job.id}`."
            raise refusal(
                "unknown_action", f'No plugin in force has the action "{job.action}".', fix
            )
        return cls

    def run_follow_ups(self) -> Outcome:
        tried: set[int] = set()
        while job := self._next_follow_up(tried):
            tried.add(job.order)
            if len(tried) > MOST_FOLLOW_UPS:
                raise refusal("plugin_error", f'"{job.action}" sets off follow-ups without end.')
            try:
                # Nobody asked for another command's choices to be made by default.
                self.attempt(job, self.auto and job.command == self._command)
            except Refused as refused:
                job.problem = str(refused)
                self.recorder.save_waiting(job)
        seen = {job.order for job in self.outcome.waiting}
        self.outcome.waiting = [
            job
            for job in self.recorder.waiting()
            if job.order in seen or (job.command is not None and job.command == self._command)
        ]
        return self.outcome

    def _next_follow_up(self, tried: set[int]) -> Waiting | None:
        held: set[str] = set()
        for job in self.recorder.waiting():
            if job.question is None and job.order not in tried and held.isdisjoint(job.teams):
                return job
            held.update(job.teams if job.holds else ())
        return None

    def attempt(
        self,
        job: Waiting,
        auto: bool,
        fresh: str | None = None,
        past: Past | None = None,
        action: Action | None = None,
    ) -> None:
        if action is None:
            action = structure(job.request, self.class_of(job), job.action)
        place = job.order if job.holds else 0  # an offer has kept no place in the queue
        ahead = [
            one for one in self.recorder.waiting() if one.holds and (not place or one.order < place)
        ]
        if past:
            ahead = []  # it ran at the time, whatever waits now
        chance = Chance(
            self.seed, auto, job.table_dice, dict(job.answers), fresh, self.script, past
        )
        chance.watched, chance.defaults = self.recorder.watched, self.defaults
        if self.actor and not self.actor.deputy:
            chance.speaks_for = self.actor.name
        run = Execution(
            rules=self.rules,
            documents=Documents(self.recorder),
            chance=chance,
            action=action,
            job=job,
            check_free=partial(_check_free, ahead),
        )
        try:
            with self.recorder.savepoint():
                self._perform(job, run)
        except NeedsAnswer as needs:
            self._put_by(job, run, needs.question)
        except Declined as declined:
            self._decline(job, str(declined))
        except Exception as error:
            if isinstance(error, Refused) and _agreed_and_rolled(job, run):
                self._leave_to_commissioner(job, run, error)
                return
            # A rule may have refused only because it had nothing to go on with.
            if run.waived and not isinstance(error, Refused):
                message = f"The rules cannot go on once {run.waived[-1].code} is set aside."
                raise refusal("cannot_waive", message, "Nothing was changed.") from error
            raise

    def _leave_to_commissioner(self, job: Waiting, run: Execution, refused: Refused) -> None:
        """The refusal may tell of the dice, so whoever has agreed cannot now think again."""
        job.answers, job.question, job.problem = run.chance.answers, None, str(refused)
        job.story, job.occasion, job.answered_by = run.story, run.occasion, ""
        job.rolled = job.holds = True
        self.recorder.save_waiting(job)
        self.outcome.waiting.append(job)

    def _decline(self, job: Waiting, told: str) -> None:
        self.recorder.drop_waiting(job.order)
        self.outcome.story.append(Told(told, CORE))
        self.outcome.data = {"declined": told}

    def _perform(self, job: Waiting, run: Execution) -> None:
        ctx, action, composition = Context(run, job.time), run.action, composition_of(self.rules)
        ctx.match = ctx.league.match(job.match) if job.match else None
        if run.actor and not (run.chance.past or job.cause):
            run.consents = _consents(ctx, run.actor, job)
        with as_it_was(ctx, run.chance.past) if run.chance.past else nullcontext():
            ctx.involve(*resolve(ctx.view, action))
            ctx.require(composition.keys.sift(action.command, run.options))
            if self.recorder.watched:
                job.request = to_plain(action)
            plugin, _ = self.rules.commands.get(job.action, (CORE, None))
            data = run.acting(plugin, action.run, ctx)
            settle_questions(ctx)
        run.story += run.rulings
        run.registrar.tidy_up()

        entry = self.recorder.record(job, ctx)
        self._supersede(job, run)
        if job.order:
            self.recorder.drop_waiting(job.order)
        for team, follow_up in run.follow_ups:
            id, name = self.recorder.next_waiting(), composition.name_of(type(follow_up))
            owed = Waiting(id=id, order=id, action=name, request=to_plain(follow_up), time=job.time)
            owed.teams, owed.match = [team.id], ctx.match.id if ctx.match else None
            owed.command, owed.cause, owed.table_dice = job.command or entry, entry, job.table_dice
            owed.actor = job.actor
            self.recorder.save_waiting(owed)

        outcome = self.outcome
        if outcome.entry is None:
            outcome.entry, outcome.data = entry, dict(data or {})
            if self.recorder.watched:
                outcome.data = to_plain(outcome.data)
        self._command = self._command or job.command or entry
        outcome.story += [told for told in run.story if not told.aside]
        if job.waived and not (run.waived or run.chance.past):
            codes = listed(one.code for one in job.waived)
            outcome.story.append(Told(f"Nothing objected as {codes}, so nothing was waived.", CORE))
        outcome.next += [one for one in run.suggestions if one not in outcome.next]
        outcome.files |= run.files

    def _supersede(self, job: Waiting, run: Execution) -> None:
        """A new report of the same match ends the dispute over the old one."""
        if job.action != FINISH or run.chance.past or not self.recorder.watched:
            return
        for other in self.recorder.waiting():
            disputed = other.question and other.question.label == DISPUTE
            if disputed and other.order != job.order and set(other.teams) == set(run.teams):
                self.recorder.drop_waiting(other.order)

    def _sent_already(self, job: Waiting) -> Waiting | None:
        """A coach who makes the same offer twice means it once."""
        offers = (one for one in self.recorder.waiting() if not one.holds)
        this = job.actor, job.action, job.request
        return next((one for one in offers if (one.actor, one.action, one.request) == this), None)

    def _put_by(self, job: Waiting, run: Execution, question: Question) -> None:
        if question.key == run.chance.fresh and question.problem:
            raise refusal("bad_answer", question.problem) from None
        self.class_of(job)  # or it could never be taken up again
        consents = run.consents
        offer = bool(consents and question.label == CONSENT and not consents.disputable)
        seen = [draw for draw in run.chance.draws if draw.kind in ("roll", "pick") or draw.typed]
        rolled = any(draw.kind != "answer" for draw in seen)
        if offer and not rolled:
            job.request = to_plain(run.action)  # with the ids that the rule has put for shirts
        if not job.id and (same := self._sent_already(job)):
            self.outcome.waiting.append(same)
            return
        again = job.question is not None and job.question.key == question.key
        if changed := offer and again and job.story != run.story:
            self.outcome.story.append(Told("The terms have changed since it was offered.", CORE))
        if changed or not job.id or (job.question and not again):
            job.id = self.recorder.next_waiting()
        job.order, job.teams = job.order or job.id, run.teams or job.teams
        job.answers, job.question, job.problem = run.chance.answers, question, ""
        job.story, job.occasion = run.story, run.occasion
        job.rolled = rolled
        job.answered_by = run.asked[seen[-1].key] if seen and seen[-1].kind == "answer" else ""
        job.holds = rolled or not (offer or _is_unagreed(run, question))
        if question.label == CONSENT:
            self._supersede(job, run)
        self.recorder.save_waiting(job)
        self.outcome.waiting.append(job)


def _agreed_and_rolled(job: Waiting, run: Execution) -> bool:
    agreed = run.consents and run.consents.asked and job.question is not None
    return bool(agreed) and any(draw.kind in ("roll", "pick") for draw in run.chance.draws)


def _consents(ctx: Context, actor: Actor, job: Waiting) -> Consents:
    action = ctx.action
    first = " ".join((type(action).__doc__ or "").split()).partition(". ")[0].rstrip(".")
    what = f"asks: {first}" if first else f'asks for "{job.action}"'
    consents = Consents(ctx.league.coach(actor.id), what, action.consent == "teams")
    # Once the commissioner has been asked, his answer counts, whatever has changed since.
    asked = job.question and job.question.label == APPROVAL and is_consent(job.question)
    consents.approval = action.consent == "commissioner" or bool(asked)
    consents.details = partial(_request_in_words, ctx)
    return consents


def _is_unagreed(run: Execution, question: Question) -> bool:
    """A coach may hold up only a team that has agreed, or that has his report to confirm."""
    if run.consents is None or question.label == CONSENT:
        return False
    others = run.consents.outstanding(map(run.league.team, run.teams))
    return question.label in (APPROVAL, DISPUTE) or bool(others)


def _request_in_words(ctx: Context) -> Iterator[str]:
    """If the story tells nothing yet, the fields have to."""
    if not ctx.story:
        form = composition_of(ctx.rules).form(type(ctx.action))
        given = {one.name: getattr(ctx.action, one.name) for one in form.fields}
        yield from in_words(ctx, form, given | getattr(ctx.action, "extra", {}))


def _check_queue(jobs: Sequence[Waiting], actor: Actor) -> None:
    his = [one for one in jobs if one.actor == actor and one.command is None]
    if len(his) >= MOST_WAITING:
        message = f"{len(his)} of your commands are waiting already."
        raise refusal("too_many_waiting", message, "Cancel some, or wait for their answers.")


def _check_free(ahead: Sequence[Waiting], team: Team) -> None:
    for other in ahead:
        if team.id in other.teams:
            asks = f" {other.question.prompt}" if other.question else ""
            message = f'{team} is held by "{other.action}", which is waiting:{asks}'
            fix = f"Run `commish answer {other.id}`, with --auto for the default."
            raise refusal("team_waiting", message, fix)
