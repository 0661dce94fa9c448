"""Founding a league: its folder, and the only league.toml that Commish ever writes."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from commish.engine import settings
from commish.engine.plugins import is_file
from commish.engine.rules import Rules
from commish.league.builtin import compose
from commish.model.fields import help_of
from commish.model.state import to_plain
from commish.model.words import tidy_name
from commish.store import sqlite, staging


def plan(folder: Path, rules: Sequence[str], name: str | None) -> tuple[Rules, str]:
    """The rules of a league not yet founded, and the text of its league.toml."""
    staging.check_free(folder, [settings.FILE])
    name = tidy_name(name or folder.resolve().name.replace("-", " ").title(), "league")
    listed = [_from_folder(rule, folder) for rule in rules]
    composed = compose({"name": name, "rules": listed}, folder)
    with composed.blaming():
        composed.check()
    return composed, "\n".join(_lines(composed))


def found(folder: Path, rules: Sequence[str], name: str | None, seed: str) -> None:
    _, text = plan(folder, rules, name)
    with staging.new_league(folder, {settings.FILE: text}) as journal:
        sqlite.SqliteStore(journal, seed).close()


def _from_folder(rule: str, folder: Path) -> str:
    """A file typed as it is seen from here must be named as it is seen from the league."""
    if not is_file(rule) or (folder / rule).exists() or not Path(rule).exists():
        return rule
    return Path(os.path.relpath(Path(rule).resolve(), folder.resolve())).as_posix()


def toml_value(value: Any) -> str:
    """A value as TOML, on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{k} = {toml_value(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return tomli_w.dumps({"v": value})[4:].strip()


def comment(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(text, 98, initial_indent="# ", subsequent_indent=f"# {indent}")


def _lines(rules: Rules) -> Iterator[str]:
    yield from comment(
        "This file is yours: Commish never rewrites it. Each option is shown at its default. "
        "To change one, take away the # before it. A change applies from the next command on."
    )
    yield f"\nname = {toml_value(rules.settings.name)}\n"
    yield from comment(
        "One base, then any overlays; later ones win. A path that ends in .py is a plugin of "
        "your own, and naming it here runs its code."
    )
    yield f"rules = {toml_value(rules.settings.rules)}\n"
    yield from comment('"engine" rolls for you; with "table" you roll real dice and type them in.')
    yield '# dice = "engine"\n'
    sections: dict[str, object] = {"standings": rules.settings.standings}
    sections |= {"season": rules.settings.season, "teams": rules.settings.teams}
    sections |= {plugin.name: rules.options_of(plugin.name) for plugin in rules.plugins}
    for section, options in sections.items():
        if options is not None:
            yield tomli_w.dumps({section: {}}).strip()
            for key, value in to_plain(options).items():
                yield from comment(help_of(type(options)).get(key, ""))
                unset = f"# Not set. To set it, write a line that starts: {key} =\n"
                yield unset if value is None else f"# {key} = {toml_value(value)}\n"
    if rules.tables:
        first = next(iter(rules.tables))
        yield from comment(
            f"Any table can be replaced by a file of your own: {', '.join(rules.tables)}. "
            f"`commish rules table {first} --toml` prints one, ready to edit. "
            "Or `add`, `change` and `remove` rows here: the page on house rules shows how."
        )
        yield f'# [tables.{first}]\n# file = "our_{first}.toml"\n'
