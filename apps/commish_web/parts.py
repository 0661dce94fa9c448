"""The pieces that pages are made of, before any markup."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from attrs import Factory, define, frozen


@frozen
class Crest:
    initials: str
    hue: int
    """A multiple of 15: the style sheet has a class for each."""


@frozen
class Link:
    text: str
    href: str
    crest: Crest | None = None


@frozen
class Tag:
    text: str
    tone: str = ""
    """'win', 'loss' or 'note'."""


@frozen
class Series:
    """Cells to be shown with commas between them."""

    parts: Sequence[object]


@frozen
class Anchor:
    """Text that a link can lead to."""

    text: str
    id: str


@define
class Document:
    name: str
    title: str
    section: str
    """The file name of the menu item that it comes under."""
    lead: str = ""
    blocks: Sequence[object] = ()
    template: str = "page.html"
    extra: dict[str, Any] = Factory(dict)
    """What its template needs besides."""
    subject: tuple[str, str] | None = None
    """What it is about: 'team', 'player', 'match' or 'coach', and the id."""


Pages = Iterator[tuple[str, Callable[[], Document | None]]]
"""Files' names, each with what makes its page. That may find that there is none."""


def without_commands(note: str) -> str:
    """A rule set's words, less its hints for the terminal: (`match induce`), or a `report_key`."""
    note = re.sub(r" \(`[a-z][a-z -]*`\)", "", note)
    return re.sub(r"`([a-z_]+)`", lambda key: key[1].replace("_", " "), note)
