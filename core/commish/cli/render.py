"""Putting stories, tables and questions on the terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from itertools import zip_longest
from time import monotonic
from typing import Any

import click

from commish.display.pages import Grid, Paragraph, Story
from commish.model.journal import Question, Told

_LONG_WAIT = 0.5  # seconds
_GAP = "  "
_CONTROL = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def safe(text: object) -> str:
    """Text that cannot give orders to the terminal."""
    return re.sub(_CONTROL, "?", str(text))


def story(lines: Iterable[Told]) -> None:
    for place, told in enumerate(lines):
        if told.heading:
            click.secho(("\n" if place else "") + safe(told.text), bold=True)
        else:
            click.echo(f"  {safe(told.text)}")


def blocks(parts: Iterable[str | Grid | Story]) -> None:
    for place, part in enumerate(parts):
        if isinstance(part, Grid):
            _grid(part, first=not place)
        elif isinstance(part, Story):
            story(part.lines)
            click.echo()
        elif isinstance(part, Paragraph) and sys.stdout.isatty():
            width = shutil.get_terminal_size().columns - 1
            click.echo(
                textwrap.fill(safe(part), width, break_long_words=False, break_on_hyphens=False)
            )
        else:
            click.echo(safe(part))


def _grid(grid: Grid, first: bool) -> None:
    from rich.cells import cell_len

    head, *rows = [[safe(cell) for cell in row] for row in (grid.columns, *grid.rows)]
    widths = [max(map(cell_len, cells)) for cells in zip_longest(head, *rows, fillvalue="")]
    right = [grid.holds_figures(place) for place in range(len(widths))]
    whole = sum(widths) + len(_GAP) * (len(widths) - 1)

    def line(cells: list[str]) -> str:
        pads = (" " * (width - cell_len(cell)) for width, cell in zip(widths, cells, strict=False))
        return _GAP.join(p + c if r else c + p for p, c, r in zip(pads, cells, right, strict=False))

    # Off a terminal there is no edge to wrap at, and a name should stay on one line.
    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else 1000
    if whole > room or any("\n" in cell for row in rows for cell in row):
        lines = _wrapped(grid, rows, room)
    else:
        lines = [line(head), "─" * whole, *map(line, rows)]
    if not first:
        click.echo()
    if grid.title:
        click.secho(safe(grid.title), bold=True)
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
        click.echo(safe(asked.problem))
    click.secho(safe(f"{whom(asked)}: {asked.prompt}"), bold=True)
    if asked.kind in ("choice", "pick"):
        # Players go by their shirt numbers, so a second set of numbers would mislead.
        plain = not any(choice.number for choice in asked.choices)
        choices = [f"{n}) {one}" if plain else one for n, one in enumerate(asked.options, 1)]
        line = ""
        for choice in choices:
            if line and len(line) + len(choice) > 76:
                click.echo(safe(line))
                line = ""
            line += f"  {choice}"
        click.echo(safe(line))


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
