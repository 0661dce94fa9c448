"""A form's controls, made from the description of its fields."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal

from attrs import Factory, define
from werkzeug.datastructures import MultiDict

from commish import Objection, Team, View
from commish.display.forms import Field
from commish.formats.fields import HIGHEST_NUMBER
from commish_web.serve.wording import label

OTHER = "…"
"""The choice that stands for a value typed in beside the list."""
_SPARE_ROWS, _MOST_SPARE_ROWS = 8, 16
Typed = MultiDict[str, str]


@define
class Control:
    name: str
    field: Field
    kind: Literal["text", "check", "select", "counts", "lines", "file", "parts"]
    values: list[str]
    """One for each row."""
    options: list[tuple[str, str]] = Factory(list)
    parts: list["Control"] = Factory(list)
    caption: str = ""
    errors: list[str] = Factory(list)

    @property
    def label(self) -> str:
        if self.caption or self.field.kind != "player":
            return self.caption or label(self.field.name)
        return {"number": "Player", "numbers": "Players"}.get(
            self.field.name, label(self.field.name)
        )

    @property
    def filled(self) -> bool:
        return any(self.values) or bool(self.errors) or any(one.filled for one in self.parts)

    @property
    def open(self) -> bool:
        """A rule may take more than it lists, such as a new name or an amount."""
        return self.field.one_of is not None or self.field.kind == "number"

    def lists(self, value: str) -> bool:
        return any(value == option for option, _ in self.options)


def may_give(view: View, field: Field, in_charge: bool) -> bool:
    rolls = view.rules.settings.dice == "table"
    return in_charge or not (field.reserved or (field.rolled and not rolls))


def controls_for(
    view: View,
    fields: Iterable[Field],
    typed: Typed,
    team: Team | None = None,
    prefix: str = "",
) -> list[Control]:
    """A field's choices are those of the team that was named last before it, or else of `team`."""
    found, named = [], dict[str, Team]()
    for field in fields:
        whose = named.get(field.one_of.team, team) if field.one_of else team
        if control := _control(view, field, typed, whose, prefix + field.name):
            found.append(control)
            if field.kind == "team" and (chosen := team_called(view, control.values[0])):
                team = named[field.name] = chosen
    return found


def team_called(view: View, name: str) -> Team | None:
    ids = (id for id, known in view.league.names.items() if name in (id, known))
    return next(map(view.league.team, ids), None)


def given(typed: Typed, name: str) -> list[str]:
    others = iter(typed.getlist(f"{name}{OTHER}"))
    pairs = ((value, next(others, "")) for value in typed.getlist(name))
    return [one for value, other in pairs if (one := (other if value == OTHER else value).strip())]


def _control(
    view: View, field: Field, typed: Typed, team: Team | None, name: str
) -> Control | None:
    values = given(typed, name)
    control = Control(name, field, "text", values or [""])
    if field.file or field.kind == "path":
        control.kind = "file"
    elif field.kind in ("group", "fixed"):
        if field.many or not field.parts:
            return None  # as at the terminal, it cannot be typed
        control.kind = "parts"
        for key, part in parts_of(field):
            control.parts += filter(None, [_control(view, part, typed, team, f"{name}.{key}")])
    elif field.kind == "table":
        keys = field.legal(view, team) or []
        control.kind = "counts" if keys else "lines"
        items = view.items(team) if team and keys else {}
        for key in dict.fromkeys([*keys, *keys_given(typed, name)] if keys else ()):
            count = [typed.get(f"{name}.{key}", "")]
            caption = items[key].name if key in items else key
            control.parts.append(Control(f"{name}.{key}", field, "text", count, caption=caption))
    elif field.kind == "flag" and field.default is False:
        control.kind = "check"
    else:
        control.options = _options(view, field, team)
        control.kind = "select" if control.options else "text"
        if field.kind == "team":
            control.values = [view.league.names.get(one, one) for one in control.values]
        if field.many:
            listed = len(control.options) if field.kind in ("team", "player") else _SPARE_ROWS
            listed = listed if control.options else _MOST_SPARE_ROWS  # a bare box costs little
            control.values = [
                *filter(None, control.values),
                *[""] * min(listed, _MOST_SPARE_ROWS),
            ]
    return control


def parts_of(field: Field) -> Iterator[tuple[str, Field]]:
    fixed = field.kind == "fixed"
    return ((str(place) if fixed else one.name, one) for place, one in enumerate(field.parts))


def keys_given(typed: Typed, name: str) -> list[str]:
    return [key.removeprefix(f"{name}.") for key in typed if key.startswith(f"{name}.")]


def _options(view: View, field: Field, team: Team | None) -> list[tuple[str, str]]:
    if field.kind == "flag":
        return [("yes", "Yes"), ("no", "No")]
    players = {str(one.number): f"{one}, {one.position}" for one in (team.players if team else ())}
    shirts = field.many and (field.low, field.high) == (1, HIGHEST_NUMBER)
    if (field.kind == "player" or shirts) and not field.one_of:
        return list(players.items())
    values = [as_text(one) for one in field.legal(view, team) or ()]
    if field.kind == "choice":
        return [(one, label(one)) for one in dict.fromkeys(values)]
    names = {key: item.name for key, item in view.items(team).items()} if team and values else {}
    # Among other things, the numbers of all of a team's players are its players.
    names |= players if field.kind != "number" and len(players.keys() & values) > 1 else {}
    return [(one, names.get(one, one)) for one in values]


def as_text(value: Any) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def as_typed(fields: Iterable[Field], values: Mapping[str, Any], prefix: str = "") -> Typed:
    """What somebody would have filled in, to give these values."""
    typed = Typed()
    for field in fields:
        name, value = prefix + field.name, values.get(field.name)
        if value is None or value == field.default:
            continue
        if field.kind == "table" and not field.one_of:
            typed[name] = "\n".join(f"{key} = {as_text(inner)}" for key, inner in value.items())
        elif isinstance(value, dict) or field.kind == "fixed":
            pairs = value.items() if isinstance(value, dict) else enumerate(value)
            typed.update({f"{name}.{key}": as_text(inner) for key, inner in pairs})
        else:
            typed.setlist(name, map(as_text, value if isinstance(value, list | tuple) else [value]))
    return typed


def control_at_fault(controls: Sequence[Control], objection: Objection) -> Control | None:
    """The one that a refusal names, or whose value it quotes."""
    for control in controls:
        if objection.path and objection.path[-1] == control.name:
            return control
    flags = re.findall(r"--[a-z-]+", objection.message)
    for control in controls:
        field = control.field
        if field.name in objection.path or field.flag in flags:
            return control
    for control in controls:
        quoted = any(f'"{one}"' in objection.cause for one in control.values if one)
        if quoted or control.field.name in objection.code.split("_")[-1:]:
            return control
    # A team is named in most refusals, so it is the last to be blamed.
    others = [one for one in controls if one.field.kind != "team"]
    named = [c for c in others if any(len(v) > 2 and v in objection.cause for v in c.values)]
    required = [one for one in others or controls if one.field.required]
    return next(iter(named or (required if len(required) == 1 else [])), None)
