"""Running an action: commit it with its follow-ups, or put it by until a question is answered."""

from datetime import datetime
from pathlib import Path
from typing import Any

from attrs import Factory, define

from commish.engine.actions import Action, resolve
from commish.engine.books import Books, Store
from commish.engine.chance import Chance, Habits, NeedsAnswer, Past, Script
from commish.engine.context import Context
from commish.engine.rules import Rules
from commish.model.errors import CORE, Refused, refusal
from commish.model.journal import Change, Entry, Told, Waiting
from commish.model.state import Plain, to_plain
from commish.model.strict import structure
from commish.model.teams import Team

MOST_FOLLOW_UPS = 1000


@define
class Outcome:
    """What came of a command and its follow-ups."""

    entry: int | None = None
    """None if the command itself is still waiting."""
    data: dict[str, Any] = Factory(dict)
    story: list[Told] = Factory(list)
    waiting: list[Waiting] = Factory(list)
    next: list[str] = Factory(list)
    """Commands worth running now."""
    files: dict[str, str] = Factory(dict)
    """Text for people to fill in, by its path within the league's folder."""
    written: list[Path] = Factory(list)

    @property
    def text(self) -> str:
        return "\n".join(told.text for told in self.story)


@define
class Runner:
    """One call's work, within one transaction."""

    store: Store
    rules: Rules
    seed: str
    auto: bool = False
    script: Script | None = None
    habits: Habits = Factory(dict)
    outcome: Outcome = Factory(Outcome)
    _command: int | None = None

    def start(self, action: Action, now: datetime, table_dice: bool) -> Outcome:
        request = to_plain(action)
        job = Waiting(id=0, order=0, action=action.command, request=request, time=now)
        job.table_dice = table_dice
        self.attempt(job, type(action), self.auto)
        return self._run_follow_ups()

    def resume(self, job: Waiting, value: str | None, back: bool) -> Outcome:
        fresh = self.take_answer(job, value, back)
        self._command = job.command
        self.attempt(job, self.class_of(job), self.auto, fresh)
        return self._run_follow_ups()

    @staticmethod
    def take_answer(job: Waiting, value: str | None, back: bool) -> str | None:
        """Note an answer, or take the last back. Returns the key of what was answered."""
        if back and not job.answers:
            raise refusal("bad_answer", "This is the first question. There is no going back.")
        if back:
            job.answers.popitem()
        if value is None:
            return None
        if job.question is None:
            message = f"{job.id} has no question yet. Try `commish answer {job.id}`."
            raise refusal("no_question", message)
        job.answers[job.question.key] = value
        return job.question.key

    def skip(self, job: Waiting, past: Past | None = None) -> Entry:
        """Let a team off a follow-up that it owed, on the record."""
        self.store.drop_waiting(job.order)
        story = [Told(f'Cancelled the waiting "{job.action}".', CORE)]
        entry = self._entry(job, next(self.store.entries()).season, job.request, story, past)
        entry.skipped = True
        self.store.append(entry, [])
        return entry

    def cancel(self, id: int, now: datetime) -> Outcome:
        job = self.find(id)
        cls = self.rules.commands.get(job.action, ("", None))[1]
        # One that cannot run at all must not hold its team for ever.
        if job.command and not job.problem and not getattr(cls, "cancellable", True):
            message = f'"{job.action}" cannot be dropped. `commish answer {id} --auto` takes its defaults.'
            raise refusal("owed", message)
        self.store.drop_waiting(job.order)
        story = [Told(f'Cancelled the waiting "{job.action}".', CORE)]
        self.outcome.story += story
        if job.command is not None:
            job.time = now
            self.outcome.entry = self.skip(job).id
            if cls and not cls.hidden:
                self.outcome.story.append(Told(f"`commish {job.action}` takes it up again.", CORE))
        return self._run_follow_ups()

    def find(self, id: int) -> Waiting:
        for job in self.store.waiting():
            if job.id == id:
                return job
        message = f"Nothing is waiting as {id}: it may have been answered. See `commish pending`."
        raise refusal("unknown_question", message)

    def class_of(self, job: Waiting) -> type[Action]:
        _, cls = self.rules.commands.get(job.action, ("", Action))
        if cls is Action or not issubclass(cls, Action):
            raise refusal(
                "unknown_action",
                f'No plugin in force has the action "{job.action}". Put its plugin back in '
                f"`rules`, or run `commish pending cancel {job.id}`.",
            )
        return cls

    def _run_follow_ups(self) -> Outcome:
        tried: set[int] = set()
        while job := self._next_follow_up(tried):
            tried.add(job.order)
            if len(tried) > MOST_FOLLOW_UPS:
                raise refusal("plugin_error", f'"{job.action}" sets off follow-ups without end.')
            own = job.command == self._command
            try:
                # Nobody asked for another command's choices to be made by default.
                self.attempt(job, self.class_of(job), self.auto and own)
            except Refused as refused:
                job.problem = str(refused)
                self.store.save_waiting(job)
        seen = {job.order for job in self.outcome.waiting}
        self.outcome.waiting = [
            job
            for job in self.store.waiting()
            if job.order in seen or (job.command is not None and job.command == self._command)
        ]
        return self.outcome

    def _next_follow_up(self, tried: set[int]) -> Waiting | None:
        held: set[str] = set()
        for job in self.store.waiting():
            if job.question is None and job.order not in tried and held.isdisjoint(job.teams):
                return job
            held.update(job.teams)
        return None

    def attempt(
        self,
        job: Waiting,
        cls: type[Action],
        auto: bool,
        fresh: str | None = None,
        past: Past | None = None,
    ) -> None:
        ahead = [
            other for other in self.store.waiting() if not job.order or other.order < job.order
        ]

        def check_free(team: Team) -> None:
            for other in ahead:
                if team.id in other.teams:
                    asks = f" {other.question.prompt}" if other.question else ""
                    raise refusal(
                        "team_waiting",
                        f'{team} is held by "{other.action}", which is waiting:{asks} '
                        f"Run `commish answer {other.id}`, with --auto for the default.",
                    )

        action = structure(job.request, cls, cls.command)
        books = Books(self.store)
        chance = Chance(
            self.seed, auto, job.table_dice, dict(job.answers), fresh, self.script, past
        )
        chance.habits = self.habits
        ctx = Context(self.rules, books, job.time, chance, action, check_free)
        try:
            with self.store.transaction():
                prepare(ctx, job.match)
                job.request = to_plain(action)
                self._commit(job, ctx, books, chance, perform(ctx))
        except NeedsAnswer as needs:
            if needs.question.key == fresh and needs.question.problem:
                raise refusal("bad_answer", needs.question.problem) from None
            self.class_of(job)
            if job.question is None or job.question.key != needs.question.key:
                job.id = self.store.next_waiting() if job.question or not job.id else job.id
            job.order = job.order or job.id
            job.teams = ctx.teams or job.teams
            job.answers, job.question, job.problem = chance.answers, needs.question, ""
            job.story = ctx.story
            self.store.save_waiting(job)
            self.outcome.waiting.append(job)

    def _entry(
        self, job: Waiting, season: int, request: Plain, story: list[Told], past: Past | None
    ) -> Entry:
        id = self.store.next_entry()
        self.store.note_rules(self.rules.fingerprint, self.rules.snapshot)
        return Entry(
            id=id,
            command=job.command or id,
            cause=job.cause,
            correction=past.correction if past else None,
            origin=past.origin if past else None,
            action=job.action,
            request=request,
            time=job.time,
            season=season,
            teams=job.teams,
            match=job.match,
            rules=self.rules.fingerprint,
            summary=story[0].text if story else "",
            story=story,
        )

    def _commit(
        self, job: Waiting, ctx: Context, books: Books, chance: Chance, data: Plain
    ) -> None:
        changes = books.changes()
        _check_treasuries(changes, books)
        story = [told for told in ctx.story if not told.aside]
        entry = self._entry(job, ctx.league.season.number, to_plain(ctx.action), story, chance.past)
        entry.summary = ctx.summary or entry.summary
        entry.teams, entry.match = ctx.teams, ctx.match.id if ctx.match else None
        entry.occasion, entry.draws = ctx.occasion, chance.draws
        for draw in entry.draws:
            draw.typed = chance.kept.get(draw.key, draw.typed)
        for payment in books.payments:
            payment.entry = entry.id
        self.store.append(entry, changes, books)
        if job.order:
            self.store.drop_waiting(job.order)
        for team, action in ctx.follow_ups:
            id = self.store.next_waiting()
            owed = Waiting(
                id=id, order=id, action=action.command, request=to_plain(action), time=job.time
            )
            owed.teams, owed.match, owed.table_dice = [team.id], entry.match, job.table_dice
            owed.command, owed.cause = entry.command, entry.id
            self.store.save_waiting(owed)
        if self.outcome.entry is None:
            self.outcome.entry, self.outcome.data = entry.id, to_plain(data)
        self._command = self._command or entry.command
        self.outcome.story += story
        self.outcome.next += [hint for hint in ctx.suggestions if hint not in self.outcome.next]
        self.outcome.files |= ctx.files


def prepare(ctx: Context, match: int | None) -> None:
    """File an action under its match, turn the names in it into ids, and check its options."""
    action = ctx.action
    ctx.match = ctx.league.match(match) if match else None
    ctx.involve(*resolve(ctx.view, action))
    if extra := getattr(action, "extra", None):
        ctx.require(ctx.rules.sift_keys(action.command, extra, action.command))


def perform(ctx: Context) -> Plain:
    plugin, _ = ctx.rules.commands.get(ctx.action.command, (CORE, None))
    data = ctx.acting(plugin, ctx.action.run, ctx)
    ctx.league.note_names()
    return dict(data or {})


def _check_treasuries(changes: list[Change], books: Books) -> None:
    for change in changes:
        if change.document.startswith("team/") and (team := change.after):
            paid = sum(payment.amount for payment in books.payments if payment.team == team["id"])
            if team["treasury"] != (change.before or {"treasury": 0})["treasury"] + paid:
                message = (
                    f"A plugin set the treasury of {team['name']} itself. It must use ctx.pay."
                )
                raise refusal("plugin_error", message)
