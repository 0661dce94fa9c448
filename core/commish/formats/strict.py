"""Turning what people wrote into typed objects: no coercion, and every fault with its place."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date
from itertools import islice
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import attrs
import cattrs
from attrs import evolve
from cattrs import cols
from cattrs.errors import BaseValidationError, ForbiddenExtraKeysError

from commish.errors import KeyPath, Objection, Refused
from commish.formats.dates import read_date
from commish.formats.fields import (
    LISTS,
    TABLES,
    Between,
    choices_of,
    fields_of,
    is_fixed_tuple,
    key_of,
    marks,
    parse_amount,
)
from commish.formats.words import count, fold, hint, listed, within

T = TypeVar("T")
_Hook = Callable[[Any, Any], Any]

MOST_FAULTS = 15
_converter = cattrs.Converter(forbid_extra_keys=True)
_WANTED = {
    int: "a whole number",
    float: "a number",
    bool: "true or false, without quotes",
    str: "text in quotes",
    list: "a list in [square brackets]",
    dict: "a table of keys and values",
}


def structure(data: Any, cls: type[T], where: str) -> T:
    """`data` as a `cls`, or a refusal that lists its faults."""
    try:
        return _converter.structure(data, cls)
    except (BaseValidationError, ValueError) as error:
        raise Refused(first_faults(_faults(error, where, (), data), where)) from None


def first_faults(faults: Iterable[Objection], where: str) -> list[Objection]:
    """As many as a person will read. Given a generator, no time goes on hints for the rest."""
    found = list(islice(faults, MOST_FAULTS + 1))
    if len(found) > MOST_FAULTS:
        fix = "Mend those above, and try again."
        found[-1] = Objection(found[-1].code, "there are more faults.", place=where, fix=fix)
    return found


def unknown_key(key: str, known: list[str], where: str, path: KeyPath = ()) -> Objection:
    message, fix = f'"{key}" is not a key here.', hint(key, known)
    return Objection("unknown_key", message, place=where, fix=fix, path=(*path, key))


def _faults(error: BaseException, where: str, path: KeyPath, data: Any) -> Iterator[Objection]:
    if isinstance(error, BaseValidationError):
        for inner in error.exceptions:
            yield from _faults(inner, *_step(error.cl, inner, where, path, data))
    elif isinstance(error, ForbiddenExtraKeysError):
        known = [field.name for field in fields_of(error.cl)]
        yield from (unknown_key(key, known, where, path) for key in sorted(error.extra_fields))
    elif isinstance(error, KeyError):
        yield Objection(
            "missing_key", "this key is missing.", place=where, fix="Add it.", path=path
        )
    elif isinstance(error, Refused):
        yield from (evolve(reason.at(where), path=path) for reason in error.reasons)
    else:
        text = str(error.args[0] if error.args else error)
        text += "" if text.endswith((".", "?")) else "."
        yield Objection("bad_value", text, place=where, path=path)


def _step(
    cls: type, error: BaseException, where: str, path: KeyPath, data: Any
) -> tuple[str, KeyPath, Any]:
    """One step down, to the key or the place in a list at which cattrs met this error."""
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, cattrs.AttributeValidationNote):
            key = key_of(attrs.fields_dict(cls)[note.name]) or note.name
            return within(where, key), (*path, key), data.get(note.name)
        if isinstance(note, cattrs.IterableValidationNote):
            if isinstance(data, Mapping):
                index = note.index if note.index in data else str(note.index)
                return within(where, str(index)), (*path, index), data.get(index)
            part = data[note.index]
            where += f" no. {int(note.index) + 1}"
            if isinstance(part, dict) and isinstance(part.get("name"), str):
                where += f" ({part['name']})"
            return where, (*path, note.index), part
    return where, path, data


def _wrong(value: Any, *wanted: type) -> ValueError:
    shown = json.dumps(value, ensure_ascii=False, default=str)
    shown = shown if len(shown) < 60 else shown[:56] + " ..."
    return ValueError(f"must be {listed((_WANTED[kind] for kind in wanted), 'or')}, not {shown}")


def _exact(value: Any, kind: type) -> Any:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise _wrong(value, kind)
    return value


def _number(value: Any, _: type) -> float:
    if type(value) not in (int, float):
        raise _wrong(value, float)
    return float(value)


def _date(value: Any, kind: type[date]) -> date:
    try:
        return kind.fromisoformat(value)
    except (TypeError, ValueError):
        if kind is date and isinstance(value, str):
            return read_date(value)
        raise ValueError(f"must be a date written like 2001-10-31, not {value}") from None


def _annotated(kind: Any) -> _Hook:
    inner = kind.__origin__
    hook = _converter.get_structure_hook(inner)
    limits = next((m for m in reversed(kind.__metadata__) if isinstance(m, Between)), None)

    def convert(value: Any, _: Any) -> Any:
        if limits and limits.money and isinstance(value, str):
            value = parse_amount(value)
        value = hook(value, inner)
        if limits and not limits.low <= value <= limits.high:
            raise ValueError(f"must be from {limits.low:,} to {limits.high:,}, not {value:,}")
        return value

    return convert


def _choice(value: Any, kind: Any) -> Any:
    choices = choices_of(kind)
    for written, choice in choices.items():
        if isinstance(value, str) and isinstance(written, str):
            if fold(value) == fold(written):
                return choice
        elif type(value) is type(written) and value == written:
            return choice
    raise ValueError(f'cannot be "{value}". {hint(str(value), map(str, choices))}')


def _fixed_tuple(value: Any, kind: Any) -> Any:
    parts = get_args(kind)
    if len(_exact(value, list)) != len(parts):
        raise ValueError(f"must have {count(len(parts), 'value')}, not {len(value)}")
    return tuple(map(_converter.structure, value, parts))


def _shapes(kind: Any) -> list[type]:
    """The types in which a value of this kind can be written."""
    origin = get_origin(kind) or kind
    if origin is Annotated:
        return _shapes(kind.__origin__)
    if choices := choices_of(kind):
        return [type(written) for written in choices]
    if kind is float:
        return [float, int]
    if origin in LISTS:
        return [list]
    if origin in TABLES or attrs.has(kind):
        return [dict]
    return [kind if kind in _WANTED else str]


def _is_money(kind: Any) -> bool:
    return any(isinstance(mark, Between) and mark.money for mark in marks(kind))


def _union(value: Any, kind: Any) -> Any:
    members = [member for member in get_args(kind) if member is not NoneType]
    if value is None and NoneType in get_args(kind):
        return None
    if len(members) == 1:
        return _converter.structure(value, members[0])
    # 3 is an int sooner than a float, and "50k" is an amount only where it is nothing else.
    fitting = [member for member in members if type(value) in _shapes(member)]
    fitting.sort(key=lambda member: member is float)
    fitting += [member for member in members if isinstance(value, str) and _is_money(member)]
    if not fitting:
        raise _wrong(value, *dict.fromkeys(_shapes(member)[0] for member in members))
    for member in fitting[:-1]:
        with suppress(BaseValidationError, ValueError):
            return _converter.structure(value, member)
    return _converter.structure(value, fitting[-1])


def _listed(kind: Any) -> _Hook:
    """Left to itself, cattrs reads "Block" as a list of five letters."""
    origin, [member, *_] = get_origin(kind) or kind, get_args(kind) or [Any]
    as_list: Any = list.__class_getitem__(member)
    hook = cols.list_structure_factory(as_list, _converter)
    return lambda value, _: LISTS[origin](hook(_exact(value, list), kind))


def _tabled(hook: _Hook, kind: Any) -> _Hook:
    def convert(value: Any, _: Any) -> Any:
        if not isinstance(value, Mapping):
            raise _wrong(value, dict)
        return hook(value, kind)

    return convert


def _key(written: str) -> int | str:
    return int(written) if re.fullmatch("-?[0-9]{1,15}", written) else written


def _mapping(kind: Any) -> _Hook:
    """A key in TOML or JSON is always text, even where a number is meant."""
    hook = cols.mapping_structure_factory(kind, _converter)
    if _shapes((get_args(kind) or [str])[0])[0] is not int:
        return _tabled(hook, kind)

    def numbered(table: Mapping[Any, Any], _: Any) -> Any:
        return hook({_key(str(key)): value for key, value in table.items()}, kind)

    return _tabled(numbered, kind)


def _of(*origins: Any) -> Callable[[Any], bool]:
    return lambda kind: (get_origin(kind) or kind) in origins


for _kind in (int, bool, str):
    _converter.register_structure_hook(_kind, _exact)
_converter.register_structure_hook(date, _date)
_converter.register_structure_hook(float, _number)
_converter.register_structure_hook_func(lambda kind: bool(choices_of(kind)), _choice)
_converter.register_structure_hook_func(_of(Union, UnionType), _union)
_converter.register_structure_hook_factory(_of(Annotated), _annotated)
_converter.register_structure_hook_factory(_of(*LISTS), _listed)
_converter.register_structure_hook_func(is_fixed_tuple, _fixed_tuple)
_converter.register_structure_hook_factory(_of(*TABLES), _mapping)
_converter.register_structure_hook_factory(
    lambda kind: isinstance(kind, type) and attrs.has(kind),
    lambda kind: _tabled(_converter.gen_structure_attrs_fromdict(kind), kind),
)
