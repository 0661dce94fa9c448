"""A configuration to simulate, in a form that can be sent to any worker."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from attrs import field, frozen

from commish import Refused, Rules
from commish.builtin import compose
from commish.engine.rules import composition_of
from commish.errors import refusal
from commish.formats.text import read_text
from commish.formats.toml import read_toml
from commish.loading.finder import is_file
from commish.loading.settings import SETTINGS_FILE

MOST_KEPT = 32
MOST_JOBS = 61  # all that Windows allows
_composed: dict[str, Rules] = {}


@frozen
class Config:
    typed: str
    path: Path
    toml: dict[str, Any]
    tables: dict[str, str]
    sources: dict[str, str]
    """The text of each one-file plugin, as `rules` names it."""
    versions: dict[str, str]
    token: str = field(factory=lambda: uuid4().hex)

    def rules(self) -> Rules:
        """Composed once in each process."""
        if self.token not in _composed:
            _keep(self.token, self._compose())
        return _composed[self.token]

    def _compose(self) -> Rules:
        folder = self.path.parent
        if all(_holds(folder / name, text) for name, text in self.sources.items()):
            rules = compose(self.toml, folder, self.tables)
        else:  # a worker on another machine
            with TemporaryDirectory() as scratch:
                for name, text in self.sources.items():
                    Path(scratch, Path(name).name).write_text(text, "utf-8")
                named = [Path(rule).name if is_file(rule) else rule for rule in self.toml["rules"]]
                rules = compose(self.toml | {"rules": named}, Path(scratch), self.tables)
        for plugin in rules.plugins:
            if (wanted := self.versions.get(plugin.name)) != plugin.version:
                message = f"A worker has {plugin.name} {plugin.version}, and this machine {wanted}."
                raise refusal("worker_differs", message, "Install the same on each.")
        return rules


def read_config(typed: str, path: Path) -> Config:
    """From a file like league.toml, which needs no `name`; or from a league's folder."""
    path = path / SETTINGS_FILE if path.is_dir() else path
    if is_file(path.name):
        fix = "Name it in the `rules` of a copy of league.toml, and simulate that."
        raise refusal("bad_file", f"{path}: is a plugin, not a configuration.", fix)
    toml = {"name": path.stem} | read_toml(path)
    with naming(path):
        rules = compose(toml, path.parent)
        rules.check()
    sources = {rule: read_text(path.parent / rule) for rule in toml["rules"] if is_file(rule)}
    snapshot = composition_of(rules).snapshot
    config = Config(typed, path.absolute(), toml, snapshot["tables"], sources, snapshot["plugins"])
    _keep(config.token, rules)
    return config


@contextmanager
def naming(path: Path, when: str = "") -> Iterator[None]:
    """Have a refusal name this file, which the rules take to be called league.toml."""
    try:
        yield
    except Refused as refused:
        for reason in refused.reasons:
            reason.place = reason.place.replace(SETTINGS_FILE, path.name)
            if when or path.name not in reason.place:
                reason.place = reason.at(f"{path}{when}").place
        raise


def _keep(token: str, rules: Rules) -> None:
    # A cluster's workers outlive many runs.
    for old in list(_composed)[:-MOST_KEPT]:
        _composed.pop(old, None)
    _composed[token] = rules


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and read_text(path) == text
