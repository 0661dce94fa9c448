"""A form for every command, made from its fields: a stranger's plugin needs no web code."""

import os
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Any

from attrs import define, evolve
from flask import Blueprint, abort, redirect, request
from werkzeug.wrappers import Response

from commish import League, Objection, Outcome, Page, Query, Refused, View
from commish.display.forms import Field, Form, describe
from commish.engine.permissions import not_allowed
from commish.errors import CORE, refusal
from commish.formats.strict import structure
from commish.hooks import setup
from commish.loading.commands import Command
from commish.tasks.corrections import Correcting, Undo
from commish.tasks.session import Session
from commish_web.serve import offered, uploads
from commish_web.serve.acting import act, receipt_for
from commish_web.serve.api import only_looks
from commish_web.serve.controls import Control, Typed, controls_for, given, may_give, team_called
from commish_web.serve.page import blocks_html, commands_of, refusal_shown, screen
from commish_web.serve.reading import read
from commish_web.serve.visit import Visit, current
from commish_web.serve.wording import label

routes = Blueprint("commands", __name__)
OWN_SCREENS = {"team new": "/draft", "match finish": "/play"}
_ASKED_INSTEAD = {one.name for one in describe(Correcting)} - {"accept_changed_rules"}
_LONGEST_TITLE = 48
_ONLY_FOR_FILES = ("toml", "format")


@routes.get("/do")
def menu() -> Response:
    visit = current()
    visit.must_sign_in()
    each = {
        name: cls
        for name, cls in commands_of(visit).items()
        if visit.in_charge or name != "team add"
    }
    words = [name.split()[0] for name in each]

    def group(name: str) -> str:
        word = name.split()[0]
        return label(word) if " " in name and words.count(word) > 1 else "The league"

    order = list(
        dict.fromkeys(map(group, sorted(each, key=lambda name: not name.startswith("team "))))
    )
    names = sorted(each, key=lambda name: (order.index(group(name)), only_looks(each[name])))
    groups = [
        (title, [(name, offered.summary(each[name])) for name in its])
        for title, its in groupby(names, group)
    ]
    return screen(visit, "commands", "Actions", groups=groups, section="/do")


@routes.route("/do/<path:words>", methods=["GET", "POST"])
def command(words: str) -> Response:
    visit, name = current(), words.replace("/", " ")
    if not (cls := commands_of(visit).get(name)):
        if name not in offered.for_people(visit.league.rules, in_charge=True):
            abort(404)
        visit.must_sign_in()
        raise not_allowed(f'use "{label(name)}"')
    if name in OWN_SCREENS:
        return redirect(OWN_SCREENS[name])
    typed = Typed(request.form if request.method == "POST" else request.args)
    with visit.league.view() as view:
        screen = _Screen(visit, cls, _usable(visit, view, name, cls), typed)
        if request.method != "POST":
            screen.assume_his_team(view)
        if first := list(screen.teams_to_choose(view)):
            return screen.show(screen.controls(view, first), choosing=True)
        controls = screen.controls(view, screen.fields)
    try:
        if only_looks(cls):
            return screen.look(controls)
        return screen.send(controls) if request.method == "POST" else screen.show(controls)
    except Refused as refused:
        return screen.show(controls, **refusal_shown(visit, refused, controls))


def _usable(visit: Visit, view: View, name: str, cls: type[Command]) -> Form:
    def usable(field: Field) -> bool:
        if offered.names_a_file(field):
            return offered.takes_uploads(cls)
        if field.name in (_ASKED_INSTEAD if issubclass(cls, Correcting) else ()):
            return False
        if only_looks(cls) and field.name in _ONLY_FOR_FILES and field.kind in ("flag", "choice"):
            return visit.in_charge
        report = cls is offered.AmendWith and field.name == "report"
        return not report and may_give(view, field, visit.in_charge)

    form = offered.form_of(view.rules, name, cls)
    return Form(name, tuple(filter(usable, form.fields)), tuple(filter(usable, form.added)))


