"""What a task is given: the options that every command shares, and the league."""

import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, ClassVar, Literal

from attrs import define

from commish.display.forms import Form, describe
from commish.display.pages import Page
from commish.display.suggestions import Suggestion
from commish.engine.actions import Action, Query
from commish.engine.outcome import Outcome
from commish.engine.permissions import not_allowed
from commish.errors import Refused, refusal
from commish.league import League
from commish.loading.commands import Command


@define
class Session:
    directory: Path = Path()
    json: bool = False
    auto: bool = False
    dry_run: bool = False
    dice: Literal["engine", "table"] | None = None
    now: datetime | None = None
    waive: Sequence[str] = ()
    why: str = ""
    coach: str | None = None
    """Whose rights it has, if not the commissioner's."""
    _league: League | None = None

    @property
    def league(self) -> League:
        if self._league is None:
            league = League.open(self.directory)
            self._league = league if self.coach is None else league.as_coach(self.coach)
        self._league.progress = self.progress
        return self._league

    def league_if_sound(self) -> League | None:
        with suppress(Refused):
            return self.league
        return None

    def close(self) -> None:
        if self._league:
            self._league.close()

    def path(self, typed: str | Path) -> Path:
        """A file as seen from here, or failing that from the league's folder."""
        inside = self.directory / typed
        return inside if os.path.exists(inside) and not os.path.exists(typed) else Path(typed)  # noqa: PTH110

    @property
    def how(self) -> dict[str, Any]:
        """For `League.do`, `amend` and `void`."""
        return {"auto": self.auto, "dice": self.dice, "now": self.now, "dry_run": self.dry_run}

    @property
    def waivers(self) -> dict[str, Any]:
        return {"waive": self.waive, "why": self.why}

    @property
    def asking(self) -> bool:
        """Whether somebody is there to answer questions."""
        return False

    def do(self, action: Action) -> Outcome:
        # A command that has a --why of its own takes that option for itself.
        why = self.why or str(getattr(action, "why", None) or "")
        return self.league.do(action, **self.how, waive=self.waive, why=why)

    def show(self, query: Query) -> Page:
        return self.league.show(query, self.now)

    def run(self, command: Command) -> Page | Outcome:
        if isinstance(command, Query):
            return self.show(command)
        if isinstance(command, Action):
            return self.do(command)
        assert isinstance(command, Task)
        if self.coach is not None and not command.for_coaches:
            raise not_allowed(f'run "{command.command}"')
        return command.perform(self)

    def progress(self, work: str, done: int, total: int) -> None:
        """Told how far some long work has got."""


class Task(Command):
    """One with the name of an action stands in front of it at the command line."""

    standalone: ClassVar[bool] = False
    """No league's plugins are loaded for it."""
    for_coaches: ClassVar[bool] = False
    """It does nothing but through the session's league, which knows what a coach may do."""
    free_text: ClassVar[bool] = False
    """Its arguments may begin with a dash."""

    def perform(self, session: Session) -> Page | Outcome:
        raise NotImplementedError


def suggested(command: type[Command], **fields: Any) -> Suggestion:
    return Suggestion.of(Form(command.command, describe(command)), fields)


def wrong_usage(message: str) -> Refused:
    return refusal("usage", message)
