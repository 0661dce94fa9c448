"""The fields of a command, or of a place in a file, described once for every face."""

from datetime import date
from pathlib import Path
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args, get_origin

import attrs
from attrs import evolve, frozen

from commish.formats.fields import (
    LISTS,
    TABLES,
    Argument,
    Between,
    Flag,
    FromFile,
    OneOf,
    Refers,
    Reserved,
    Rolled,
    choices_of,
    default_of,
    fields_of,
    help_of,
    is_fixed_tuple,
    key_of,
    marks,
    per_class,
)
from commish.model.teams import Team

if TYPE_CHECKING:
    from commish.engine.view import View

Kind = Literal[
    "text", "number", "decimal", "money", "flag", "date", "path", "team", "player", "choice",
    "fixed", "group", "table",
]  # fmt: skip

_KINDS: dict[Any, Kind] = {
    bool: "flag",
    int: "number",
    float: "decimal",
    date: "date",
    Path: "path",
}


@frozen(kw_only=True)
class Field:
    name: str
    kind: Kind
    """'fixed' is a tuple of `parts`, 'group' a class with fields of its own, 'table' free keys."""
    owner: type
    key: str = ""
    """What a file calls it."""
    required: bool = False
    default: Any = None
    many: bool = False
    low: int | None = None
    high: int | None = None
    choices: tuple[Any, ...] = ()
    one_of: OneOf | None = None
    parts: tuple["Field", ...] = ()
    file: FromFile | None = None
    flag: str | None = None
    """Its option on the command line, unless it is an argument."""
    argument: str | None = None
    rolled: bool = False
    reserved: bool = False

    @property
    def about(self) -> str:
        """Read from the source, which takes a moment."""
        return help_of(self.owner).get(self.name, "")

    def legal(self, view: "View", team: Team | None = None) -> list[Any] | None:
        """The values to offer, if they can be listed."""
        if self.one_of:
            return list(dict.fromkeys(self.one_of.values(view, team)))
        if self.kind == "team":
            return [one.name for one in view.league.teams()]
        if self.kind == "player" and team:
            return [player.number for player in team.players]
        return list(self.choices) or None


@frozen
class Form:
    """A command, or a place in a file."""

    name: str
    fields: tuple[Field, ...]
    added: tuple[Field, ...] = ()
    """Those that plugins add, which go under `extra`."""


@per_class
def describe(cls: type) -> tuple[Field, ...]:
    """A field without a default is an argument on the command line, and any other an option."""
    found = []
    for one in fields_of(cls):
        if one.name == "extra" or not key_of(one):
            continue
        required, marked = one.default is attrs.NOTHING, {type(m): m for m in marks(one.type)}
        flag = marked[Flag].name if Flag in marked else None
        argument = marked[Argument].name if Argument in marked else None
        if required and not flag:
            argument = argument or one.name.upper()
        found.append(
            evolve(
                _typed(one.name, cls, one.type),
                key=key_of(one),
                required=required,
                default=None if required else default_of(one),
                flag=None if argument else flag or option_name(one.name),
                argument=argument,
            )
        )
    return tuple(found)


def option_name(name: str) -> str:
    return "--" + name.replace("_", "-")


def _typed(name: str, owner: type, annotation: Any) -> Field:
    marked, members = {type(mark): mark for mark in marks(annotation)}, _members(annotation)
    many = any(get_origin(one) in LISTS and not is_fixed_tuple(one) for one in members)
    if many:
        members = [inner for one in members for inner in _members((get_args(one) or [one])[0])]
    first, bounds = members[0], marked.get(Between)
    choices = tuple(choice for one in members for choice in choices_of(one))
    parts: tuple[Field, ...] = ()
    kind: Kind = "text" if str in members else _KINDS.get(first, "text")
    if Refers in marked:
        kind = marked[Refers].to
    elif bounds and bounds.money and get_origin(first) not in TABLES:
        kind = "money"
    elif choices and all(one is bool or choices_of(one) for one in members):
        kind = "choice"
    elif is_fixed_tuple(first):
        kind, parts = "fixed", tuple(_typed(name, owner, part) for part in get_args(first))
    elif (get_origin(first) or first) in TABLES:
        kind = "table"
    elif attrs.has(first):
        kind, parts = "group", () if first is owner else describe(first)
    elif kind == "flag" and len(members) > 1:
        kind = "text"
    elif kind == "number" and float in members:
        kind = "decimal"
    return Field(
        name=name,
        kind=kind,
        owner=owner,
        many=many,
        low=bounds.low if bounds else None,
        high=bounds.high if bounds else None,
        choices=choices,
        one_of=marked.get(OneOf),
        parts=parts,
        file=marked.get(FromFile),
        rolled=Rolled in marked,
        reserved=Reserved in marked,
    )


def _members(annotation: Any) -> list[Any]:
    """The types that a value may have, without their marks or None."""
    if get_origin(annotation) is Annotated:
        return _members(annotation.__origin__)
    if get_origin(annotation) in (Union, UnionType):
        return [member for one in get_args(annotation) for member in _members(one)]
    return [] if annotation is NoneType else [annotation]
