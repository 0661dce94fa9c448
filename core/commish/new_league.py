"""Founding a league in a folder."""

import os
from collections.abc import Sequence
from pathlib import Path

from commish.builtin import compose
from commish.engine.rules import Rules
from commish.formats.words import tidy_name
from commish.journal import staging
from commish.journal.database import new_journal
from commish.loading.finder import is_file
from commish.loading.settings import SETTINGS_FILE
from commish.rulebook.league_file import league_file


def plan_league(folder: Path, rules: Sequence[str], name: str | None) -> tuple[Rules, str]:
    """The rules of a league not yet founded, and the text of its league.toml."""
    staging.check_free(folder, [SETTINGS_FILE])
    name = tidy_name(name or folder.resolve().name.replace("-", " ").title(), "league")
    listed = [_from_folder(rule, folder) for rule in rules]
    composed = compose({"name": name, "rules": listed}, folder)
    composed.check()
    return composed, "\n".join(league_file(composed))


def found_league(folder: Path, rules: Sequence[str], name: str | None, seed: str) -> None:
    _, text = plan_league(folder, rules, name)
    with staging.new_league(folder, {SETTINGS_FILE: text}) as path, new_journal(path) as journal:
        journal.found(seed)


def _from_folder(rule: str, folder: Path) -> str:
    """A file typed as it is seen from here must be named as it is seen from the league."""
    if not is_file(rule) or (folder / rule).exists() or not Path(rule).exists():
        return rule
    return Path(os.path.relpath(Path(rule).resolve(), folder.resolve())).as_posix()
