"""The commands that change the past."""

import re
from pathlib import Path
from typing import Annotated, Any

from attrs import Factory, define, fields

from commish.engine.outcome import Outcome
from commish.formats.fields import Argument
from commish.formats.reports import read_report
from commish.tasks.session import Session, Task, wrong_usage


@define(kw_only=True)
class Correcting(Task):
    """What is to become of the entries that run again."""

    keep: list[int] = Factory(list)
    """Let a later entry that no longer holds stand as it was played. May be repeated."""
    keep_all: bool = False
    """Let all such entries stand."""
    drop: list[int] = Factory(list)
    """Take out a later entry that no longer holds. May be repeated."""
    accept_changed_rules: bool = False
    """Go on even if a plugin's code has changed, so that the past comes out differently."""

    def how(self, session: Session) -> dict[str, Any]:
        own = {one.name: getattr(self, one.name) for one in fields(Correcting)}
        return session.how | own | {"ask": session.asking}


@define
class Amend(Correcting):
    """Correct a match's report, or an entry's answers, and work out again all that came after.

    Later dice and answers stay as they were. With --match alone, it asks what is wrong.
    """

    command = "amend"
    example = "--match 4 reports/match-4.toml"

    entry: Annotated[str | None, Argument("ENTRY")] = None
    """Its number in `commish log`. Leave it out with --match."""
    report: Annotated[Path | None, Argument("REPORT")] = None
    """The corrected report. `commish match report` writes it as it stands."""
    match: int | None = None
    """The match's own number."""
    answer: list[str] = Factory(list)
    """KEY=VALUE: change an answer or a roll. `commish log ENTRY` shows the keys. May be repeated."""

    def perform(self, session: Session) -> Outcome:
        if wrong := [one for one in self.answer if "=" not in one]:
            raise wrong_usage(f'--answer takes KEY=VALUE, like skill=Block, not "{wrong[0]}".')
        answers = {one.partition("=")[0].strip(): one.partition("=")[2] for one in self.answer}
        entry = int(self.entry) if self.entry and re.fullmatch("[0-9]{1,15}", self.entry) else None
        if self.entry and entry is None:
            if self.report:
                raise wrong_usage(f'ENTRY is a number from `commish log`, not "{self.entry}".')
            self.report = Path(self.entry)
        report = read_report(session.path(self.report)) if self.report else None
        if report and entry is None and self.match is None:
            self.match = report.match
        how = self.how(session) | session.waivers
        return session.league.amend(entry, report, match=self.match, answers=answers, **how)


@define
class Void(Correcting):
    """Take out an old entry, or a whole match, and work out again all that came after."""

    command = "void"
    example = "12"

    entry: Annotated[int | None, Argument("ENTRY")] = None
    """Its number in `commish log`, which is not a match's number."""
    match: int | None = None
    """A match's own number, in place of ENTRY."""

    def perform(self, session: Session) -> Outcome:
        return session.league.void(self.entry, match=self.match, **self.how(session))


@define
class Undo(Task):
    """Reverse the last command, with its follow-ups. Doing it again gives the same dice."""

    command = "undo"

    def perform(self, session: Session) -> Outcome:
        return session.league.undo(now=session.now, dry_run=session.dry_run)
