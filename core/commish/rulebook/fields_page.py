"""What each command takes, and what each place in a file may say."""

from typing import Annotated, Any

from attrs import Factory, define

from commish.display.forms import Field
from commish.display.pages import Grid, Page
from commish.engine.actions import Query
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.formats.fields import Argument, TeamRef
from commish.formats.words import find_in
from commish.loading.keys import PLACES
from commish.model.teams import Team


def _described(field: Field, view: View, team: Team | None) -> dict[str, Any]:
    return {
        "name": field.key or field.name,
        "kind": field.kind,
        "about": field.about,
        "required": field.required,
        "default": field.default,
        "many": field.many,
        "low": field.low,
        "high": field.high,
        "legal": field.legal(view, team),
        "option": field.flag,
        "parts": [_described(part, view, team) for part in field.parts],
    }


def _values(field: dict[str, Any]) -> str:
    if field["legal"]:
        return ", ".join(map(str, field["legal"]))
    return "" if field["low"] is None else f"{field['low']:,} to {field['high']:,}"


@define
class ShowFields(Query):
    """Show the fields of a command, or the keys of a place in a report or a team file."""

    command = "rules fields"
    example = "report.player"
    shown_to = "commissioner"

    name: Annotated[list[str], Argument("NAME")] = Factory(list)
    """A command, or one of: report, report.team, report.player, team, team.player."""
    team: TeamRef | None = None
    """List the values that are legal for this team."""

    def show(self, view: View) -> Page:
        composition = composition_of(view.rules)
        forms = {place: composition.keys.form(place) for place in PLACES}
        forms |= {name: composition.form(cls) for name, (_, cls) in composition.commands.items()}
        if not self.name:
            keys = {name: [f.key for f in (*one.fields, *one.added)] for name, one in forms.items()}
            rows = [[name, ", ".join(each)] for name, each in keys.items()]
            return Page(
                keys, [Grid(["Name", "Fields"], rows)], [view.suggestion(self.command, name=...)]
            )
        form = find_in(" ".join(self.name), forms, "command or place")
        team = view.league.team(self.team) if self.team else None
        data = [_described(field, view, team) for field in (*form.fields, *form.added)]
        shown = [[one["name"], one["kind"], _values(one), one["about"]] for one in data]
        return Page(data, [Grid(["Field", "Kind", "Values", "Meaning"], shown, form.name)])
