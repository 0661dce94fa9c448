"""`League`: the Python face of Commish. The command line is a thin layer over it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path
from typing import Any, Literal, Self

from commish.engine import settings
from commish.engine.actions import Action, Query
from commish.engine.books import Books, Store
from commish.engine.chance import Habits, Script
from commish.engine.league_state import LeagueState
from commish.engine.rules import Rules
from commish.engine.toml import read_toml
from commish.engine.view import View
from commish.league.builtin import compose
from commish.league.corrections.lateness import overtaken
from commish.league.finishing import FinishMatch
from commish.league.runner import Outcome, Runner
from commish.league.standings import standings
from commish.model.errors import CORE, refusal
from commish.model.files import Report, TeamFile
from commish.model.journal import Entry, Told, Waiting
from commish.model.pages import Page
from commish.model.seasons import Standing
from commish.model.teams import Team
from commish.store import sqlite


class _Rehearsed(Exception):
    """Rolls a dry run back."""


def _fresh_seed() -> str:
    return os.urandom(16).hex()


def read_team(path: str | Path) -> TeamFile:
    return TeamFile.parse(read_toml(Path(path)), str(path))


def read_report(path: str | Path) -> Report:
    return Report.parse(read_toml(Path(path)), str(path))


class League:
    """Whatever changes nothing raises `Refused`; the rest returns an `Outcome`.

    `auto` takes every default. `dry_run` does too, with throwaway dice, and keeps nothing.
    """

    def __init__(self, store: Store, rules: Rules, folder: Path | None = None) -> None:
        self.rules = rules
        self.folder = folder
        self._store = store
        self._script: Script | None = None
        self._habits: Habits = {}

    @classmethod
    def create(
        cls,
        folder: str | Path,
        rules: Sequence[str],
        name: str | None = None,
        seed: int | None = None,
    ) -> Self:
        """Found a league in a folder."""
        from commish.league.folder import found

        found(Path(folder), rules, name, _fresh_seed() if seed is None else str(seed))
        return cls.open(folder)

    @classmethod
    def open(cls, folder: str | Path = ".") -> Self:
        folder = Path(folder)
        if not (folder / settings.FILE).is_file():
            above = next(
                (up for up in folder.resolve().parents if (up / settings.FILE).is_file()), None
            )
            fix = (
                f"The league is in {above}: go there, or name it with -C."
                if above
                else (
                    "Go to the league's folder, name it with -C, or found one with `commish init`."
                )
            )
            raise refusal("no_league", f"There is no {settings.FILE} in {folder.absolute()}. {fix}")
        rules = compose(read_toml(folder / settings.FILE), folder)
        return cls(sqlite.SqliteStore(folder / sqlite.FILE), rules, folder)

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
        from commish.store.memory import MemoryStore

        whole = {"name": "League", "rules": list(rules), **(config or {})}
        return cls(MemoryStore(str(seed)), compose(whole, Path(folder)))

    def close(self) -> None:
        self._store.close()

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
    ) -> Outcome:
        """Run an action. A report dated before its teams' later matches is put in its place."""
        table = self._at_table(dice)

        def work(runner: Runner) -> Outcome:
            report = action.report if isinstance(action, FinishMatch) else None
            if report and report.played and overtaken(self._store, report):
                from commish.league.corrections import amending, plans

                late = plans.Correction(kind=plans.LATE, report=report, table_dice=table)
                late.drop, late.accept_changed_rules = list(drop), accept_changed_rules
                return amending.start(runner, late, moment(now))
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
        from commish.league.corrections import amending, plans

        asked = plans.Correction(
            kind=plans.AMEND, entry=entry, report=report, answers=dict(answers or {})
        )
        asked.drop, asked.accept_changed_rules = list(drop), accept_changed_rules
        asked.table_dice = self._at_table(dice)
        return self._write(lambda runner: amending.start(runner, asked, moment(now)), auto, dry_run)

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
        from commish.league.corrections import amending, plans

        asked = plans.Correction(kind=plans.VOID, entry=entry)
        asked.drop, asked.accept_changed_rules = list(drop), accept_changed_rules
        asked.table_dice = self._at_table(dice)
        return self._write(lambda runner: amending.start(runner, asked, moment(now)), auto, dry_run)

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
        from commish.league.corrections import amending

        typed = None if value is None else str(value)

        def work(runner: Runner) -> Outcome:
            job = runner.find(id)
            if job.action in amending.KINDS:
                return amending.resume(runner, job, typed, back)
            return runner.resume(job, typed, back)

        return self._write(work, auto, dry_run)

    def cancel(self, id: int, *, now: datetime | None = None, dry_run: bool = False) -> Outcome:
        """Drop a waiting action."""
        return self._write(lambda runner: runner.cancel(id, moment(now)), False, dry_run)

    def undo(self, *, now: datetime | None = None, dry_run: bool = False) -> Outcome:
        """Reverse the last command, with its follow-ups."""
        from commish.league.corrections.undo import undo

        store, rules = self._store, self.rules
        return self._write(lambda _: undo(store, rules, moment(now)), False, dry_run)

    @contextmanager
    def view(self, now: datetime | None = None) -> Iterator[View]:
        """The league at one moment, as its rules see it."""
        with self._reading():
            state = LeagueState(Books(self._store), self.rules.settings.name)
            yield View(self.rules, state, moment(now))

    def show(self, query: Query, now: datetime | None = None) -> Page:
        with self.view(now) as view:
            return query.show(view)

    def team(self, name: str) -> Team:
        with self.view() as view:
            return view.league.team(name)

    def standings(self, season: int | None = None) -> list[Standing]:
        with self.view() as view:
            return standings(view, season)

    def pending(self) -> list[Waiting]:
        with self._reading():
            return self._store.waiting()

    def log(self, last: int | None = None, match: int | None = None) -> list[Entry]:
        """The journal, oldest first, undone entries included."""
        with self._reading():
            return list(islice(self._store.entries(match), last))[::-1]

    def verify(self) -> list[str]:
        """Each disagreement between the journal and the state. A sound league has none."""
        from commish.league.verify import verify

        with self._reading():
            return verify(self._store)

    def _stand_in(self, action: Action, now: datetime, habits: Habits) -> Outcome:
        """Run an action as `auto` does, but for the answers that stand-in coaches have."""
        self._habits = habits
        try:
            return self.do(action, auto=True, dice="engine", now=now)
        finally:
            self._habits = {}

    def _at_table(self, dice: Literal["engine", "table"] | None) -> bool:
        return (dice or self.rules.settings.dice) == "table"

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with self.rules.blaming(), self._store.transaction(write=False):
            yield

    def _write(self, work: Callable[[Runner], Outcome], auto: bool, dry_run: bool) -> Outcome:
        seed = _fresh_seed() if dry_run else self._store.seed
        runner = Runner(self._store, self.rules, seed, auto or dry_run, self._script, self._habits)
        with suppress(_Rehearsed), self.rules.blaming(), self._store.transaction():
            outcome = work(runner)
            if dry_run:
                outcome.entry, outcome.next, outcome.waiting = None, [], []
                raise _Rehearsed
        if self.folder is not None and not dry_run:
            for name, text in outcome.files.items():
                _write_form(outcome, self.folder, name, text)
        return outcome


def moment(now: datetime | None) -> datetime:
    if now is None:
        return datetime.now(UTC).astimezone().replace(microsecond=0)
    return now if now.tzinfo else now.astimezone()


def _write_form(outcome: Outcome, folder: Path, name: str, text: str) -> None:
    """Never over a file that somebody may have filled in."""
    path = wanted = folder / name
    try:
        path.parent.mkdir(exist_ok=True)
        for copy in count(2):
            if not path.exists() or path.read_bytes().replace(b"\r", b"") == text.encode():
                break
            path = wanted.with_stem(f"{wanted.stem}-{copy}")
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        outcome.story.append(Told(f"{path} could not be written: {error.strerror}.", CORE))
        outcome.next = [hint for hint in outcome.next if name not in hint]
        return
    outcome.written.append(path)
    outcome.data = {key: str(path) if old == name else old for key, old in outcome.data.items()}
    outcome.next = [
        hint.replace(name, path.relative_to(folder).as_posix()) for hint in outcome.next
    ]
    outcome.story.append(Told(f"A report is ready to fill in: {path}", CORE))
