"""`League`: the Python face of Commish. The command line is a thin layer over it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Self

from attrs import evolve

from commish.builtin import compose
from commish.competitions.standings import standings
from commish.display.pages import Page
from commish.engine import permissions
from commish.engine.actions import Action, Query
from commish.engine.chance import Defaults, Script
from commish.engine.outcome import Outcome
from commish.engine.permissions import not_allowed
from commish.engine.rules import Rules, composition_of
from commish.engine.runner import Runner
from commish.engine.view import View
from commish.errors import refusal
from commish.formats.reports import Report
from commish.formats.toml import read_toml
from commish.formats.words import listed, tidy_reason
from commish.journal import pending
from commish.journal.corrections import amending
from commish.journal.corrections.amending import Progress, job_for
from commish.journal.corrections.lateness import place_for
from commish.journal.corrections.plans import AMEND, LATE, VOID, Correction
from commish.journal.corrections.standing_report import report_as_it_stands, report_given
from commish.journal.corrections.undo import undo
from commish.journal.database import Database, MemoryDatabase
from commish.journal.journal import Journal
from commish.journal.verify import verify
from commish.loading.settings import JOURNAL_FILE, SETTINGS_FILE
from commish.matches.finishing import FinishMatch, is_blank_form
from commish.matches.form_files import write_forms
from commish.model.coaches import Actor, Coach
from commish.model.journal import Entry, Waiting, Waiver
from commish.model.seasons import Standing
from commish.model.state import to_plain
from commish.model.teams import Team
from commish.new_league import found_league
from commish.teams.coach_commands import MergeCoaches, RenameCoach


def _fresh_seed() -> str:
    return os.urandom(16).hex()


class League:
    """Whatever changes nothing raises `Refused`; the rest returns an `Outcome`.

    `auto` takes every default. `dry_run` does too, with throwaway dice, and keeps nothing. `waive`
    sets objections aside by their codes, for the reason `why`. When a correction breaks later
    entries, `keep` or `keep_all` lets them stand, `drop` takes them out, and `ask` has Commish ask.
    """

    def __init__(
        self, database: Database | MemoryDatabase, rules: Rules, folder: Path | None = None
    ) -> None:
        self.rules = rules
        self.folder = folder
        self.progress: Progress = lambda work, done, total: None
        """Told how far a long correction has got."""
        self._database, self._base_checked = database, False
        self._script: Script | None = None
        self._acting: tuple[str, bool] | None = None

    @classmethod
    def create(
        cls,
        folder: str | Path,
        rules: Sequence[str],
        name: str | None = None,
        seed: int | None = None,
    ) -> Self:
        """Found a league in a folder."""
        found_league(Path(folder), rules, name, _fresh_seed() if seed is None else str(seed))
        return cls.open(folder)

    @classmethod
    def open(cls, folder: str | Path = ".") -> Self:
        folder = Path(folder)
        if not (folder / SETTINGS_FILE).is_file():
            above = next(
                (up for up in folder.resolve().parents if (up / SETTINGS_FILE).is_file()), None
            )
            fix = (
                f"The league is in {above}: go there, or name it with -C."
                if above
                else (
                    "Go to the league's folder, name it with -C, or found one with `commish init`."
                )
            )
            raise refusal("no_league", f"There is no {SETTINGS_FILE} in {folder.absolute()}.", fix)
        rules = compose(read_toml(folder / SETTINGS_FILE), folder)
        return cls(Database.open(folder / JOURNAL_FILE), rules, folder)

    @classmethod
    def in_memory(
        cls,
        rules: Sequence[str],
        seed: int = 0,
        config: Mapping[str, Any] | None = None,
        folder: str | Path = ".",
    ) -> Self:
        """A league that is never saved. `config` holds what else league.toml would.

        Paths start from `folder`.
        """
        whole = {"name": "League", "rules": list(rules), **(config or {})}
        return cls(MemoryDatabase(str(seed)), compose(whole, Path(folder)))

    def as_coach(self, coach: str, deputy: bool = False) -> Self:
        """The same league, with a coach's rights; or a `deputy`'s, which are the commissioner's.

        He is named by his name or his id, and recorded with all that he does.
        """
        self._reserve({"act for somebody else": True})
        league = copy(self)
        league._acting = coach, deputy  # noqa: SLF001
        return league

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def do(
        self,
        action: Action,
        *,
        auto: bool = False,
        dice: Literal["engine", "table"] | None = None,
        now: datetime | None = None,
        dry_run: bool = False,
        keep: Sequence[int] = (),
        keep_all: bool = False,
        drop: Sequence[int] = (),
        accept_changed_rules: bool = False,
        ask: bool = False,
        waive: str | Sequence[str] = (),
        why: str = "",
        defaults: Defaults | None = None,
    ) -> Outcome:
        """Run an action. A report dated before what has happened since is put in its place."""
        table, waived = self._at_table(dice), waivers(waive, why)
        self._reserve({"set the clock": now, "overrule a rule": waived, "set defaults": defaults})
        self._reserve({"choose whose dice are rolled": table and not self._at_table(None)})

        def work(journal: Journal, runner: Runner) -> Outcome:
            runner.defaults = defaults or {}
            self._check(journal, permissions.check, action)
            if not (isinstance(action, FinishMatch) and place_for(journal, action.outline())):
                outcome = runner.start(action, moment(now, self.rules), table, waived)
                if isinstance(action, RenameCoach | MergeCoaches):
                    pending.refresh(journal, self.rules)  # a question names the coach it is for
                return outcome
            self._reserve({"put a report in before matches that have been played since": True})
            late = Correction(LATE, keep, keep_all, drop, accept_changed_rules, ask, table, waived)
            late.report, late.request = (
                action.outline(),
                None if action.report else to_plain(action),
            )
            return amending.attempt(
                journal, runner, job_for(late, moment(now, self.rules)), self.progress
            )

        return self._write(work, auto, dry_run)

    def amend(
        self,
        entry: int | None = None,
        report: Report | None = None,
        *,
        match: int | None = None,
        answers: Mapping[str, str] | None = None,
        auto: bool = False,
        dice: Literal["engine", "table"] | None = None,
        now: datetime | None = None,
        dry_run: bool = False,
        keep: Sequence[int] = (),
        keep_all: bool = False,
        drop: Sequence[int] = (),
        accept_changed_rules: bool = False,
        ask: bool = False,
        waive: str | Sequence[str] = (),
        why: str = "",
    ) -> Outcome:
        """Correct an old entry, or a match, and run again all that came after it.

        Given a match and nothing to change, it asks what is wrong with the report.
        """
        table, waived = self._at_table(dice), waivers(waive, why)
        asked = Correction(AMEND, keep, keep_all, drop, accept_changed_rules, ask, table, waived)
        if report and is_blank_form(report) and all(part.players for part in report.teams):
            fix = f"`commish match report {report.match}` writes the report as it stands."
            raise refusal("blank_form", "nothing in this form is filled in.", fix, report.where)
        asked.report, asked.answers = report, dict(answers or {})
        asked.revising = match is not None and not (report or answers)
        return self._correct(asked, entry, match, now, auto, dry_run)

    def void(
        self,
        entry: int | None = None,
        *,
        match: int | None = None,
        auto: bool = False,
        dice: Literal["engine", "table"] | None = None,
        now: datetime | None = None,
        dry_run: bool = False,
        keep: Sequence[int] = (),
        keep_all: bool = False,
        drop: Sequence[int] = (),
        accept_changed_rules: bool = False,
        ask: bool = False,
    ) -> Outcome:
        """Take out an old entry, or a whole match, and run again all that came after it."""
        table = self._at_table(dice)
        asked = Correction(VOID, keep, keep_all, drop, accept_changed_rules, ask, table)
        return self._correct(asked, entry, match, now, auto, dry_run)

    def report(self, match: int) -> Report:
        """A played match's report as it stands, to change and give to `amend`."""
        with self._reading() as journal:
            if report := report_given(journal, match):
                return report
        with composition_of(self.rules).blaming(), self._database.scratch() as journal:
            runner = Runner(journal, self.rules, journal.seed)
            return report_as_it_stands(journal, runner, match)

    def answer(
        self,
        id: int,
        value: str | int | None = None,
        *,
        back: bool = False,
        auto: bool = False,
        dry_run: bool = False,
        waive: str | Sequence[str] = (),
        why: str = "",
    ) -> Outcome:
        """Answer a waiting question. With no value, the action is only tried again.

        `back` takes back the answer before, so that it is asked again.
        """
        typed = None if value is None else str(value)
        self._reserve({"overrule a rule": waive})

        def work(journal: Journal, runner: Runner) -> Outcome:
            job = pending.find_waiting(journal, id)
            self._check(journal, permissions.check_answer, job, back)
            if back and typed is not None:
                self._check(journal, permissions.check_answer, job, False)
            self._reserve({"go on with a correction": job.action in amending.KINDS})
            fresh, waived = pending.take_answer(job, typed, back), waivers(waive, why)
            if job.action in amending.KINDS:
                job.request["waived"] = [*job.request.get("waived", ()), *to_plain(waived)]
                return amending.attempt(journal, runner, job, self.progress, fresh)
            job.waived += waived
            return runner.resume(job, fresh)

        return self._write(work, auto, dry_run)

    def cancel(self, id: int, *, now: datetime | None = None, dry_run: bool = False) -> Outcome:
        """Drop a waiting action."""
        self._reserve({"set the clock": now})

        def work(journal: Journal, runner: Runner) -> Outcome:
            self._check(journal, permissions.check_cancel, pending.find_waiting(journal, id))
            return pending.cancel(journal, runner, id, moment(now, self.rules))

        return self._write(work, False, dry_run)

    def undo(self, *, now: datetime | None = None, dry_run: bool = False) -> Outcome:
        """Reverse the last command, with its follow-ups."""
        self._reserve({"undo": True})
        when = moment(now, self.rules)
        return self._write(
            lambda journal, runner: undo(journal, self.rules, when, runner.actor), False, dry_run
        )

    @contextmanager
    def view(self, now: datetime | None = None) -> Iterator[View]:
        """The league at one moment, as its rules see it."""
        with self._reading() as journal:
            yield self._view_of(journal, now)

    def show(self, query: Query, now: datetime | None = None) -> Page:
        with self.view(now) as view:
            if coach := self._coach(view):
                permissions.check(view, coach, query)
            page = query.show(view)
            return evolve(page, next=self._open_to_him(view, list(map(view.suggestion, page.next))))

    def team(self, name: str) -> Team:
        with self.view() as view:
            return view.league.team(name)

    def standings(
        self, season: int | None = None, competition: str | None = None
    ) -> list[Standing]:
        with self.view() as view:
            return standings(view, season, competition)

    def pending(self) -> list[Waiting]:
        """What is waiting; for a coach, what concerns him."""
        with self._reading() as journal:
            view = self._view_of(journal)
            coach = self._coach(view)
            return [
                job
                for job in journal.waiting()
                if not coach or permissions.concerns(view, coach, job)
            ]

    def stamp(self) -> str:
        """Something that is different after any change, to know when to look again."""
        with self._database.transaction() as journal:
            return journal.stamp()

    def log(self, last: int | None = None, match: int | None = None) -> list[Entry]:
        """The journal, oldest first, undone entries included."""
        with self._reading() as journal:
            entries = journal.latest(last) if match is None else journal.all_entries_of(match)
            entries = entries[::-1][:last][::-1]
            journal.note_replacements(entries)
            return entries

    def entry(self, id: int) -> Entry:
        with self._reading() as journal:
            journal.note_replacements([entry := journal.entry(id)])
            return entry

    def verify(self) -> list[str]:
        """Each disagreement between the journal and the state. A sound league has none."""
        with self._reading() as journal:
            return verify(journal)

    def _correct(
        self,
        asked: Correction,
        entry: int | None,
        match: int | None,
        now: datetime | None,
        auto: bool,
        dry_run: bool,
    ) -> Outcome:
        self._reserve({"correct the past": True})
        if (entry is None) == (match is None):
            raise refusal("usage", "Give an entry's number from `commish log`, or --match ID.")
        asked.entry, asked.match = entry or 0, match
        job = job_for(asked, moment(now, self.rules))
        return self._write(
            lambda journal, runner: amending.attempt(journal, runner, job, self.progress),
            auto,
            dry_run,
        )

    def _view_of(self, journal: Journal, now: datetime | None = None) -> View:
        return View(self.rules, journal.league(self.rules.settings.name), moment(now, self.rules))

    @property
    def _bound(self) -> str | None:
        """The coach whose rights bind, if anybody's do."""
        return self._acting[0] if self._acting and not self._acting[1] else None

    def _coach(self, view: View) -> Coach | None:
        return None if self._bound is None else view.league.coach(self._bound)

    def _open_to_him(self, view: View, suggestions: Sequence[str]) -> list[str]:
        coach = self._coach(view)
        return [one for one in suggestions if not coach or permissions.may_follow(view, coach, one)]

    def _check(self, journal: Journal, check: Callable[..., None], *about: object) -> None:
        if self._acting and (coach := self._coach(view := self._view_of(journal))):
            check(view, coach, *about)

    def _reserve(self, asked: Mapping[str, object]) -> None:
        """Refuse a coach any of these that is asked for."""
        if self._bound is not None:
            for what in (what for what, given in asked.items() if given):
                raise not_allowed(what)

    def _at_table(self, dice: Literal["engine", "table"] | None) -> bool:
        return (dice or self.rules.settings.dice) == "table"

    def _check_base(self, journal: Journal) -> None:
        """Teams that were founded under one base mean nothing under another."""
        if self._base_checked or not journal.keys("team/"):
            return
        then = journal.rules(journal.last_entry().rules)
        base = composition_of(self.rules).base
        if base not in then["plugins"]:
            message = (
                f"this league's teams play under {listed(then['settings']['rules'])}, not {base}."
            )
            fix = "A league cannot change its base. Put it back, and `commish init` another league."
            raise refusal("base_changed", message, fix, f"{composition_of(self.rules).file}, rules")
        self._base_checked = True

    @contextmanager
    def _reading(self) -> Iterator[Journal]:
        with composition_of(self.rules).blaming(), self._database.transaction() as journal:
            self._check_base(journal)
            yield journal

    def _write(
        self, work: Callable[[Journal, Runner], Outcome], auto: bool, dry_run: bool
    ) -> Outcome:
        transaction = self._database.transaction(write=True, keep=not dry_run)
        with composition_of(self.rules).blaming(), transaction as journal:
            self._check_base(journal)
            seed = _fresh_seed() if dry_run else journal.seed
            runner = Runner(journal, self.rules, seed, auto or dry_run, self._script)
            if self._acting:
                coach = journal.league().coach(self._acting[0])
                # In a dry run nobody is asked, so a coach can see what would come of it.
                runner.actor = Actor(coach.id, coach.name, deputy=self._acting[1] or dry_run)
            outcome = work(journal, runner)
            if self._acting and outcome.next:
                outcome.next = self._open_to_him(self._view_of(journal), outcome.next)
        if dry_run:
            outcome.entry, outcome.next, outcome.waiting = None, [], []
        elif self.folder is not None:
            write_forms(outcome, self.folder, self.rules)
        return outcome


def moment(now: datetime | None, rules: Rules) -> datetime:
    """With a fixed offset, as the journal keeps it: a day added in a real zone can be 23 hours."""
    zone = rules.settings.zone
    now = now or datetime.now(UTC).astimezone().replace(microsecond=0)
    if not 1971 <= now.year <= 2999:
        raise refusal(
            "bad_value", f"The time {now} is out of range.", "Use the years 1971 to 2999."
        )
    if zone:
        now = now.astimezone(zone) if now.tzinfo else now.replace(tzinfo=zone)
        return datetime.fromisoformat(now.isoformat())
    return now if now.tzinfo else now.astimezone()


def waivers(codes: str | Sequence[str], why: str) -> list[Waiver]:
    why = tidy_reason(why)
    if codes and not why:
        raise refusal("usage", "--waive needs --why TEXT: the reason goes in the journal.")
    return [Waiver(code, why) for code in ([codes] if isinstance(codes, str) else codes)]
