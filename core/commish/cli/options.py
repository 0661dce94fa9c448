"""Click parameters: the shared ones, and those made from an attrs class's fields."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

import attrs
import click

from commish.cli.session import Session
from commish.model.fields import (
    Argument,
    Between,
    Flag,
    default_of,
    fields_of,
    help_of,
    marks,
    parse_amount,
)


def _remember(ctx: click.Context, parameter: click.Parameter, value: Any) -> None:
    if value and parameter.name:
        setattr(ctx.find_object(Session), parameter.name, value)


def _time(typed: str) -> datetime:
    try:
        return datetime.fromisoformat(typed)
    except ValueError:
        raise ValueError(f'"{typed}" is not a time. Write it like 2001-10-31T19:30.') from None


def shared(hidden: bool) -> list[click.Parameter]:
    """The options that work before or after any command."""
    described: list[tuple[list[str], dict[str, Any], str]] = [
        (["-C", "directory"], {"type": Path, "metavar": "DIR"}, "The league's folder."),
        (["--json"], {"is_flag": True}, "Print one JSON object."),
        (["--auto"], {"is_flag": True}, "Take the default answer to every question."),
        (["--dry-run"], {"is_flag": True}, "Try it with throwaway dice, and change nothing."),
        (["--dice"], {"type": click.Choice(["engine", "table"])}, "Who rolls: Commish, or you."),
        (["--now"], {"type": _time, "metavar": "ISO-TIME"}, "The time to record."),
        (["--debug"], {"is_flag": True}, "Show the traceback of a failure."),
    ]
    return [
        click.Option(names, help=text, hidden=hidden, expose_value=False, callback=_remember, **how)
        for names, how, text in described
    ]


def _plain_types(kind: Any) -> set[Any]:
    """What a field's type is made of: {list, str} for `list[TeamRef] | None`."""
    origin = get_origin(kind)
    if origin is Annotated:
        return _plain_types(kind.__origin__)
    inner = {plain for part in get_args(kind) for plain in _plain_types(part)}
    return (inner | {origin} if origin else {kind}) - {type(None)}


def parameters(cls: type, helping: bool, options_only: bool = False) -> Iterator[click.Parameter]:
    """A field without a default is an argument, and any other an option."""
    helps = help_of(cls) if helping else {}
    for field in fields_of(cls):
        types, marked = _plain_types(field.type), marks(field.type)
        if dict in types:
            continue
        how: dict[str, Any] = {"required": field.default is attrs.NOTHING}
        if any(isinstance(mark, Between) and mark.money for mark in marked):
            how |= {"type": parse_amount, "metavar": "AMOUNT"}
        elif int in types and str not in types:
            how |= {"type": int, "metavar": "N"}
        flag = next((mark.name for mark in marked if isinstance(mark, Flag)), None)
        argument = next((mark.name for mark in marked if isinstance(mark, Argument)), None)
        if not options_only and (argument or (how["required"] and not flag)):
            name = (argument or field.name.upper()) + ("..." if list in types else "")
            how["metavar"] = name if how["required"] else f"[{name}]"
            yield click.Argument([field.name], nargs=-1 if list in types else 1, **how)
            continue
        text = helps.get(field.name, "")
        if types == {bool}:
            how |= {"is_flag": True, "default": None}
        elif not how["required"] and (default := default_of(field)):
            text += f" The default is {default}."
        names = [flag or "--" + field.name.replace("_", "-"), field.name]
        yield click.Option(names, multiple=list in types, help=text, **how)


def given(values: dict[str, Any]) -> dict[str, Any]:
    """Those of click's values that somebody typed."""
    typed = {name: value for name, value in values.items() if value is not None and value != ()}
    return {name: list(v) if isinstance(v, tuple) else v for name, v in typed.items()}
