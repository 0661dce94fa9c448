"""Types for the fields of options, actions and files, and their documentation."""

import inspect
import re
from itertools import pairwise
from typing import Annotated, Any, get_args, get_origin

import attrs

from commish.model.state import per_class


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


Money = Annotated[int, Between(0, 1_000_000_000, money=True)]
Count = Annotated[int, Between(0, 999)]
TeamRef = Annotated[str, Refers("team")]
"""A team's name or id. `ctx.league.team` takes either."""
PlayerRef = Annotated[int | str, Refers("player")]
"""A shirt number or a player's id, on the team in the field before it."""

_AMOUNT = r"\$?(\d{1,3}(?:,\d{3})+|\d{1,15})(?:(?:\.(\d{1,3}))?\s?(k))?"


def parse_amount(typed: str) -> int:
    found = re.fullmatch(_AMOUNT, typed.strip().lower(), re.ASCII)
    if not found:
        raise ValueError(f'"{typed}" is not an amount. Write it like 50000, 50,000 or 50k')
    whole = int(found[1].replace(",", ""))
    return whole * 1000 + int((found[2] or "").ljust(3, "0")) if found[3] else whole


def marks(kind: Any) -> list[Any]:
    """Everything that `Annotated` attaches to a type, at any depth."""
    if get_origin(kind) is Annotated:
        return [*kind.__metadata__, *marks(kind.__origin__)]
    return [mark for inner in get_args(kind) for mark in marks(inner)]


@per_class
def fields_of(cls: type) -> "tuple[attrs.Attribute[Any], ...]":
    return tuple(field for field in attrs.fields(attrs.resolve_types(cls)) if field.init)


def default_of(field: "attrs.Attribute[Any]") -> Any:
    factory = getattr(field.default, "factory", None)
    return factory() if factory else field.default


@per_class
def help_of(cls: type) -> dict[str, str]:
    """The docstring under each field of a class."""
    import ast
    import textwrap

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
