"""`League`: the Python face of Commish. The command line is a thin layer over it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any, Literal, Self

from attrs import evolve

from commish.builtin import compose
from commish.competitions.standings import standings
from commish.display.pages import Page
from commish.engine.actions import Action, Query
from commish.engine.chance import Defaults, Script
from commish.engine.documents import Documents
from commish.engine.league_state import LeagueState
from commish.engine.outcome import Outcome
from commish.engine.rules import Rules, composition_of
from commish.engine.runner import Runner
from commish.engine.view import View
from commish.errors import refusal
from commish.formats.reports import Report
from commish.formats.toml import read_toml
from commish.journal import pending
from commish.journal.corrections import amending, plans
from commish.journal.corrections.lateness import overtaken
from commish.journal.corrections.undo import undo
from commish.journal.database import Database, MemoryDatabase
from commish.journal.journal import Journal
from commish.journal.verify import verify
from commish.loading.settings import JOURNAL_FILE, SETTINGS_FILE
from commish.matches.finishing import FinishMatch
from commish.matches.form_files import write_forms
from commish.model.journal import Entry, Waiting
from commish.model.seasons import Standing
from commish.model.teams import Team
from commish.new_league import found_league


def _fresh_seed() -> str:
    return os.urandom(16).hex()


class League:
    """Whatever changes nothing raises `Refused`; the rest returns an `Outcome`.

    `auto` takes every default. `dry_run` does too, with throwaway dice, and keeps nothing.
    """

    def __init__(
        self, database: Database | MemoryDatabase, rules: Rules, folder: Path | None = None
    ) -> None:
        self.rules = rules
        self.folder = folder
        self._database = database
        self._script: Script | None = None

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
        drop: Sequence[int] = (),
        accept_changed_rules: bool = False,
        defaults: Defaults | None = None,
    ) -> Outcome:
        """Run an action. A report dated before its teams' later matches is put in its place."""
        table = self._at_table(dice)

        def work(journal: Journal, runner: Runner) -> Outcome:
            runner.defaults = defaults or {}
            report = action.report if isinstance(action, FinishMatch) else None
            if report and report.played and overtaken(journal, report):
                late = plans.Correction(kind=plans.LATE, report=report, table_dice=table)
                late.drop, late.accept_changed_rules = list(drop), accept_changed_rules
                return amending.start(journal, runner, late, moment(now))
            return runner.start(action, moment(now), table)

        return self._write(work, auto, dry_run)

    def amend(
        self,
        entry: int,
        report: Report | None = None,
        *,
        answers: Mapping[str, str] | None = None,
        drop: Sequence[int] = (),
        accept_changed_rules: bool = False,
        auto: bool = False,
        dice: Literal["engine", "table"] | None = None,
        now: datetime | None = None,
        dry_run: bool = False,
    ) -> Outcome:
        """Correct an old entry, and run again all that came after it."""
        asked = plans.Correction(
            kind=plans.AMEND, entry=entry, report=report, answers=dict(answers or {})
        )
        asked.drop, asked.accept_changed_rules = list(drop), accept_changed_rules
        asked.table_dice = self._at_table(dice)
        return self._write(
            lambda journal, runner: amending.start(journal, runner, asked, moment(now)),
            auto,
            dry_run,
        )

    def void(
        self,
        entry: int,
        *,
        drop: Sequence[int] = (),
        accept_changed_rules: bool = False,
        auto: bool = False,
        dice: Literal["engine", "table"] | None = None,
        now: datetime | None = None,
        dry_run: bool = False,
    ) -> Outcome:
        """Take out an old entry, or a whole match, and run again all that came after it."""
        asked = plans.Correction(kind=plans.VOID, entry=entry)
        asked.drop, asked.accept_changed_rules = list(drop), accept_changed_rules
        asked.table_dice = self._at_table(dice)
        return self._write(
            lambda journal, runner: amending.start(journal, runner, asked, moment(now)),
            auto,
            dry_run,
        )

    def answer(
        self,
        id: int,
        value: str | int | None = None,
        *,
        back: bool = False,
        auto: bool = False,
        dry_run: bool = False,
    ) -> Outcome:
        """Answer a waiting question. With no value, the action is only tried again.

        `back` takes back the answer before, so that it is asked again.
        """
        typed = None if value is None else str(value)

        def work(journal: Journal, runner: Runner) -> Outcome:
            job = pending.find_waiting(journal, id)
            if job.action in amending.KINDS:
                return amending.resume(journal, runner, job, typed, back)
            return runner.resume(job, pending.take_answer(job, typed, back))

        return self._write(work, auto, dry_run)

    def cancel(self, id: int, *, now: datetime | None = None, dry_run: bool = False) -> Outcome:
        """Drop a waiting action."""
        return self._write(
            lambda journal, runner: pending.cancel(journal, runner, id, moment(now)), False, dry_run
        )

    def undo(self, *, now: datetime | None = None, dry_run: bool = False) -> Outcome:
        """Reverse the last command, with its follow-ups."""
        return self._write(
            lambda journal, _: undo(journal, self.rules, moment(now)), False, dry_run
        )

    @contextmanager
    def view(self, now: datetime | None = None) -> Iterator[View]:
        """The league at one moment, as its rules see it."""
        with self._reading() as journal:
            state = LeagueState(Documents(journal), self.rules.settings.name)
            yield View(self.rules, state, moment(now))

    def show(self, query: Query, now: datetime | None = None) -> Page:
        with self.view(now) as view:
            page = query.show(view)
            return evolve(page, next=list(map(view.suggestion, page.next)))

    def team(self, name: str) -> Team:
        with self.view() as view:
            return view.league.team(name)

    def standings(self, season: int | None = None) -> list[Standing]:
        with self.view() as view:
            return standings(view, season)

    def pending(self) -> list[Waiting]:
        with self._reading() as journal:
            return journal.waiting()

    def log(self, last: int | None = None, match: int | None = None) -> list[Entry]:
        """The journal, oldest first, undone entries included."""
        with self._reading() as journal:
            newest = journal.entries() if match is None else journal.all_entries_of(match)[::-1]
            return list(islice(newest, last))[::-1]

    def entry(self, id: int) -> Entry:
        with self._reading() as journal:
            return journal.entry(id)

    def verify(self) -> list[str]:
        """Each disagreement between the journal and the state. A sound league has none."""
        with self._reading() as journal:
            return verify(journal)

    def _at_table(self, dice: Literal["engine", "table"] | None) -> bool:
        return (dice or self.rules.settings.dice) == "table"

    @contextmanager
    def _reading(self) -> Iterator[Journal]:
        with composition_of(self.rules).blaming(), self._database.transaction() as journal:
            yield journal

    def _write(
        self, work: Callable[[Journal, Runner], Outcome], auto: bool, dry_run: bool
    ) -> Outcome:
        transaction = self._database.transaction(write=True, keep=not dry_run)
        with composition_of(self.rules).blaming(), transaction as journal:
            seed = _fresh_seed() if dry_run else journal.seed
            outcome = work(
                journal, Runner(journal, self.rules, seed, auto or dry_run, self._script)
            )
        if dry_run:
            outcome.entry, outcome.next, outcome.waiting = None, [], []
        elif self.folder is not None:
            write_forms(outcome, self.folder, self.rules)
        return outcome


def moment(now: datetime | None) -> datetime:
    if now is None:
        return datetime.now(UTC).astimezone().replace(microsecond=0)
    return now if now.tzinfo else now.astimezone()
