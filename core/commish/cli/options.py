"""Click parameters: the shared ones, and those made from a command's description."""

from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import click

from commish.cli.completing import complete
from commish.display.forms import Field, option_name
from commish.formats.fields import (
    parse_amount,
)
from commish.formats.toml import LARGEST_NUMBER
from commish.model.state import Plain, to_plain
from commish.tasks.session import Session, Task

_LONGEST_CHOICES = 32


def _remember(ctx: click.Context, parameter: click.Parameter, value: Any) -> None:
    if value and parameter.name:
        # click files values by name, so an underscore keeps `--as` apart from a command's `--coach`.
        setattr(ctx.obj, parameter.name.removeprefix("_"), value)


def _time(typed: str) -> datetime:
    try:
        return datetime.fromisoformat(typed)
    except ValueError:
        raise ValueError(f'"{typed}" is not a time. Write it like 2001-10-31T19:30.') from None


def _whole_number(typed: str) -> int:
    if abs(number := int(click.INT(typed))) > LARGEST_NUMBER:
        raise ValueError(f"{typed} is larger than any number that Commish counts with.")
    return number


def shared(hidden: bool, taken: Collection[str] = ()) -> list[click.Parameter]:
    """The options that work before or after any command, but for those that it has `taken`."""
    described: list[tuple[list[str], dict[str, Any], str]] = [
        (["-C", "directory"], {"type": Path, "metavar": "DIR"}, "The league's folder."),
        (["--as", "_coach"], {"metavar": "COACH"}, "Act with this coach's rights."),
        (["--json"], {"is_flag": True}, "Print one JSON object."),
        (["--auto"], {"is_flag": True}, "Take the default answer to every question."),
        (["--dry-run"], {"is_flag": True}, "Try it with throwaway dice, and change nothing."),
        (["--dice"], {"type": click.Choice(["engine", "table"])}, "Who rolls: Commish, or you."),
        (["--now"], {"type": _time, "metavar": "ISO-TIME"}, "The time to record."),
        (["--waive"], {"multiple": True, "metavar": "CODE"}, "Overrule an objection. Needs --why."),
        (["--why"], {"metavar": "TEXT"}, "The reason for --waive, which goes in the journal."),
        (["--debug"], {"is_flag": True}, "Show the traceback of a failure."),
    ]
    return [
        click.Option(names, help=text, hidden=hidden, expose_value=False, callback=_remember, **how)
        for names, how, text in described
        if names[0] not in taken
    ]


_TYPES: dict[str, tuple[Callable[[str], Any], str]] = {
    "money": (parse_amount, "AMOUNT"),
    "number": (_whole_number, "N"),
    "decimal": (float, "N"),
    "date": (str, "DATE"),
    "path": (str, "FILE"),
    "team": (str, "TEAM"),
}


def parameter(field: Field, helping: bool, added: bool = False) -> click.Parameter | None:
    """None for a field that cannot be typed. One that a plugin `added` is always an option."""
    if field.kind in ("group", "table") and not field.file:
        return None
    how: dict[str, Any] = {"required": field.required, "type": _type(field)}
    how["shell_complete"] = partial(complete, field)
    many = field.many and not (field.file and field.file.whole)
    if field.argument and not added:
        name = field.argument + ("..." if many else "")
        nargs = -1 if many else len(field.parts) if field.kind == "fixed" else 1
        metavar = name if field.required else f"[{name}]"
        return click.Argument([field.name], nargs=nargs, metavar=metavar, **how)
    flag, text = field.flag or option_name(field.name), field.about if helping else ""
    if field.kind == "flag":
        both = f"{flag}/--no-{flag[2:]}" if field.default else flag
        return click.Option([both, field.name], is_flag=True, default=None, help=text)
    if field.default:
        text += f" The default is {to_plain(field.default)}."
    how["metavar"] = "FILE" if field.file else _TYPES.get(field.kind, (str, None))[1]
    if field.kind == "choice":
        choices = f"[{'|'.join(map(str, field.choices))}]"
        how["metavar"] = choices if len(choices) <= _LONGEST_CHOICES else "CHOICE"
    return click.Option([flag, field.name], multiple=many, help=text, **how)


def _type(field: Field) -> Any:
    if field.kind == "fixed":
        return tuple(map(_type, field.parts))
    if field.kind == "choice":
        spelt = {str(choice): choice for choice in field.choices}
        return click.types.FuncParamType(lambda typed: spelt.get(typed, typed))
    if field.kind == "number" and field.low is not None and issubclass(field.owner, Task):
        return click.IntRange(field.low, field.high)
    return _TYPES.get(field.kind, (str,))[0]


def request(session: Session, fields: Iterable[Field], values: Mapping[str, Any]) -> Plain:
    """What somebody typed for these fields, with each file read."""
    found = {}
    for field in fields:
        value = values.get(field.name)
        if value is None or value == ():
            continue
        if field.file and isinstance(value, tuple):
            value = [field.file.read(session.path(one)) for one in value]
        elif field.file:
            value = field.file.read(session.path(value))
        found[field.name] = to_plain(value)
    return found
