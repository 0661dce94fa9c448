"""What was filled in on a form, as values for its fields."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from commish import Objection, Refused, parse_amount
from commish.display.forms import Field
from commish_web.serve.controls import Typed, as_text, given, keys_given, parts_of

_YES, _NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")


def read(fields: Iterable[Field], typed: Typed, prefix: str = "") -> dict[str, Any]:
    """Whatever is blank is left out. Each fault's `path` ends in the name of its control."""
    values, faults = {}, list[Objection]()
    for field in (one for one in fields if not (one.file or one.kind == "path")):
        name = prefix + field.name
        try:
            if (value := _value(field, typed, name)) is not None:
                values[field.name] = value
            elif field.required:
                raise ValueError("This has to be filled in")
        except ValueError as error:
            faults.append(Objection("bad_value", f"{error}.", path=(name,)))
    if faults:
        raise Refused(faults)
    return values


def _value(field: Field, typed: Typed, name: str) -> Any:
    if field.kind in ("group", "fixed"):
        parts = {key: _value(part, typed, f"{name}.{key}") for key, part in parts_of(field)}
        found = {key: value for key, value in parts.items() if value is not None}
        return (list(found.values()) if field.kind == "fixed" else found) or None
    if field.kind == "table":
        return _table(field, typed, name) or None
    values = [_one(field, text) for text in given(typed, name)]
    return (values or None) if field.many else next(iter(values), None)


def _table(field: Field, typed: Typed, name: str) -> dict[str, Any]:
    counts = {
        key: text for key in keys_given(typed, name) for text in given(typed, f"{name}.{key}")
    }
    found: dict[str, Any] = {key: n for key, text in counts.items() if (n := _whole(text))}
    for line in filter(str.strip, typed.get(name, "").splitlines()):
        key, equals, text = (part.strip() for part in line.partition("="))
        if not equals:
            raise ValueError(f'"{line}" needs a name, = and a value')
        found[key] = text
        if field.low is not None:
            with suppress(ValueError):
                found[key] = _whole(text)
    return found


def _one(field: Field, text: str) -> Any:
    match field.kind:
        case "number":
            return _whole(text)
        case "money":
            return parse_amount(text)
        case "decimal":
            if not re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]{1,15})?", text):
                raise ValueError(f'"{text}" is not a number. Write it like 2.5')
            return float(text)
        case "flag":
            if text.lower() not in _YES + _NO:
                raise ValueError(f'"{text}" is neither yes nor no')
            return text.lower() in _YES
        case "choice":
            return {as_text(one): one for one in field.choices}.get(text, text)
    return text


def _whole(text: str) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,15}", text):
        raise ValueError(f'"{text}" is not a whole number')
    return int(text)
