"""What the headings of a spreadsheet mean."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from functools import cached_property

from attrs import Factory, frozen

from commish.errors import Objection, Refused, refusal
from commish.formats.strict import first_faults
from commish.formats.words import fold, hint

IGNORE = "ignore"
"""The key with which `--column` has a column passed over."""
_REMARKS = ("notes", "note", "remarks", "comments")


def plain(heading: str) -> str:
    """Folded, and without a unit in brackets or a mark at its end."""
    return fold(re.sub(r"(?<=.)\s*[(\[].*[)\]]|[:*?/]", "", heading[:100]))


def by_heading(spellings: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Each key under its own name, and under its other spellings."""
    others = {heading: key for key, each in spellings.items() for heading in each}
    return others | {key: key for key in spellings}


@frozen(slots=False)
class Layout:
    """The columns of one kind of sheet."""

    columns: Mapping[str, str]
    """Each heading with its key, or with '' if it is known to mean nothing."""
    required: Sequence[Sequence[str]]
    """The keys that a header must have, in any one of these ways."""
    pairs: Mapping[str, tuple[str, str]] = Factory(dict)
    """For a key whose heading is there twice, what the first and the second mean."""
    lists: Sequence[str] = ()
    """The keys that several columns may give together."""
    sides: Sequence[str] = ()
    """The keys of the two sides, whose order on the sheet the `pairs` follow."""

    @cached_property
    def known(self) -> dict[str, str]:
        return dict.fromkeys(_REMARKS, "") | {plain(h): key for h, key in self.columns.items()}

    def named(self, given: Iterable[str]) -> dict[str, str]:
        """From each `KEY=HEADING`: the key, by its folded heading."""
        keys = {fold(key): key for key in self.columns.values() if key} | {IGNORE: ""}
        found = {}
        for one in given:
            typed, _, heading = one.partition("=")
            key = keys.get(fold(typed), self.known.get(plain(typed)))
            if not fold(heading):
                message = f'--column "{one[:60]}" needs a key and a heading.'
                raise refusal("bad_value", message, 'Write it like --column "home=Our side".')
            if key is None:
                fix = hint(typed, [*filter(None, keys.values()), IGNORE])
                raise refusal("unknown_column", f'--column: "{typed[:40]}" is no key here.', fix)
            found[fold(heading)] = key
        return found

    def keys(self, headings: Sequence[str], named: Mapping[str, str]) -> list[str]:
        """What each column gives, or '' if it gives nothing."""
        taken = set(named.values()) - set(self.lists)
        usual = (self._usual(heading) for heading in headings)
        keys = [
            named.get(fold(heading), "" if key in taken else key)
            for heading, key in zip(headings, usual, strict=True)
        ]
        for key in self.pairs:
            if keys.count(key) == 2:
                for meant in self.pair(key, keys):
                    keys[keys.index(key)] = meant
        return keys

    def is_reversed(self, keys: Sequence[str]) -> bool:
        """Whether the second side's column stands before the first side's."""
        found = [key for key in reversed(keys) if key in self.sides]
        return bool(found) and found == list(self.sides)

    def pair(self, key: str, keys: Sequence[str]) -> tuple[str, str]:
        """What two columns of one heading give, from left to right."""
        first, second = self.pairs[key]
        return (second, first) if self.is_reversed(keys) else (first, second)

    def _usual(self, heading: str) -> str:
        unnumbered = self.known.get(plain(heading).rstrip("0123456789"), "")
        return self.known.get(plain(heading), unnumbered if unnumbered in self.lists else "")

    def missing(self, keys: Sequence[str]) -> list[str]:
        """Nothing, if any way is met; otherwise what is lacking from the way that is furthest on."""
        have = set(keys)
        way = max(self.required, key=lambda way: (have >= set(way), len(have & set(way))))
        return [key for key in way if key not in have]

    def check(
        self, where: str, headings: Sequence[str], keys: Sequence[str], named: Mapping[str, str]
    ) -> None:
        """A slip of the pen must not lose a column, as passing it over would."""
        wanted = {heading: key for heading, key in self.known.items() if key and key not in keys}
        faults = []
        for place, (heading, key) in enumerate(zip(headings, keys, strict=True)):
            if key and key in keys[:place] and key not in self.lists:
                first = headings[keys.index(key)]
                message = f'two columns give {key}: "{first}" and "{heading}".'
                fix = f'Keep one, or pass --column "{key}={first}".'
                faults.append(Objection("bad_csv", message, place=where, fix=fix))
            elif key or fold(heading) in named or plain(heading) in self.known:
                continue
            elif near := near_miss(heading, wanted):
                fix = (
                    f'Did you mean "{near}"? If so, pass --column "{near}={heading}"; '
                    f'if not, --column "{IGNORE}={heading}".'
                )
                message = f'"{heading}" is not a column here.'
                faults.append(Objection("unknown_column", message, place=where, fix=fix))
        if faults:
            raise Refused(first_faults(faults, where))


def near_miss(heading: str, known: Mapping[str, str]) -> str | None:
    """The key of a heading that this one is a letter or so away from."""
    typed = plain(heading)
    if not 4 <= len(typed) <= 30:
        return None
    likeness = {
        one: 0.8 if sorted(one) == sorted(typed) else SequenceMatcher(None, one, typed).ratio()
        for one in known
        if len(one) > 3 and abs(len(one) - len(typed)) < 4
    }
    best = max(likeness, key=likeness.__getitem__, default="")
    return known[best] if best and likeness[best] >= 0.8 else None
