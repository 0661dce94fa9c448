"""The rest of a report, in forms made from its keys, and sending it."""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import define
from flask import Blueprint, abort, redirect, request
from werkzeug.wrappers import Response

from commish import FinishMatch, Outcome, Refused, Report, Team
from commish.display.forms import Field
from commish.errors import refusal
from commish.formats.fields import HIGHEST_NUMBER
from commish_web.serve.acting import act, form_key, receipt_for
from commish_web.serve.controls import Control, Typed, as_typed, controls_for
from commish_web.serve.offered import AmendWith
from commish_web.serve.page import refusal_shown, screen
from commish_web.serve.reading import read
from commish_web.serve.receipts import Receipts
from commish_web.serve.screens.commands import check_unmoved, last_entry, session_for
from commish_web.serve.sheets import MATCH, Mark, Place, report_of
from commish_web.serve.table_side import OpenSheet, in_words
from commish_web.serve.visit import Visit, current
from commish_web.serve.wording import label

routes = Blueprint("match_report", __name__)


@define
class _Part:
    """The keys of one place in the report."""

    held: OpenSheet
    place: Place
    fields: list[Field]
    team: Team | None = None

    @property
    def prefix(self) -> str:
        return f"{self.place[0]}." if self.place[0] else ""

    def as_it_stands(self) -> Typed:
        said = self.held.said.get(self.place, {})
        return as_typed(self.fields, {"score": 0} | said, self.prefix)

    def controls(self, typed: Typed | None) -> list[Control]:
        typed = self.as_it_stands() if typed is None else typed
        found = controls_for(self.held.view, self.fields, typed, self.team, self.prefix)
        playing = [team.name for team in self.held.teams]
        for control in found:
            if control.field.name == "score":
                control.caption = label(self.held.view.rules.terms.score)
            if control.field.kind == "team":
                control.options = [one for one in control.options if one[0] in playing]
        return found

    def changes(self, typed: Typed) -> Iterator[Mark]:
        """Only what he has changed, so that a value which no control can spell stays as it is."""
        before, values = (
            {one.name: one for one in self.controls(None)},
            read(self.fields, typed, self.prefix),
        )
        for control in self.controls(typed):
            if _spelling(control) != _spelling(before[control.name]):
                yield Mark(*self.place, control.field.name, values.get(control.field.name))


def _spelling(control: Control) -> list[Any]:
    parts = [(one.name, said) for one in control.parts if (said := _spelling(one))]
    return [*(one.replace("\r", "") for one in control.values if one), *parts]


@routes.route("/sheet/<id>/<team>", methods=["GET", "POST"])
def player(id: str, team: str) -> Response:
    visit, shown = current(), {}
    number = request.args.get("number", 0, int)
    with visit.league.view() as view:
        held = OpenSheet.of(visit, view, id)
        if team not in held.sheet.teams or not 0 < number <= HIGHEST_NUMBER:
            abort(404)
        club = view.league.team(team)
        part = _Part(held, (team, number), held.fields("report.player"), club)
        typed = Typed(request.form) if request.method == "POST" else None
        controls = part.controls(typed)
        try:
            if typed is not None:
                with visit.writing():
                    held.write(list(part.changes(typed)))
                return redirect(f"/sheet/{id}", 303)
        except Refused as refused:
            shown = refusal_shown(visit, refused, controls)
        name = next((one.name for one in held.shirts(club) if one.number == number), "")
    return screen(
        visit, "player", f"#{number} {name}", club.name, controls=controls, id=id, **shown
    )


@routes.route("/sheet/<id>/report", methods=["GET", "POST"])
def report(id: str) -> Response:
    visit, shown = current(), dict[str, Any](preview=None)
    typed = Typed(request.form) if request.method == "POST" else None
    with (
        visit.host.writing
    ):  # a second tap waits, and then finds that the first has closed the sheet
        key = form_key(who := visit.must_sign_in())
        if typed is not None and Receipts(visit.host.store).open(key, who):
            return redirect(f"/done/{key}", 303)
        with visit.league.view() as view:
            held = OpenSheet.of(visit, view, id)
            if held.locked:
                return redirect(f"/sheet/{id}", 303)
            parts = [_Part(held, (t.id, 0), held.fields("report.team"), t) for t in held.teams]
            parts.append(_Part(held, MATCH, _of_the_match(held)))
            if typed is not None and typed.get("_version") != str(held.sheets.version(held.sheet)):
                message = "The sheet has changed since you saw it, so nothing was sent. Look again."
                shown, typed = shown | refusal_shown(visit, refusal("sheet_changed", message)), None
            controls = [part.controls(typed) for part in parts]
            try:
                if typed is not None:
                    held.write([mark for part in parts for mark in part.changes(typed)])
                    if "_back" in typed:
                        return redirect(f"/sheet/{id}", 303)
                    work = _work(visit, held, report_of(view, held.sheet, held.marks), typed)
                    if "_preview" not in typed:
                        return act(visit, _title(held), work)
                    shown["preview"] = receipt_for(visit, view, "", work())
            except Refused as refused:
                each = [
                    one for part in controls for one in part if one.filled or one.field.required
                ]
                shown |= refusal_shown(visit, refused, [*each, *controls[-1]])
            return _review(held, parts, controls, shown | {"typed": typed or Typed()})


def _title(held: OpenSheet) -> str:
    return "Corrected" if held.sheet.kind == "correction" else "Match finish"


def _of_the_match(held: OpenSheet) -> list[Field]:
    """A match that was started here knows what kind it is."""
    match = held.view.league.match(held.sheet.match) if held.sheet.match else None
    settled = ["friendly", "competition"] if held.sheet.kind == "match" else []
    settled += ["winner"] if match and not match.needs_winner else []
    return [one for one in held.fields("report") if one.name not in settled]


def _work(visit: Visit, held: OpenSheet, report: Report, typed: Typed) -> Callable[[], Outcome]:
    session, sheet = session_for(visit, typed), held.sheet
    session.dry_run = "_preview" in typed

    def finish() -> Outcome:
        return session.league.do(FinishMatch(report), **session.how, **session.waivers, ask=True)

    def correct() -> Outcome:
        check_unmoved(session, typed.get("_last"))
        return AmendWith(report=report, match=sheet.match).perform(session)

    return correct if sheet.kind == "correction" else finish


def _review(
    held: OpenSheet, parts: list[_Part], controls: list[list[Control]], shown: dict[str, Any]
) -> Response:
    said, visit = held.said, held.visit
    lines = {
        team.id: [
            (one, ", ".join(in_words(*pair) for pair in own.items() if pair[1] not in (0, "")))
            for one in held.shirts(team)
            if any((own := said.get((team.id, one.number), {})).values())
        ]
        for team in held.teams
    }
    usual = {"score", *held.usual("report.team"), *held.usual("report")}
    if held.sheet.kind == "match":
        usual.add("winner")
    else:  # nothing has said yet what kind of match it was
        kinds = (one.field for one in controls[-1] if one.open and len(one.options) > 1)
        usual |= {"played", *(one.name for one in kinds if not (one.rolled or one.many))}
    shown |= {
        "held": held,
        "parts": [(part.team, each) for part, each in zip(parts, controls, strict=True)],
        "lines": lines,
        "usual": usual,
        "version": held.sheets.version(held.sheet),
        "last_entry": last_entry(visit.league),
        "section": "/play",
    }
    return screen(visit, "report", "The report", held.lead, **shown)
