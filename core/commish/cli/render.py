"""Putting stories, tables and questions on the terminal."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from time import monotonic
from typing import Any

import click

from commish.display.pages import Grid, Paragraph, Story
from commish.model.journal import Choice, Question, Told

_LONG_WAIT = 0.5  # seconds
_LONG_LIST = 12
_GAP = "  "
_CONTROL = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def safe(text: object) -> str:
    """Text that cannot give orders to the terminal."""
    return re.sub(_CONTROL, "?", str(text))


def terminal_width(err: bool = False) -> int | None:
    """Off a terminal there is no edge to wrap at, and a name should stay on one line."""
    stream = sys.stderr if err else sys.stdout
    return max(20, shutil.get_terminal_size().columns) if stream.isatty() else None


def say(text: object, err: bool = False, bold: bool = False) -> None:
    """Each line is wrapped under its own first word."""
    from rich.cells import cell_len

    room = terminal_width(err)
    for line in safe(text).split("\n"):
        parts = [line]
        if room and cell_len(line) > room:
            lead = line[: len(line) - len(line.lstrip(" -"))][:8]
            parts = _broken(line[len(lead) :], room - len(lead))
            parts = [(" " * len(lead) if n else lead) + part for n, part in enumerate(parts)]
        shown = "\n".join(parts)
        click.echo(click.style(shown, bold=True) if bold and shown else shown, err=err)


def _broken(text: str, room: int) -> list[str]:
    from rich.console import Console
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(Console(), room, overflow="fold")]


def command(text: str) -> None:
    """One that is too long goes on after a backslash, so that it can still be pasted."""
    room, lines = terminal_width() if os.name == "posix" else None, [""]
    for word in re.findall(r"""\s*(?:"[^"]*"|'[^']*'|\S)+""", safe(text)):
        if room and lines[-1] and len(lines[-1].lstrip("\n") + word) > room - 2:
            lines.append(" " * 7)
        lines[-1] += word
    click.echo(" \\\n".join(lines))


def story(lines: Iterable[Told]) -> None:
    for place, told in enumerate(lines):
        if told.heading:
            say(("\n" if place else "") + told.text, bold=True)
        else:
            say(f"  {told.text}")


def blocks(parts: Iterable[str | Grid | Story]) -> None:
    for place, part in enumerate(parts):
        if isinstance(part, Grid):
            _grid(part, first=not place)
        elif isinstance(part, Story):
            story(part.lines)
            click.echo()
        elif "\n" in part and not isinstance(part, Paragraph):
            click.echo(safe(part))  # a file or a post, to be copied as it is
        else:
            say(part)


def _grid(grid: Grid, first: bool) -> None:
    from rich.cells import cell_len

    head, *rows = [[safe(cell) for cell in row] for row in (grid.columns, *grid.rows)]
    widths = [max(map(cell_len, cells)) for cells in zip_longest(head, *rows, fillvalue="")]
    right = [grid.holds_figures(place) for place in range(len(widths))]
    whole = sum(widths) + len(_GAP) * (len(widths) - 1)

    def line(cells: list[str]) -> str:
        pads = (" " * (width - cell_len(cell)) for width, cell in zip(widths, cells, strict=False))
        return _GAP.join(p + c if r else c + p for p, c, r in zip(pads, cells, right, strict=False))

    room = terminal_width() or 1000
    if whole > room or any("\n" in cell for row in rows for cell in row):
        lines = _wrapped(grid, rows, room)
    else:
        lines = [line(head), "─" * whole, *map(line, rows)]
    if not first:
        click.echo()
    if grid.title:
        say(grid.title, bold=True)
    click.echo("\n".join(one.rstrip() for one in lines))


def _wrapped(grid: Grid, rows: list[list[str]], room: int) -> list[str]:
    """It is slow for many rows, so it is kept for a grid that does not fit."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(grid.columns):
        figures = grid.holds_figures(place)
        spaced = any(" " in row[place] for row in rows)
        table.add_column(
            Text(safe(heading)),
            justify="right" if figures else "left",
            no_wrap=figures and not spaced,
            overflow="fold",
        )
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console(width=room)
    with console.capture() as captured:
        console.print(table)
    return captured.get().splitlines()


def whom(question: Question) -> str:
    return f"{question.coach} ({question.team})" if question.coach else "The commissioner"


def question(asked: Question) -> None:
    if asked.problem:
        say(asked.problem)
    say(f"{whom(asked)}: {asked.prompt}", bold=True)
    if asked.kind in ("choice", "pick"):
        choices(asked, asked.choices or [Choice(one, one) for one in asked.options])
        if len(asked.options) > _LONG_LIST and sys.stdin.isatty():
            say("  Type a few letters to search the list.")


def choices(asked: Question, shown: Sequence[Choice]) -> None:
    """Some of a question's, each under the number that it has in the whole list."""
    # Players go by their shirt numbers, so a second set of numbers would mislead.
    plain = not any(choice.number for choice in asked.choices)
    every, line = asked.choices or list(shown), ""
    for place, choice in enumerate(every, 1):
        if choice not in shown:
            continue
        text = f"{place}) {choice.label}" if plain else choice.label
        if choice.detail not in choice.label and (len(shown) <= _LONG_LIST or not plain):
            text += f" ({choice.detail})"
        if line and len(line) + len(text) > min(80, terminal_width() or 80) - 4:
            say(line)
            line = ""
        line += f"  {text}"
    say(line)


class ProgressBar:
    """It appears at a terminal, once the work has gone on for long enough to wonder."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._bar: Any = None

    def show(self, work: str, done: int, total: int) -> None:
        self._began = self._began or monotonic()
        if self._bar is None and monotonic() - self._began > _LONG_WAIT and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            # With no thread of its own, since workers may be forked from this process.
            columns, console = (
                (*Progress.get_default_columns(), MofNCompleteColumn()),
                Console(stderr=True),
            )
            self._bar = Progress(*columns, console=console, transient=True, auto_refresh=False)
            self._bar.add_task(work)
            self._bar.start()
        if self._bar:
            self._bar.update(0, description=work, completed=done, total=total, refresh=True)
        if done >= total:
            self.close()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None
