"""A sheet as one person has it in hand: who is on it, and what he may write."""

import re
from collections.abc import Iterator
from typing import Any

from attrs import define, frozen

from commish import Team, View, Waiting
from commish.display.forms import Field
from commish.engine.rules import composition_of
from commish.errors import refusal
from commish.model.journal import DISPUTE, FINISH
from commish_web.serve.controls import as_text, may_give
from commish_web.serve.sheets import MOST_MARKS, Mark, Place, Sheet, Sheets, figures
from commish_web.serve.visit import Visit
from commish_web.serve.wording import label

_STRUCTURE = ("teams", "match", "name", "players", "number")


@frozen
class Shirt:
    number: int
    name: str
    position: str
    out: str = ""
    id: str = ""


@frozen
class Tap:
    """What one button writes for a player."""

    key: str
    value: Any
    adds: bool
    words: str


@define
class OpenSheet:
    visit: Visit
    view: View
    sheet: Sheet
    sheets: Sheets

    @classmethod
    def of(cls, visit: Visit, view: View, id: str) -> "OpenSheet":
        visit.must_sign_in()
        sheets = Sheets(visit.host.store)
        if not (sheet := sheets.find(view, id)):
            raise refusal(
                "sheet_closed", "This sheet is closed: its match is over, or was called off."
            )
        if sheet.kind == "correction":
            visit.must_be_in_charge("correct the past")
        if not any(visit.runs(view.league.team(id)) for id in sheet.teams):
            raise refusal("not_allowed", "This sheet is for the coaches who are playing.")
        return cls(visit, view, sheet, sheets)

    @property
    def teams(self) -> list[Team]:
        return list(map(self.view.league.team, self.sheet.teams))

    @property
    def title(self) -> str:
        return " v ".join(team.name for team in self.teams)

    @property
    def lead(self) -> str:
        leads = {"match": "Match {}", "home": "Played already", "correction": "Correcting match {}"}
        return leads[self.sheet.kind].format(self.sheet.match)

    @property
    def marks(self) -> list[Mark]:
        return self.sheets.marks(self.sheet)

    @property
    def said(self) -> dict[Place, dict[str, Any]]:
        return figures(self.marks, self.view.rules.terms.score)

    @property
    def job(self) -> Waiting | None:
        """Its report, if that has been sent and is waiting."""
        sent = (job for job in self.visit.pending if job.action == FINISH)
        own = (job for job in sent if set(job.teams) == set(self.sheet.teams))
        return None if self.sheet.kind == "correction" else next(own, None)

    @property
    def locked(self) -> bool:
        """A disputed report can be mended and sent again."""
        return bool(self.job and not (self.job.question and self.job.question.label == DISPUTE))

    def write(self, marks: list[Mark]) -> None:
        self.check_unlocked()
        for mark in marks:
            mark.by = self.visit.name
        self.sheets.write(self.sheet, marks)

    def check_unlocked(self) -> None:
        if self.locked:
            fix = "To change it, take the report back or dispute it."
            raise refusal("report_sent", "The report has been sent.", fix)
        if self.sheets.version(self.sheet) > MOST_MARKS and not self.visit.in_charge:
            raise refusal("too_large", "This sheet is full.", "Tell the commissioner.")

    def shirts(self, team: Team) -> list[Shirt]:
        view, found = self.view, {}
        if self.sheet.match is None:
            for one in team.players:
                found[one.number] = Shirt(
                    one.number, one.name, one.position, view.absence(team, one) or ""
                )
        else:
            side = view.league.match(self.sheet.match).side(team)
            for id, why in side.absent.items():
                one = view.league.player(team, id)
                found[one.number] = Shirt(one.number, one.name, one.position, why)
            for id, line in side.lineup.items():
                position = view.league.player(team, id).position
                found[line.number] = Shirt(line.number, line.name, position, id=id)
        for id, number in self.said:
            if id == team.id and number:
                found.setdefault(number, Shirt(number, "Not on the roster", ""))
        return [found[number] for number in sorted(found)]

    def fields(self, place: str) -> list[Field]:
        form = composition_of(self.view.rules).keys.form(place)
        each = (
            one
            for one in (*form.fields, *form.added)
            if one.name not in _STRUCTURE or one in form.added
        )
        return [
            one
            for one in each
            if one.kind != "path" and may_give(self.view, one, self.visit.in_charge)
        ]

    def usual(self, place: str) -> set[str]:
        """The keys that a printed form has a blank for."""
        return {one.name for one in composition_of(self.view.rules).keys.blanks(place)}

    def taps(self) -> Iterator[tuple[str, list[Tap]]]:
        """Rows of buttons: the tallies; each usual key that has choices; and the rarer tallies."""
        usual, fields = self.usual("report.player"), self.fields("report.player")
        tallies = [tap for one in fields if (tap := _tally(one))]
        yield "", [tap for tap in tallies if tap.key in usual]
        for one in (one for one in fields if one.name in usual and not one.many):
            values = one.legal(self.view) if one.kind in ("text", "choice") else None
            yield (
                f"His own {label(one.name).lower()}",
                [Tap(one.name, v, False, _capital(as_text(v))) for v in values or ()],
            )
        yield "Less often", [tap for tap in tallies if tap.key not in usual]


def _tally(field: Field) -> Tap | None:
    if field.kind == "flag" and field.default is False:
        return Tap(field.name, True, False, label(field.name))
    if field.kind == "number" and field.default == 0 and not field.many:
        return Tap(field.name, 1, True, label(singular(field.name)))
    return None


def singular(key: str) -> str:
    return re.sub(r"(?<=[sc]h)es$|(?<!s)s$", "", re.sub("ies$", "y", key))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_words(key: str, value: Any, one_more: bool = False) -> str:
    if value is None:
        return f"{label(key)}: cleared"
    if one_more and value < 0:
        return f"{label(singular(key))} taken off"
    if value is True or one_more:
        return label(singular(key) if one_more else key)
    if isinstance(value, dict):
        value = [f"{name} {inner}" for name, inner in value.items()]
    return f"{label(key)}: {', '.join(map(as_text, value if isinstance(value, list) else [value]))}"
