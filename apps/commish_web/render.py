"""Documents into HTML."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from commish import Grid, Panel, View
from commish.engine.rules import composition_of
from commish_web.cells import CellWriter
from commish_web.layout import layout_of
from commish_web.parts import Document, Link, Tag

_DICE = re.compile(r"(\b\d*D\d+ \d+(?: \([\d+]+\))?)")
STYLE_SHEETS = ("site.css", "print.css")


def _is(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, kind)


def environment(folder: Path = Path(), root: str = "") -> Environment:
    """The templates of the league in `folder`, compiled once. Every address starts with `root`."""
    return _environment(folder.absolute(), root)


@lru_cache(maxsize=8)
def _environment(league: Path, root: str) -> Environment:
    writer = CellWriter(league, root)
    jinja = Environment(
        loader=PackageLoader("commish_web"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=writer.finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals.update(root=root, live=None, write=writer)
    jinja.tests.update(
        link=_is(Link),
        tag=_is(Tag),
        grid=_is(Grid),
        panel=_is(Panel),
        list=_is(list),
    )
    jinja.filters.update(layout=layout_of, split_dice=_DICE.split)
    return jinja


def render(view: View, page: Document, menu: Sequence[Link], live: object = None) -> str:
    jinja = environment(composition_of(view.rules).folder, "" if live is None else "/")
    shared = {"league": view.league.name, "season": view.league.season.number, "menu": menu}
    return jinja.get_template(page.template).render(shared | page.extra, page=page, live=live)


def style_sheet(name: str) -> str:
    return (files("commish_web") / "templates" / name).read_text("utf-8")
