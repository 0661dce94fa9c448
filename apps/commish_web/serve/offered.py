"""The commands that can be run over the web. None of them is given the name of a file."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import urlencode

from attrs import Factory, define

from commish import Action, Outcome, Query, Report, View
from commish.cli.offered import offered
from commish.display.forms import Field, Form, describe
from commish.display.suggestions import Suggestion
from commish.engine.rules import Rules, composition_of
from commish.loading.commands import Command, takes_extra
from commish.tasks.corrections import Amend, Correcting, Undo, Void
from commish.tasks.journal import ShowLog, Verify
from commish.tasks.pending import Answer, CancelPending, ListPending
from commish.tasks.session import Session, Task

Commands = dict[str, type[Command]]
UPLOADS = ("team add", "results import", "schedule")
"""On a form, their tasks are given a file that has been uploaded."""


@define
class AmendWith(Correcting):
    """Correct a match's report, or an entry's answers, and work out again all that came after."""

    command = Amend.command

    entry: int | None = None
    """Its number in the log."""
    report: Report | None = None
    match: int | None = None
    """Or the match's own number."""
    answers: dict[str, str] = Factory(dict)
    """The answers or rolls to change. The entry's page in the log gives their keys."""

    def perform(self, session: Session) -> Outcome:
        match = self.match or (self.report.match if self.report and not self.entry else None)
        how = self.how(session) | session.waivers
        return session.league.amend(
            self.entry, self.report, match=match, answers=self.answers, **how
        )


_TASKS = (ListPending, CancelPending, Answer, ShowLog, Verify, Undo, Void, AmendWith)


def for_scripts(rules: Rules) -> Commands:
    found: Commands = {task.command: task for task in _TASKS}
    for name, (_, cls) in rules.commands.items():
        if issubclass(cls, Action | Query) and not cls.hidden:
            found[name] = cls
    return {name: cls for name, cls in found.items() if not any(map(_needs_path, describe(cls)))}


def for_people(rules: Rules, in_charge: bool) -> Commands:
    """What is waiting, and a match's report, have screens of their own."""
    found, at_the_terminal = for_scripts(rules), offered(rules)
    if in_charge:
        found |= {name: at_the_terminal[name] for name in UPLOADS}
    own = (ListPending, CancelPending, Answer)
    return {name: cls for name, cls in found.items() if cls not in own}


def takes_uploads(cls: type[Command]) -> bool:
    return issubclass(cls, Task) and cls.command in UPLOADS


def _needs_path(field: Field) -> bool:
    return field.required and names_a_file(field)


def names_a_file(field: Field) -> bool:
    return field.kind == "path" or any(map(names_a_file, field.parts))


def form_of(rules: Rules, name: str, cls: type[Command]) -> Form:
    added = composition_of(rules).form(cls).added if takes_extra(cls) else ()
    return Form(name, describe(cls), added)


def as_request(form: Form, values: Mapping[str, Any]) -> dict[str, Any]:
    """With the options that plugins add in their place."""
    added = {one.name for one in form.added} - {one.name for one in form.fields}
    request = {name: value for name, value in values.items() if name not in added}
    if extra := {name: value for name, value in values.items() if name in added}:
        given = request.get("extra")
        request["extra"] = extra | (given if isinstance(given, dict) else {})
    return request


def summary(cls: type[Command]) -> str:
    return " ".join(inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())


def address(name: str, /, **fields: Any) -> str:
    """Of a command's form, with some of it filled in."""
    query = urlencode(list(_pairs(fields)))
    return f"/do/{name.replace(' ', '/')}" + (f"?{query}" if query else "")


def _pairs(fields: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for name, value in fields.items():
        for one in value if isinstance(value, list | tuple) else [value]:
            if one is True:
                yield name, "yes"
            elif one not in (None, ..., False, "") and not isinstance(one, dict):
                yield name, str(one)


def links(view: View, suggestions: Iterable[str], may: Commands) -> list[tuple[str, str]]:
    """Words and an address for each suggestion that is among these commands."""
    found = {}
    for one in suggestions:
        if isinstance(one, Suggestion) and one.command in may:
            team = one.fields.get("team")
            words = one.command.capitalize() + (f": {team}" if isinstance(team, str) else "")
            found[words] = address(one.command, **one.fields)
    return list(found.items())
