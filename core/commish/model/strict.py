"""Turning what people wrote into typed objects: no coercion, and every fault with its place."""

import json
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import attrs
import cattrs
from cattrs import cols
from cattrs.errors import BaseValidationError, ForbiddenExtraKeysError

from commish.model.errors import Objection, Refused
from commish.model.fields import Between, fields_of, marks, parse_amount
from commish.model.words import fold, hint, listed

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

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
    """`data` as a `cls`, or a refusal that lists each fault."""
    try:
        return _converter.structure(data, cls)
    except (BaseValidationError, ValueError) as error:
        faults = (Objection(f.code, f.message.lstrip(",: ")) for f in _faults(error, where, data))
        raise Refused(faults) from None


def unknown_key(key: str, known: list[str], where: str) -> Objection:
    return Objection("unknown_key", f'{where}: "{key}" is not a key here. {hint(key, known)}')


def _faults(error: BaseException, where: str, data: Any) -> Iterator[Objection]:
    if isinstance(error, BaseValidationError):
        for inner in error.exceptions:
            step, part = _step(inner, data)
            yield from _faults(inner, where + step, part)
    elif isinstance(error, ForbiddenExtraKeysError):
        known = [field.name for field in fields_of(error.cl)]
        yield from (unknown_key(key, known, where) for key in sorted(error.extra_fields))
    elif isinstance(error, KeyError):
        yield Objection("missing_key", f"{where}: this key is missing. Add it.")
    elif isinstance(error, Refused):
        yield from (Objection(r.code, f"{where}: {r.message}") for r in error.reasons)
    else:
        text = str(error.args[0] if error.args else error)
        yield Objection("bad_value", f"{where}: {text}{'' if text[-1:] in '.?' else '.'}")


def _step(error: BaseException, data: Any) -> tuple[str, Any]:
    """The key or place in a list at which cattrs met this error, and what is there."""
    for note in getattr(error, "__notes__", ()):
        if isinstance(note, cattrs.AttributeValidationNote):
            return f", {note.name}", data.get(note.name) if isinstance(data, Mapping) else None
        if isinstance(note, cattrs.IterableValidationNote):
            if not isinstance(data, list):
                return f", {note.index}", data.get(note.index) if isinstance(data, dict) else None
            part = data[int(note.index)]
            name = part.get("name") if isinstance(part, dict) else None
            return f" no. {int(note.index) + 1}" + f" ({name})" * isinstance(name, str), part
    return "", data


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


def _date(value: Any, _: type) -> date:
    try:
        return date.fromisoformat(value)
    except (TypeError, ValueError):
        raise ValueError(f"must be a date written like 2001-10-31, not {value}") from None


def _annotated(kind: Any) -> Hook:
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


def _literal(value: Any, kind: Any) -> Any:
    for choice in get_args(kind):
        if isinstance(value, str) and fold(value) == fold(choice):
            return choice
    raise ValueError(f'cannot be "{value}". {hint(str(value), get_args(kind))}')


def _shape(kind: Any) -> type:
    """The type in which a value of this kind is written."""
    origin = get_origin(kind)
    if origin is Annotated:
        return _shape(kind.__origin__)
    if origin is Literal or kind is date:
        return str
    if origin in (list, tuple):
        return list
    return dict if origin is dict or attrs.has(kind) else kind


def _is_money(kind: Any) -> bool:
    return any(isinstance(mark, Between) and mark.money for mark in marks(kind))


def _union(value: Any, kind: Any) -> Any:
    members = [member for member in get_args(kind) if member is not NoneType]
    if value is None and NoneType in get_args(kind):
        return None
    for member in members:
        amount = isinstance(value, str) and str not in map(_shape, members) and _is_money(member)
        if len(members) == 1 or amount or type(value) is _shape(member):
            return _converter.structure(value, member)
    raise _wrong(value, *map(_shape, members))


def _guarded(shape: type, factory: Callable[[Any, Any], Hook]) -> Callable[[Any], Hook]:
    """Without a guard, cattrs reads "Block" as a list of five letters."""

    def make(kind: Any) -> Hook:
        hook = factory(kind, _converter)

        def convert(value: Any, _: Any) -> Any:
            if not isinstance(value, Mapping if shape is dict else list):
                raise _wrong(value, shape)
            return hook(value, kind)

        return convert

    return make


def _of(*origins: Any) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) in origins


for _kind in (int, bool, str):
    _converter.register_structure_hook(_kind, _exact)
_converter.register_structure_hook(date, _date)
_converter.register_structure_hook(float, _number)
_converter.register_structure_hook_func(_of(Literal), _literal)
_converter.register_structure_hook_func(_of(Union, UnionType), _union)
_converter.register_structure_hook_factory(_of(Annotated), _annotated)
_converter.register_structure_hook_factory(_of(list), _guarded(list, cols.list_structure_factory))
_converter.register_structure_hook_factory(
    _of(tuple), _guarded(list, cols.homogenous_tuple_structure_factory)
)
_converter.register_structure_hook_factory(
    _of(dict),
    _guarded(dict, lambda kind, converter: cols.mapping_structure_factory(kind, converter)),
)
_converter.register_structure_hook_factory(
    lambda kind: isinstance(kind, type) and attrs.has(kind),
    _guarded(dict, lambda kind, converter: converter.gen_structure_attrs_fromdict(kind)),
)
