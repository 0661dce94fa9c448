"""Names as people type them, and small helpers for writing English."""

import os
import shlex
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Protocol, TypeVar

from commish.errors import refusal

LONGEST_NAME = 80
_IGNORED = str.maketrans("", "", " \t'’‘`´ʼ-‐–_.!\u200b\ufeff")
_TURNS_TEXT = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=Named)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its case, spacing and apostrophes, for comparing."""
    return unicodedata.normalize("NFKC", name.translate(_IGNORED)).casefold().translate(_IGNORED)


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` was probably meant to be."""
    folded = {fold(name): name for name in names}
    wanted = fold(typed[: 2 * LONGEST_NAME])
    close = get_close_matches(wanted, folded, n=1, cutoff=0.66)
    close = close or [name for name in folded if len(wanted) > 2 and wanted in name]
    return folded[close[0]] if close else None


def near_miss(typed: str, names: Iterable[str]) -> str | None:
    """Stricter than `nearest`, for a name that may be meant: "West" is no slip for "East"."""
    folded = {fold(name): name for name in names}
    close = get_close_matches(fold(typed), folded, n=1, cutoff=0.8)
    return folded[close[0]] if close else None


def hint(typed: str, names: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the right ones."""
    choices = list(dict.fromkeys(names))
    if near := nearest(typed, choices):
        return f'Did you mean "{near}"?'
    if not choices:
        return "There are none."
    return f"Choose from: {', '.join(choices[:30])}{', ...' if len(choices) > 30 else '.'}"


def find_in(typed: str, among: Mapping[str, T], what: str, where: str = "") -> T:
    """The value whose key, or one of whose `aliases`, is `typed`; otherwise a refusal with a suggestion."""
    if typed in among:
        return among[typed]
    wanted = fold(typed)
    for name, thing in among.items():
        if fold(name) == wanted:
            return thing
    for thing in among.values():
        if wanted in map(fold, getattr(thing, "aliases", ())):
            return thing
    code, message = f"unknown_{slug(what)}", f'There is no {what} called "{typed}".'
    if near := nearest(typed, among):
        raise refusal(code, f'{message} Did you mean "{near}"?', place=where)
    raise refusal(code, message, hint(typed, among), where)


def find(typed: str, among: Iterable[N], what: str, where: str = "") -> N:
    """The thing called `typed`; otherwise a refusal with a suggestion."""
    return find_in(typed, {thing.name: thing for thing in among}, what, where)


def tidy_name(typed: str, what: str, where: str = "") -> str:
    """A new name, fit to store and print."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not fold(name):
        fault, fix = "is empty.", "Give it a letter or a number."
    elif len(name) > LONGEST_NAME:
        fault, fix = f"has {len(name)} characters.", f"Keep it to {LONGEST_NAME}."
    elif any(
        unicodedata.category(letter) in ("Cc", "Cs") or letter in _TURNS_TEXT for letter in name
    ):
        fault, fix = "has a character that cannot be printed.", "Type it again."
    else:
        return name
    raise refusal("bad_name", f"The name of the {what} {fault}", fix, where)


@lru_cache(maxsize=1024)
def slug(text: str) -> str:
    return "_".join("".join(c if c.isalnum() else " " for c in text.lower()).split())


def at(where: str, message: str) -> str:
    return f"{where}: {message}" if where else message


def within(where: str, key: str) -> str:
    """The place of a key inside another place."""
    return f"{where}, {key}" if where else key


def count(number: int, one: str, many: str = "") -> str:
    """'1 card', '2 cards'."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(things: Iterable[object], last: str = "and") -> str:
    """'A, B and C'."""
    *rest, final = [str(thing) for thing in things] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def kind_of(team_list: str, position: str) -> str:
    """A position with its list, unless it names that already: 'Human Blitzer', but 'Halfling'."""
    return position if f"{position} ".startswith(f"{team_list} ") else f"{team_list} {position}"


def quoted(name: str) -> str:
    """A name as it has to be typed in a shell."""
    if name.isalnum():
        return name
    if os.name == "nt":
        # Only PowerShell minds these two, and only there do single quotes work.
        mark = "'" if set(name) & set("$`") else '"'
        return mark + name.replace(mark, mark * 2) + mark
    if not set(name) & set('"$`\\!'):
        return f'"{name}"'
    return shlex.quote(name)


def heading(key: str) -> str:
    """A key as a column is headed: 'MA', 'Fan factor'."""
    return key.upper() if len(key) <= 2 else key.replace("_", " ").capitalize()


def tidy_reason(typed: str) -> str:
    """On one line, with nothing that cannot be printed."""
    return " ".join("".join(c if c.isprintable() else " " for c in typed).split())
