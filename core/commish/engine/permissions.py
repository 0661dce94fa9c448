"""What a coach may ask for. It is checked when he asks, and never in a replay."""

from collections.abc import Iterator
from contextlib import suppress

import attrs

from commish.display.forms import describe
from commish.engine.actions import Action, Query
from commish.engine.consent import is_consent
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.errors import Refused, refusal
from commish.formats.fields import Reserved, Rolled, default_of, fields_of, marks
from commish.formats.sections import Section
from commish.formats.words import fold
from commish.hooks import setup
from commish.loading.commands import Command, takes_extra
from commish.loading.keys import PLACES
from commish.model.coaches import Coach
from commish.model.journal import Question, Waiting
from commish.model.teams import Team

NOT_ALLOWED = "not_allowed"
_PLACE_OF = {cls: place for place, cls in PLACES.items()}


def not_allowed(what: str) -> Refused:
    return refusal(NOT_ALLOWED, f"Only the commissioner may {what}.")


def teams_of(view: View, coach: Coach) -> list[Team]:
    return [team for team in view.league.teams() if coach.runs(team)]


def _by_default(cls: type[Command]) -> bool:
    if issubclass(cls, Query):
        return cls.shown_to != "commissioner"
    says = issubclass(cls, Action) and (cls.for_coach_of or cls.open_to is not Action.open_to)
    return bool(says) and not cls.hidden


def on_menu(view: View, coach: Coach, cls: type[Command]) -> bool:
    """Whether there is any way in which he could run it."""
    name = composition_of(view.rules).name_of(cls)
    said = view.call(setup.may_run, coach, name, teams_of(view, coach))
    return _by_default(cls) if said is None else said


def may_follow(view: View, coach: Coach, suggestion: str) -> bool:
    _, cls = view.rules.commands.get(getattr(suggestion, "command", ""), ("", None))
    return cls is None or on_menu(view, coach, cls)


def check(view: View, coach: Coach, command: Action | Query) -> None:
    cls = type(command)
    name = composition_of(view.rules).name_of(cls)
    said = view.call(setup.may_run, coach, name, list(_named_teams(view, command)))
    if said is False or not (said or _by_default(cls)):
        raise refusal(NOT_ALLOWED, f'{coach.name} may not run "{name}". The commissioner can.')
    if isinstance(command, Action) and not (said or command.open_to(view, coach)):
        message = f'{coach.name} may run "{name}" only for a team of his own.'
        raise refusal(NOT_ALLOWED, message)
    given: list[Command] = [command]
    if takes_extra(cls):
        options = Section(extra=dict(getattr(command, "extra", {})), where=name)
        given += _keys_given(view, cls.command, options)
    for field, mark in _marked(view, given):
        if isinstance(mark, Reserved):
            raise not_allowed(f"give {field}")
        if isinstance(mark, Rolled) and view.rules.settings.dice != "table":
            message = f"Commish rolls this league's dice, so a coach cannot state {field}."
            raise refusal(NOT_ALLOWED, message, "Leave it out.")


def _named_teams(view: View, command: Action | Query) -> Iterator[Team]:
    for field in (one for one in describe(type(command)) if one.kind == "team"):
        given = getattr(command, field.name)
        for name in filter(None, given if field.many and given else [given]):
            with suppress(Refused):
                yield view.league.team(name)


def _keys_given(view: View, place: str, section: Section) -> Iterator[Command]:
    for keys in view.rules.keys(place):
        # One that does not parse is refused when the command runs.
        with suppress(Refused):
            yield section.keys(keys.fields)


def _marked(view: View, value: object) -> Iterator[tuple[str, object]]:
    """The marks on every field that is not at its default, at any depth."""
    if isinstance(value, list | tuple):
        for one in value:
            yield from _marked(view, one)
    elif attrs.has(type(value)):
        for field in fields_of(type(value)):
            if (inner := getattr(value, field.name)) != default_of(field):
                yield from ((field.name, mark) for mark in marks(field.type))
                yield from _marked(view, inner)
        if isinstance(value, Section) and type(value) in _PLACE_OF:
            yield from _marked(view, list(_keys_given(view, _PLACE_OF[type(value)], value)))


def is_for(view: View, coach: Coach, question: Question) -> bool:
    if question.team_id in view.league.names:
        return coach.runs(view.league.team(question.team_id or ""))
    return question.coach is not None and fold(question.coach) == fold(coach.name)


def concerns(view: View, coach: Coach, job: Waiting) -> bool:
    teams = (view.league.team(id) for id in job.teams if id in view.league.names)
    asked = job.question is not None and is_for(view, coach, job.question)
    return asked or gave(view, coach, job) or any(map(coach.runs, teams))


def gave(view: View, coach: Coach, job: Waiting) -> bool:
    with suppress(Refused):
        return job.actor is not None and view.league.coach(job.actor.id).id == coach.id
    return False


def check_answer(view: View, coach: Coach, job: Waiting, back: bool) -> None:
    if back and fold(job.answered_by) != fold(coach.name):
        message = (
            "A coach can take back only his own last answer, and none that a die has followed."
        )
        raise refusal(NOT_ALLOWED, message)
    if job.question is None:
        if not concerns(view, coach, job):
            raise refusal(NOT_ALLOWED, f"That is not waiting for {coach.name}.")
    elif not (back or is_for(view, coach, job.question)):
        whose = job.question.coach or "the commissioner"
        raise refusal(NOT_ALLOWED, f"That question is for {whose}.")


def check_cancel(view: View, coach: Coach, job: Waiting) -> None:
    offered = False
    if job.question and not job.holds:
        half_made = not is_consent(job.question) and concerns(view, coach, job)
        offered = half_made or is_for(view, coach, job.question)
    if job.command is not None or not (offered or gave(view, coach, job)):
        raise not_allowed("cancel that")
    if job.rolled:
        raise not_allowed("cancel something whose dice have been seen")
