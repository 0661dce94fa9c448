"""Putting stories, tables and questions on the terminal."""

import re
import sys
from collections.abc import Iterable

import click

from commish.model.journal import Question, Told
from commish.model.pages import Grid

# Not compiled here, since --json needs neither.
_FIGURE = r"[-+$]*[\d,.]*(-\d+)?%?( ± [$\d,.%]+)?( \*)?"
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


def blocks(parts: Iterable[str | Grid]) -> None:
    for place, part in enumerate(parts):
        if isinstance(part, Grid):
            _grid(part, first=not place)
        else:
            click.echo(safe(part))


def _grid(grid: Grid, first: bool) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    rows = [[safe(cell) for cell in row] for row in grid.rows]
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(grid.columns):
        figures = all(re.fullmatch(_FIGURE, row[place]) for row in rows)
        spaced = any(" " in row[place] for row in rows)
        table.add_column(
            Text(safe(heading)),
            justify="right" if figures and any(row[place] for row in rows) else "left",
            no_wrap=figures and not spaced,
            overflow="fold",
        )
    for row in rows:
        table.add_row(*map(Text, row))
    # Off a terminal there is no edge to wrap at, and a name should stay on one line.
    console = Console(width=None if sys.stdout.isatty() else 1000)
    with console.capture() as captured:
        console.print(table)
    if not first:
        click.echo()
    if grid.title:
        click.secho(safe(grid.title), bold=True)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))


def whom(question: Question) -> str:
    return f"{question.coach} ({question.team})" if question.coach else "The commissioner"


def question(asked: Question) -> None:
    if asked.problem:
        click.echo(safe(asked.problem))
    click.secho(safe(f"{whom(asked)}: {asked.prompt}"), bold=True)
    if asked.kind in ("choice", "pick"):
        # Players go by their shirt numbers, so a second set of numbers would mislead.
        plain = not any(option.startswith("#") for option in asked.options)
        choices = [f"{n}) {one}" if plain else one for n, one in enumerate(asked.options, 1)]
        line = ""
        for choice in choices:
            if line and len(line) + len(choice) > 76:
                click.echo(safe(line))
                line = ""
            line += f"  {choice}"
        click.echo(safe(line))
