"""A league's plugins, composed. This is the machinery behind `Rules`, and no plugin is given it."""

import hashlib
import json
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from attrs import evolve

from commish.display.forms import Form, describe
from commish.engine.rules import Rules
from commish.errors import Refused
from commish.formats.strict import structure
from commish.hooks import setup
from commish.loading.commands import Command, Commands, name_commands, takes_extra
from commish.loading.configuration import configure
from commish.loading.finder import Finder
from commish.loading.keys import KeySet
from commish.loading.plugins import Loaded, failure
from commish.loading.registry import registry_for
from commish.loading.settings import SETTINGS_FILE
from commish.loading.table_set import TableSet
from commish.model.state import Plain, to_plain
from commish.version import __version__


class Composition:
    def __init__(
        self,
        config: Mapping[str, Any],
        folder: Path,
        core: Loaded,
        texts: Mapping[str, str],
        release: str = __version__,
    ) -> None:
        """`config` is what league.toml holds; its paths start from `folder`.

        `texts` are tables as the journal kept them, to use in place of any file, and `release`
        is the version of Commish that kept them.
        """
        self.release, self.config = release, config
        self.folder, self.file, self._texts = folder, folder / SETTINGS_FILE, texts
        where = str(self.file)
        finder = Finder(folder, where)
        named = structure(config.get("rules", []), tuple[str, ...], f"{where}, rules")
        self.plugins = [core, *finder.compose(named)]
        self.base = next(one.name for one in self.plugins if one.manifest.role == "base")
        self.configuration = configure(config, self.plugins, finder.installed, where)
        used = {
            name
            for plugin in self.plugins
            for name in set(plugin.manifest.uses) - plugin.manifest.parts_with.keys()
        }
        absent = used.intersection(finder.installed) - {plugin.name for plugin in self.plugins}
        self.registry = registry_for(self.plugins, [finder.load(name) for name in sorted(absent)])
        self.rules = Rules(self)

    def _declared(self, spec: Any) -> list[tuple[Loaded, Any]]:
        by_name = {plugin.name: plugin for plugin in self.plugins}
        return [(by_name[plugin], answer) for plugin, answer in self.rules.declared(spec)]

    @cached_property
    def tables(self) -> TableSet:
        edits = self.rules.settings.tables
        return TableSet(self._declared(setup.tables), self.plugins, edits, self.file, self._texts)

    @cached_property
    def keys(self) -> KeySet:
        return KeySet(self._declared(setup.keys))

    @cached_property
    def commands(self) -> Commands:
        return name_commands(self._declared(setup.commands))

    @cached_property
    def _names(self) -> dict[type, str]:
        return {cls: name for name, (_, cls) in self.commands.items()}

    def name_of(self, cls: type[Command]) -> str:
        """What a command goes by in this league."""
        return self._names.get(cls, cls.command)

    def form(self, cls: type[Command]) -> Form:
        added = self.keys.added(cls.command) if takes_extra(cls) else ()
        return Form(self.name_of(cls), describe(cls), added)

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Turn an error that arises in a plugin's code into a refusal that names it."""
        try:
            yield
        except Refused:
            raise
        except Exception as error:
            files = (Path(frame.filename) for frame in traceback.extract_tb(error.__traceback__))
            ran = [
                one for file in files for one in self.plugins[1:] if file.is_relative_to(one.home)
            ]
            if isinstance(error, RecursionError):  # it ends wherever the stack happens to run out
                ran = [one for one in ran if not one.bundled] or ran
            if ran:
                raise failure(ran[-1].name, ran[-1].home, error) from error
            raise

    def check(self) -> None:
        """Load all that is otherwise loaded on first use, and refuse with every fault."""
        rules, faults = self.rules, []
        with self.blaming():
            self.registry.load_simulation()
            self.registry.check_decorators()
            _ = rules.sequences, rules.commands, rules.terms, self.keys
            for name in self.tables.declarations:
                try:
                    self.tables.rows(name)
                except Refused as refused:
                    faults += refused.reasons
            if not faults and rules.open_lists:
                faults = [evolve(one, plugin=by) for by, one in rules.declared(setup.check_rules)]
        if faults:
            raise Refused(faults)

    @cached_property
    def snapshot(self) -> Plain:
        """All that is in force, for the journal."""
        for name in filter(self.tables.is_changed, self.tables.declarations):
            self.tables.rows(name)
        return {
            "plugins": {
                one.name: self.release if one.bundled else one.version for one in self.plugins
            },
            "settings": to_plain(self.rules.settings),
            "options": {name: to_plain(one) for name, one in self.configuration.options.items()},
            "tables": {name: self.tables.text(name) for name in self.tables.declarations},
        }

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(self.snapshot)


def fingerprint_of(snapshot: Plain) -> str:
    return hashlib.sha256(json.dumps(snapshot).encode()).hexdigest()[:16]
