"""The questions that a correction puts to the commissioner, among them what is wrong with a report."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from copy import deepcopy
from datetime import date
from functools import partial
from itertools import count
from typing import Any, TypeVar

from attrs import define

from commish.display.forms import Field
from commish.engine.chance import Chance
from commish.engine.choices import label_of, offer, read_choice
from commish.errors import Refused
from commish.formats.fields import Count
from commish.formats.reports import Report, TeamReport
from commish.formats.sections import Section
from commish.formats.strict import structure
from commish.formats.toml import parse_toml, toml_value
from commish.loading.keys import KeySet
from commish.model.journal import Question
from commish.model.matches import Match

T = TypeVar("T")
MENU = "correct/"
"""How the key of the question "What is to be corrected?" begins."""
_DONE, _DATE, _NONE = "nothing more", "the date", "none"


def choose(chance: Chance, key: str, prompt: str, options: Sequence[str]) -> str:
    """The first is the default."""
    question = Question(key=key, kind="choice", label=key.partition("/")[0], prompt=prompt)
    question.default = options[0]
    offer(question, options)
    return (chance.given(question, partial(read_choice, options=options)) or options)[0]


@define
class Revision:
    """Correcting a report by prompts, one figure at a time."""

    chance: Chance
    keys: KeySet
    match: Match
    report: Report

    def ask(self) -> None:
        teams = {self.match.find_team(part.id).name: part for part in self.report.teams}
        self.report.where = ""  # no file is in hand, whichever it came from
        for name, part in teams.items():
            part.where = name
            for line in part.players:
                line.where = f"{name}, #{line.number}"
        for turn in count(1):
            score = ", ".join(f"{name} {part.score}" for name, part in teams.items())
            prompt = f"Match {self.match.id}: {score}. What is to be corrected?"
            what = choose(self.chance, f"{MENU}{turn}", prompt, [_DONE, *teams, _DATE])
            if what in teams:
                self._team(turn, what, teams[what])
            elif what == _DATE:
                played, read = str(self.report.played), partial(_typed, date, "the date")
                self.report.played = self._value(turn, "When was it played?", played, read)
            else:
                return

    def _team(self, turn: int, name: str, part: TeamReport) -> None:
        own, each = self.keys.form("report.team"), self.keys.added("report.player")
        fields = {one.key: one for one in own.fields if one.key in ("score", "conceded")}
        fields |= {one.key: one for one in (*each, *own.added)}
        field = fields[
            choose(self.chance, f"figure/{turn}", f"Which figure of {name}?", list(fields))
        ]
        prompt = f"{field.key.replace('_', ' ').capitalize()} for {name}?"
        if field in each:
            self._players(turn, prompt, part, field)
        elif field in own.fields:
            held = getattr(part, field.name)
            read = partial(_typed, Count if field.kind == "number" else bool, field.key)
            setattr(part, field.name, self._value(turn, prompt, label_of(held), read))
        else:
            held = toml_value(part.extra[field.key]) if field.key in part.extra else _NONE
            change = partial(self._with, "report.team", part, field.key)
            part.extra = self._value(turn, f"{prompt} {field.about}", held, change)

    def _players(self, turn: int, prompt: str, part: TeamReport, field: Field) -> None:
        said = {
            line.number: line.extra[field.key] for line in part.players if line.extra.get(field.key)
        }
        side = self.match.side(self.match.find_team(part.id))
        worn = {one.number for one in side.lineup.values()} | {one.number for one in part.players}
        tally = field.kind == "number" and field.default == 0

        def read(typed: str) -> list[tuple[int, dict[str, Any]]]:
            typed = "" if typed.strip().lower() == _NONE else typed
            pairs = [one.partition("=")[::2] for one in typed.split(";") if one.strip()]
            if tally:
                pairs = [
                    (n, str(times)) for n, times in Counter(re.findall(r"[^\s,]+", typed)).items()
                ]
            values = {number.strip(" #"): value for number, value in pairs}
            if strangers := values.keys() - set(map(str, worn)):
                raise ValueError(f'Nobody wore "{min(strangers)}". {prompt}')
            lines = map(deepcopy(part).line, {*said, *map(int, values)})
            change = partial(self._with, "report.player")
            return [
                (n.number, change(n, field.key, values.get(str(n.number), _NONE))) for n in lines
            ]

        if tally:
            prompt += " A shirt number for each, like 1 1 7."
            held = " ".join(str(number) for number, times in said.items() for _ in range(times))
        else:
            prompt += f" Write NUMBER=VALUE, with ; between players. {field.about}"
            held = "; ".join(f"{number}={toml_value(value)}" for number, value in said.items())
        for number, extra in self._value(turn, prompt, held or _NONE, read):
            part.line(number).extra = extra
        part.players = [one for one in part.players if one.extra or one.number not in said]

    def _with(self, place: str, section: Section, key: str, typed: str) -> dict[str, Any]:
        """A section's keys with one of them changed, if the rules can read that."""
        extra = {name: value for name, value in section.extra.items() if name != key}
        if typed.strip().lower() != _NONE:
            extra[key] = _value_of(typed)
        if faults := self.keys.sift(place, Section(extra=dict(extra))):
            raise Refused(faults)
        return extra

    def _value(self, turn: int, prompt: str, held: str, read: Callable[[str], T]) -> T:
        def checked(typed: str) -> tuple[T, str]:
            try:
                return read(typed), typed
            except Refused as refused:
                raise ValueError(str(refused)) from None

        question = Question(key=f"value/{turn}", kind="text", label="value", prompt=prompt)
        question.default = held
        return (self.chance.given(question, checked) or checked(held))[0]


def _value_of(typed: str) -> Any:
    """As a report would have it, though words need no quotes."""
    try:
        return parse_toml(f"value = {typed}", "")["value"]
    except Refused:
        return {"yes": True, "no": False}.get(typed.strip().lower(), typed.strip())


def _typed(kind: Any, what: str, typed: str) -> Any:
    return structure(_value_of(typed), kind, what)
