"""Figures that can explain themselves."""

from collections.abc import Iterator
from typing import Literal

from attrs import Factory, define, evolve

from commish.formats.words import slug

Source = Literal["printed", "derived", "reconstructed", "unverified", "house"]


def caveat(source: Source) -> str:
    """The mark that follows a figure which no rulebook confirms."""
    return f" [{source}]" if source in ("reconstructed", "unverified") else ""


def _code(line: "Line") -> str:
    if not isinstance(line.label, str):
        raise TypeError('a Line takes its label first: Line("what it is for", amount)')
    return slug(line.label)


@define
class Line:
    """One labelled part of a figure."""

    label: str
    amount: int
    """Whole, unless it is league points."""
    code: str = Factory(_code, takes_self=True)
    """What an overlay calls it. Unless given, it is the label in snake_case."""
    told: str = ""
    """How the story words it, if '+10,000 label' will not do."""
    source: Source = "printed"
    plugin: str = ""
    """Filled in by the engine."""


@define
class Lines:
    """A figure as the sum of its lines. A hook is given those of the plugins before it."""

    lines: list[Line] = Factory(list)
    dropped: list[tuple[Line, str]] = Factory(list)
    """Each line that was taken out, with the plugin that did it."""
    editor: str = ""
    """The plugin whose turn it is."""

    def __iter__(self) -> Iterator[Line]:
        return iter(self.lines)

    @property
    def total(self) -> int:
        total = 0
        for line in self.lines:
            total += line.amount
        return total

    def amount(self, code: str) -> int:
        return sum([line.amount for line in self.lines if line.code == code])

    def add(self, line: Line) -> None:
        line.plugin = line.plugin or self.editor
        self.lines.append(line)

    def drop(self, *codes: str) -> None:
        """Take out the lines with these codes."""
        self.dropped += [(line, self.editor) for line in self.lines if line.code in codes]
        self.lines = [line for line in self.lines if line.code not in codes]

    def clear(self) -> None:
        """Take out every line so far."""
        self.drop(*(line.code for line in self.lines))

    def change(self, code: str, amount: int) -> None:
        """Make the lines with this code, if there are any, come to another amount."""
        if old := next((line for line in self.lines if line.code == code), None):
            self.drop(code)
            self.add(evolve(old, amount=amount, told="", plugin=""))