@define
class _Screen:
    visit: Visit
    cls: type[Command]
    form: Form
    typed: Typed
    kept: dict[str, list[str]] | None = None
    """The names of the files that have been sent, by field."""

    @property
    def fields(self) -> list[Field]:
        return [*self.form.fields, *self.form.added]

    def _his_field(self) -> str:
        """The one that has to name a team of his."""
        return getattr(self.cls, "for_coach_of", "") if self.visit.bound else ""

    def assume_his_team(self, view: View) -> None:
        name, teams = self._his_field(), self.visit.teams(view)
        if name and len(teams) == 1 and not given(self.typed, name):
            self.typed[name] = teams[0].name

    def teams_to_choose(self, view: View) -> Iterator[Field]:
        """Those without which another field's choices are not known."""
        teams: dict[str, Field] = {}
        needed: dict[str, Field] = {}
        for field in self.fields:
            by_team = field.kind == "player" or (field.one_of and not field.legal(view))
            if teams and by_team and (field.required or field.kind == "player" or field.many):
                whose = teams.get(field.one_of.team) if field.one_of else None
                whose = whose or list(teams.values())[-1]
                needed[whose.name] = whose
            if field.kind == "team" and field.required and not field.many:
                teams[field.name] = field
        if not all(team_called(view, self.typed.get(name, "")) for name in needed):
            yield from needed.values()

    def controls(self, view: View, fields: list[Field]) -> list[Control]:
        controls = controls_for(view, fields, self.typed)
        his = [(team.name, team.name) for team in self.visit.teams(view)]
        for control in controls:
            if control.name == self._his_field() and not (
                control.field.many or self._widened(view)
            ):
                control.options = his
        return controls

    def _widened(self, view: View) -> bool:
        """A league's own rule may let him act for others."""
        coach, teams = self.visit.coach, self.visit.teams(view)
        return bool(coach and view.call(setup.may_run, coach, self.form.name, teams))

    def _built(self, files: dict[str, Any]) -> Command:
        values = read(self.fields, self.typed) | files
        return structure(offered.as_request(self.form, values), self.cls, "")

    def look(self, controls: list[Control]) -> Response:
        if any(one.required and not given(self.typed, one.name) for one in self.fields):
            return self.show(controls)
        page = self.visit.session().run(self._built({}))
        assert isinstance(page, Page)
        with self.visit.league.view() as view:
            shown = blocks_html(self.visit, view, page.blocks)
            further = offered.links(view, page.next, commands_of(self.visit))
        return self.show(controls, shown=shown, further=further)

    def send(self, controls: list[Control]) -> Response:
        visit, title = self.visit, label(self.form.name)
        self.kept = uploads.keep(visit, self.fields)
        with uploads.opened(visit, self.fields, self.kept) as (folder, files):
            try:
                built, session = self._built(files), session_for(visit, self.typed)
                if "_preview" not in self.typed:
                    return act(visit, title, lambda: _run(session, built), uploads=folder)
                session.dry_run = True
                with visit.writing():
                    outcome = _run(session, built)
            except Refused as refused:
                raise Refused(
                    _without(f"{folder}{os.sep}", one) for one in refused.reasons
                ) from None
        with visit.league.view() as view:
            return self.show(controls, preview=receipt_for(visit, view, title, outcome, folder))

    def show(self, controls: list[Control], **more: Any) -> Response:
        visit, looks = self.visit, only_looks(self.cls)
        corrects = issubclass(self.cls, Correcting | Undo)
        careful = corrects or offered.takes_uploads(self.cls)
        titles, about = (label(self.form.name), ""), offered.summary(self.cls)
        # A short first sentence makes a better title than a command's name does.
        first, _, rest = about.partition(". ")
        if 0 < len(first) <= _LONGEST_TITLE:
            titles, about = (first.rstrip("."), titles[0]), rest
        shown = {
            "controls": controls,
            "about": about,
            "looks": looks,
            "typed": self.typed,
            "kept": self.kept or {},
            "careful": careful and self.form.name != "schedule",
            "last_entry": last_entry(visit.league) if corrects else "",
            "choosing": False,
            "preview": None,
            "shown": "" if looks else self._background(),
            "further": [],
            "section": "/do",
        }
        return screen(visit, "form", *titles, **shown | more)

    def _background(self) -> str:
        """A plugin's `market sign` makes little sense without its `market list`."""
        visit, word = self.visit, self.form.name.split()[0]
        commands = visit.league.rules.commands
        plugins = {plugin for name, (plugin, _) in commands.items() if name.split()[0] == word}
        for name, cls in commands_of(visit).items() if CORE not in plugins else ():
            plain = not any(one.required for one in describe(cls))
            if name.split()[0] == word and issubclass(cls, Query) and plain:
                with visit.league.view() as view:
                    return blocks_html(visit, view, visit.league.show(cls()).blocks)
        return ""


def last_entry(league: League) -> str:
    return str(sum(entry.id for entry in league.log(1)))


def session_for(visit: Visit, typed: Typed) -> Session:
    """With the commissioner's own options. The league refuses them to a coach."""
    session = visit.session(in_person=True)
    session.waive, session.why = typed.getlist("_waive"), typed.get("_why", "")
    session.auto = "_auto" in typed
    if dice := typed.get("_dice"):
        session.dice = "table" if dice == "table" else "engine"
    if session.waive and not session.why.strip():
        raise refusal("usage", "To overrule a rule, give a reason. It goes in the log.")
    try:
        session.now = datetime.fromisoformat(typed["_now"]) if typed.get("_now") else None
    except ValueError:
        raise refusal(
            "bad_value", "That is not a time.", "Write it like 2001-10-31 19:30."
        ) from None
    return session


def check_unmoved(session: Session, seen: str | None) -> None:
    """What he saw that a correction would change is so only until somebody else acts."""
    if seen and not session.dry_run and seen != last_entry(session.league):
        fix = "See again what would change."
        raise refusal("league_moved", "Something has been entered since you looked.", fix)


def _run(session: Session, command: Command) -> Outcome:
    check_unmoved(session, request.form.get("_last"))
    result = session.run(command)
    return result if isinstance(result, Outcome) else Outcome(shown=result.blocks)


def _without(folder: str, objection: Objection) -> Objection:
    cause, place = objection.cause.replace(folder, ""), objection.place.replace(folder, "")
    return evolve(objection, message=cause, place=place)
