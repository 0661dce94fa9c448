"""The commands that change the past."""

from typing import Any

from attrs import Factory, define

from commish.engine.outcome import Outcome
from commish.formats.reports import ReportFile
from commish.tasks.session import Session, Task, wrong_usage


@define(kw_only=True)
class Correcting(Task):
    """What is to become of the entries that run again."""

    drop: list[int] = Factory(list)
    """Take out a later entry that no longer holds. May be repeated."""
    accept_changed_rules: bool = False
    """Go on even if a plugin's code has changed, so that the past comes out differently."""

    def how(self, session: Session) -> dict[str, Any]:
        return session.how | {"drop": self.drop, "accept_changed_rules": self.accept_changed_rules}


@define
class Amend(Correcting):
    """Correct an old entry's report or answers, and work out again all that came after.

    Later dice and answers stay as they were.
    """

    command = "amend"
    example = "12 reports/match-4.toml"

    entry: int
    """Its number in `commish log`."""
    report: ReportFile = None
    answer: list[str] = Factory(list)
    """KEY=VALUE: change an answer or a roll. `commish log ENTRY` shows the keys. May be repeated."""

    def perform(self, session: Session) -> Outcome:
        if wrong := [one for one in self.answer if "=" not in one]:
            raise wrong_usage(f'--answer takes KEY=VALUE, like skill=Block, not "{wrong[0]}".')
        answers = {one.partition("=")[0].strip(): one.partition("=")[2] for one in self.answer}
        return session.league.amend(self.entry, self.report, answers=answers, **self.how(session))


@define
class Void(Correcting):
    """Take out an old entry, or a whole match, and work out again all that came after."""

    command = "void"
    example = "12"

    entry: int
    """Its number in `commish log`, which is not a match's number."""

    def perform(self, session: Session) -> Outcome:
        return session.league.void(self.entry, **self.how(session))


@define
class Undo(Task):
    """Reverse the last command, with its follow-ups. Doing it again gives the same dice."""

    command = "undo"

    def perform(self, session: Session) -> Outcome:
        return session.league.undo(now=session.now, dry_run=session.dry_run)
