"""Documents into HTML."""

import re
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from commish.engine.view import View
from commish.model.pages import Grid
from commish.model.site import Panel
from commish.site.parts import Document, Link, Tag

_FIGURE = re.compile(r"[-+$]*\d[\d,.-]*( ?\w{1,2}|%)?( ± [$\d,.%]+)?( \*)?")
_FOLDERS = re.compile(r"(?<![\w/:.<)])(?:~?/|[A-Za-z]:\\)(?:[^\s/\\<>]+[/\\])+")
_DICE = re.compile(r"(\b\d*D\d+ \d+(?: \([\d+]+\))?)")
_LONG = 40


def _styles(grid: Grid) -> list[str]:
    """Each column's class: figures line up on the right, and prose has room to wrap."""
    styles = []
    for place in range(len(grid.columns)):
        cells = [row[place] for row in grid.rows if place < len(row) and row[place] != ""]
        if cells and all(_FIGURE.fullmatch(str(cell)) for cell in cells):
            styles.append("figure")
        else:
            long = any(isinstance(cell, str) and len(cell) > _LONG for cell in cells)
            styles.append("prose" if long else "")
    return styles


def _without_paths(league: Path) -> Callable[[object], object]:
    """Every value passes through this, so no story or option can show where files are kept."""
    known = [f"{f}{slash}" for f in (league.resolve(), league.absolute()) for slash in "/\\"]

    def finalize(value: object) -> object:
        if isinstance(value, Markup) or not isinstance(value, str | Path):
            return "" if value is None else value
        text = str(value)
        if "/" not in text and "\\" not in text:
            return text
        for folder in known:
            text = text.replace(folder, "")
        return _FOLDERS.sub("", text)

    return finalize


def _is(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, kind)


def environment(league: Path = Path()) -> Environment:
    jinja = Environment(
        loader=PackageLoader("commish.site"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_without_paths(league),
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.tests.update(
        link=_is(Link), tag=_is(Tag), grid=_is(Grid), panel=_is(Panel), list=_is(list)
    )
    jinja.filters.update(styles=_styles, split_dice=_DICE.split)
    return jinja


def render(view: View, documents: Sequence[Document], menu: Sequence[Link]) -> dict[str, str]:
    jinja = environment(view.rules.folder)
    shared = {"league": view.league.name, "season": view.league.season.number, "menu": menu}
    written = {
        page.name: jinja.get_template(page.template).render(shared | page.extra, page=page)
        for page in documents
    }
    for sheet in ("site.css", "print.css"):
        written[sheet] = (files("commish.site") / "templates" / sheet).read_text("utf-8")
    return written
