"""Cells into HTML. A site has tens of thousands, and a template takes several times as long."""

import os
from html import escape
from pathlib import Path

from markupsafe import Markup

from commish import Grid
from commish_web.parts import Anchor, Crest, Link, Series, Tag


class CellWriter:
    def __init__(self, league: Path, root: str) -> None:
        self._root = escape(root)
        homes = {league.resolve(), league.absolute()}
        self._folders = [f"{home}{os.sep}" for home in homes if home.name]

    def finalize(self, value: object) -> object:
        """Every value passes through this, so no story or option can show where the league is kept."""
        if isinstance(value, Markup) or not isinstance(value, (str, Path)):
            return "" if value is None else value
        text = str(value)
        for folder in self._folders:
            text = text.replace(folder, "")
        return text

    def cell(self, value: object) -> Markup:
        return Markup(self._cell(value))

    def crest(self, crest: Crest) -> Markup:
        return Markup(_crest(crest))

    def rows(self, grid: Grid, styles: list[str], labelled: bool) -> Markup:
        """A `labelled` cell carries its heading, for a phone to show beside it."""
        labels = (f' data-label="{self._text(name)}"' if labelled else "" for name in grid.columns)
        tags = [f'<td class="{style}"{label}>' for style, label in zip(styles, labels, strict=True)]
        lines = []
        for row in grid.rows:
            cells = [f"{tag}{self._cell(one)}</td>" for tag, one in zip(tags, row, strict=False)]
            lines.append(f"<tr>{''.join(cells)}</tr>\n")
        return Markup("".join(lines))

    def _text(self, value: object) -> str:
        return escape(str(self.finalize(value)))

    def _cell(self, value: object) -> str:
        match value:
            case Markup() | int():
                return str(value)
            case str():
                return self._text(value)
            case Link(text, href, None):
                return f'<a href="{self._root}{escape(href)}">{self._text(text)}</a>'
            case Link(text, href, Crest() as crest):
                inside = _crest(crest) + self._text(text)
                return f'<a href="{self._root}{escape(href)}" class="team">{inside}</a>'
            case Tag(text, tone):
                return f'<span class="tag {escape(tone)}">{self._text(text)}</span>'
            case Anchor(text, id):
                return f'<span class="anchor" id="{escape(id)}">{self._text(text)}</span>'
            case Series(parts):
                return ", ".join(map(self._cell, parts))
            case list():
                return " ".join(map(self._cell, value))
        return self._text(value)


def _crest(crest: Crest) -> str:
    facts = f'class="crest hue-{crest.hue:d}" data-initials="{escape(crest.initials)}"'
    return f'<span {facts} aria-hidden="true"></span>'
