"""Pages as CSV, Markdown, BBCode and Discord posts. In each, a name stays text."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Literal

from commish.display.pages import Grid, Page

Markup = Literal["csv", "markdown", "bbcode", "discord"]

# BBCode has no escape that every forum knows, so brackets become their wide lookalikes.
_WIDE = str.maketrans("[]", "\uff3b\uff3d")


def written(page: Page, format: Markup | None) -> Page:
    """The page as one block of text. CSV has room for its grids only."""
    if format is None:
        return page
    write = {"csv": _csv, "markdown": _markdown, "bbcode": _bbcode, "discord": _discord}[format]
    return Page(page.data, ["\n\n".join(filter(None, map(write, page.blocks)))])


def _csv(block: str | Grid) -> str:
    if isinstance(block, str):
        return ""
    out = io.StringIO()
    rows = [[_no_formula(cell) for cell in row] for row in (block.columns, *block.rows)]
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue().rstrip("\n")


def _no_formula(cell: object) -> object:
    # A spreadsheet set to semicolons starts a new cell after each one.
    return re.sub(r"(^|;)(?=[\s\"]*[-+=@])", r"\1'", cell) if isinstance(cell, str) else cell


def _escaped(text: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|~]|&(?=#?\w+;))", r"\\\1", str(text))


def _markdown(block: str | Grid) -> str:
    if isinstance(block, str):
        return re.sub(r"^(\d*)([-+#.)])", r"\1\\\2", _escaped(block))

    def line(cells: Sequence[object]) -> str:
        return f"| {' | '.join(map(_escaped, cells))} |"

    title = [f"**{_escaped(block.title)}**", ""] if block.title else []
    rule = line(["---"] * len(block.columns))
    return "\n".join([*title, line(block.columns), rule, *map(line, block.rows)])


def _bbcode(block: str | Grid) -> str:
    if isinstance(block, str):
        return block.translate(_WIDE)

    def line(tag: str, cells: Sequence[object]) -> str:
        return (
            "[tr]" + "".join(f"[{tag}]{str(c).translate(_WIDE)}[/{tag}]" for c in cells) + "[/tr]"
        )

    title = [f"[b]{block.title.translate(_WIDE)}[/b]"] if block.title else []
    rows = [line("td", row) for row in block.rows]
    return "\n".join([*title, "[table]", line("th", block.columns), *rows, "[/table]"])


def _discord(block: str | Grid) -> str:
    """It has no tables, so a row is a line. A space of no width keeps an @ from pinging anybody."""
    if isinstance(block, str):
        lines = [_markdown(block)]
    else:
        lines = [f"**{_escaped(block.title)}**"] if block.title else []
        for row in block.rows:
            cells = (
                f"{column} {cell}" if block.holds_figures(place) and place else cell
                for place, (column, cell) in enumerate(zip(block.columns, row, strict=True))
                if cell != ""
            )
            lines.append("- " + _markdown(" · ".join(map(str, cells))))
    return "\n".join(lines).replace("@", "@\u200b")
