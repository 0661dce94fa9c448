"""What somebody has filled in, as lines for somebody else to read."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from commish.display.forms import Field, Form
from commish.engine.view import View
from commish.errors import Refused
from commish.formats.words import heading
from commish.model.teams import Team


def in_words(view: View, form: Form, given: Mapping[str, Any]) -> Iterator[str]:
    """A line for each field that is not at its default."""
    team: Team | None = None
    for field in (*form.fields, *form.added):
        value = given.get(field.name)
        if value is None or value == field.default or value in ("", [], {}):
            continue
        each = value if isinstance(value, list | tuple) else [value]
        words = ", ".join(_word(view, field, one, team) for one in each)
        if field.kind == "team":
            with suppress(Refused):
                team = view.league.team(each[-1])
        rolled = " (rolled at the table)" if field.rolled else ""
        yield heading(field.name) + ("" if value is True else f": {words}") + rolled


def _word(view: View, field: Field, value: Any, team: Team | None) -> str:
    with suppress(Refused):
        if field.kind == "team":
            return view.league.team(value).name
        if field.kind == "player" and team:
            return str(team.player(value))
    if isinstance(value, dict):
        return ", ".join(f"{key} {inner}" for key, inner in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return view.money(value) if field.kind == "money" and isinstance(value, int) else str(value)
