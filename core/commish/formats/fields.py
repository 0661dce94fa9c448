"""Types for the fields of options, actions and files, and their documentation."""

import ast
import inspect
import re
import textwrap
from collections import abc
from collections.abc import Callable, Iterable
from enum import Enum
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import attrs

S = TypeVar("S")


@attrs.frozen
class Between:
    """The limits of a whole number: `Annotated[int, Between(1, 6)]`."""

    low: int
    high: int
    money: bool = False
    """It may also be written 50,000 or 50k."""


@attrs.frozen
class Flag:
    """Makes an action's field a command-line option of this name."""

    name: str


@attrs.frozen
class Argument:
    """Makes an action's field a command-line argument of this name, even if it has a default."""

    name: str


@attrs.frozen
class Refers:
    """Marks a field that the engine turns into an id before the action runs."""

    to: str


@attrs.frozen
class OneOf:
    """Where a form finds a field's legal values: `Annotated[str, OneOf(card_names)]`."""

    values: Callable[[Any, Any], Iterable[str]]
    """Given the view and the team in hand, or None. The rule still checks what is chosen."""
    team: str = ""
    """The field that names that team, if it is not the last such field."""


@attrs.frozen
class Formerly:
    """For a new option, the value that entries from before it existed are corrected under."""

    value: object


@attrs.frozen
class Rolled:
    """Marks a field that states a roll. A coach may give it only if the league plays with table dice."""


@attrs.frozen
class Reserved:
    """Marks a field that only the commissioner may give."""


@attrs.frozen
class FromFile:
    """Marks a field whose value a person keeps in a file."""

    read: Callable[[Path], Any]
    whole: bool = False
    """One file holds the whole of a list."""


HIGHEST_NUMBER = 99
ShirtNumber = Annotated[int, Between(1, HIGHEST_NUMBER)]
Money = Annotated[int, Between(0, 1_000_000_000, money=True)]
Count = Annotated[int, Between(0, 999)]
TeamRef = Annotated[str, Refers("team")]
"""A team's name or id. `ctx.league.team` takes either."""
PlayerRef = Annotated[int | str, Refers("player")]
"""A shirt number or a player's id, on the team in the field before it."""

LISTS: dict[Any, type] = {list: list, tuple: tuple, set: set, frozenset: frozenset}
LISTS |= {abc.Sequence: tuple, abc.Collection: tuple, abc.Iterable: tuple, abc.Set: frozenset}
LISTS |= {abc.MutableSequence: list, abc.MutableSet: set}
"""The types that are written as a list, each with what that is read into."""
TABLES = (dict, abc.Mapping, abc.MutableMapping)

_AMOUNT = r"\$?(\d{1,3}(?:,\d{3})+|\d{1,15})(?:(?:\.(\d{1,3}))?\s?(k))?"


def parse_amount(typed: str) -> int:
    found = re.fullmatch(_AMOUNT, typed.strip().lower(), re.ASCII)
    if not found:
        raise ValueError(f'"{typed}" is not an amount. Write it like 50000, 50,000 or 50k')
    whole = int(found[1].replace(",", ""))
    return whole * 1000 + int((found[2] or "").ljust(3, "0")) if found[3] else whole


def per_class(function: Callable[[type], S]) -> Callable[[type], S]:
    """`functools.cache`, in a form that mypy will let classes into."""
    return cache(function)


def choices_of(kind: Any) -> dict[Any, Any]:
    """The values of a `Literal` or an `Enum`, each under the way that it is written."""
    if get_origin(kind) is Literal:
        return {choice: choice for choice in get_args(kind)}
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {choice.value: choice for choice in kind}
    return {}


def is_fixed_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple and ... not in get_args(kind)


def marks(kind: Any) -> list[Any]:
    """Everything that `Annotated` attaches to a type, at any depth."""
    if get_origin(kind) is Annotated:
        return [*kind.__metadata__, *marks(kind.__origin__)]
    return [mark for inner in get_args(kind) for mark in marks(inner)]


@per_class
def fields_of(cls: type) -> "tuple[attrs.Attribute[Any], ...]":
    return tuple(field for field in attrs.fields(attrs.resolve_types(cls)) if field.init)


def key_of(field: "attrs.Attribute[Any]") -> str:
    """What a file calls a field. It is empty for one that only the engine fills in."""
    return str(field.metadata.get("key", field.name))


def default_of(field: "attrs.Attribute[Any]") -> Any:
    factory = getattr(field.default, "factory", None)
    return factory() if factory else field.default


@per_class
def help_of(cls: type) -> dict[str, str]:
    """The docstring under each field of a class."""
    found: dict[str, str] = {}
    for owner in reversed(cls.__mro__[:-1]):
        try:
            [tree] = ast.parse(textwrap.dedent(inspect.getsource(owner))).body
        except (OSError, TypeError):
            continue
        for field, after in pairwise(getattr(tree, "body", [])):
            match field, after:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found
