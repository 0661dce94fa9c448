"""A league's rules: its plugins composed, with their options, tables, sequences and commands."""

import hashlib
import json
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import attrs

from commish.engine import settings, tables
from commish.engine.actions import Command, Keys
from commish.engine.plugins import Finder, Loaded, failure, name_of
from commish.engine.registry import Registry, Spec
from commish.engine.settings import Settings
from commish.engine.steps import Slot, arrange
from commish.engine.tables import R, Rows, Table
from commish.engine.toml import read_text, read_toml
from commish.hooks import rosters, setup
from commish.model.catalogue import TeamList, Terms
from commish.model.errors import Objection, Refused, refusal
from commish.model.fields import fields_of
from commish.model.files import PLACES, read_keys
from commish.model.state import Plain, to_plain
from commish.model.strict import structure, unknown_key
from commish.model.words import find_in, hint

T = TypeVar("T")
Commands = Mapping[str, tuple[str, type[Command]]]
_CORE_KEYS = [field.name for field in fields_of(Settings)]


class Rules:
    def __init__(
        self,
        config: Mapping[str, Any],
        folder: Path,
        core: Loaded,
        core_commands: Commands,
        texts: Mapping[str, str],
    ) -> None:
        """`config` is what league.toml holds; its paths start from `folder`.

        `texts` are tables as the journal kept them, to use in place of any file.
        """
        self._texts = texts
        self._core_commands = core_commands
        self.folder = folder
        self._where = where = str(folder / settings.FILE)
        named = structure(config.get("rules", []), tuple[str, ...], f"{where}, rules")
        finder = Finder(folder, where)
        self.plugins = [core, *finder.compose(named)]
        self._options: dict[str, Any] = {}
        self._rows: dict[str, Rows[Any]] = {}
        self.idle_sections: list[str] = []
        """Sections of league.toml that belong to a rule set which is not in force."""
        self.settings = self._configure(config, list(finder.installed))
        used = {
            name
            for plugin in self.plugins
            for name in set(plugin.manifest.uses) - plugin.manifest.parts_with.keys()
        }
        absent = sorted(name for name in used if not self.has(name) and name in finder.installed)
        self.registry = Registry(self.plugins, map(finder.load, absent))

    def has(self, plugin: str) -> bool:
        return any(loaded.name == plugin for loaded in self.plugins)

    def rule_set(self, plugin: str) -> str:
        """A commissioner chose a base, and has never heard of its foundation."""
        roles = {one.name: one.manifest.role for one in self.plugins}
        bases = (name for name, role in roles.items() if role == "base")
        return next(bases) if roles.get(plugin) == "foundation" else plugin

    def options(self, cls: type[T]) -> T:
        """A plugin's options. A foundation's are those of the base, whose class extends them."""
        found: T | None = self._options_by_class.get(cls)
        if found is None:
            raise LookupError(f"no plugin in force has {cls.__name__} as its options")
        return found

    @cached_property
    def _options_by_class(self) -> dict[type, Any]:
        return {cls: one for one in reversed(self._options.values()) for cls in type(one).__mro__}

    def options_of(self, plugin: str) -> object | None:
        return self._options.get(plugin)

    def declared(self, spec: Spec) -> list[tuple[str, Any]]:
        """Every answer to a set-up hook, with the plugin that gave it."""
        each = self.registry.implementations(spec)
        return [(one.plugin, answer) for one in each for answer in one.several((self,))]

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Turn an error that arises in a plugin's code into a refusal that names it."""
        try:
            yield
        except Refused:
            raise
        except Exception as error:
            import traceback

            for frame in reversed(traceback.extract_tb(error.__traceback__)):
                for plugin in self.plugins[1:]:
                    if Path(frame.filename).is_relative_to(plugin.home):
                        raise failure(plugin.name, plugin.home, error) from error
            raise

    @cached_property
    def terms(self) -> Terms:
        answers = self.declared(setup.terms)
        return answers[-1][1] if answers else Terms()

    @cached_property
    def sequences(self) -> dict[str, list[Slot]]:
        names = [name for plugin in self.plugins for name in plugin.manifest.sequences]
        return arrange(names, self.declared(setup.steps))

    @cached_property
    def commands(self) -> Commands:
        """Each with its plugin. The core's are not copied in, since that would import them all."""
        core: Any = self._core_commands
        found: ChainMap[str, tuple[str, type[Command]]] = ChainMap({}, core)
        for plugin, cls in self.declared(setup.commands):
            if cls.command in found:
                message = f'{plugin} and {found[cls.command][0]} both have "{cls.command}".'
                raise Refused([Objection("plugin_error", f"{message} Rename one.", plugin)])
            found[cls.command] = (plugin, cls)
        return found

    @cached_property
    def team_lists(self) -> dict[str, TeamList]:
        return {found.name: found for _, found in self.declared(rosters.team_lists)}

    @cached_property
    def open_lists(self) -> list[str]:
        """The names of the lists that a new team may choose."""
        where = f"{self._where}, teams, allowed_lists"
        allowed = [self.team_list(name, where).name for name in self.settings.teams.allowed_lists]
        playable = (name for name, one in self.team_lists.items() if one.playable)
        return [name for name in playable if name in allowed or not allowed]

    def team_list(self, name: str, where: str = "") -> TeamList:
        return self.team_lists.get(name) or find_in(name, self.team_lists, "team list", where)

    @cached_property
    def _keys(self) -> list[Keys]:
        return [keys for _, keys in self.declared(setup.keys)]

    def keys(self, place: str) -> list[Keys]:
        return [keys for keys in self._keys if keys.place == place]

    @cached_property
    def _key_owners(self) -> dict[str, dict[str, type]]:
        """By place, the class that each key is a field of."""
        found: dict[str, dict[str, type]] = {}
        for keys in self._keys:
            owned = {field.name: keys.fields for field in fields_of(keys.fields)}
            found.setdefault(keys.place, {}).update(owned)
        return found

    def sift_keys(self, place: str, extra: dict[str, Any], where: str) -> Iterator[Objection]:
        """Object to each key that is unknown or ill-typed, and take it out so work can go on."""
        if not extra:
            return
        owners = self._key_owners.get(place, {})
        for key in list(extra):
            try:
                if key not in owners:
                    raise Refused([self._stray(key, place, where)])
                read_keys({key: extra[key]}, owners[key], where)
            except Refused as refused:
                del extra[key]
                yield from refused.reasons

    def _names_at(self, place: str) -> list[str]:
        return [*(PLACES[place].keys if place in PLACES else ()), *self._key_owners.get(place, ())]

    def _stray(self, key: str, place: str, where: str) -> Objection:
        for other, home in PLACES.items():
            if other.split(".")[0] == place.split(".")[0] and key in self._names_at(other):
                return Objection("unknown_key", f'{where}: "{key}" belongs {home.whereabouts}.')
        return unknown_key(key, self._names_at(place), where)

    @cached_property
    def tables(self) -> dict[str, list[tuple[str, Table[Any]]]]:
        """Each table's declarations with their plugins. The last is in force."""
        found: dict[str, list[tuple[str, Table[Any]]]] = {}
        for plugin, table in self.declared(setup.tables):
            found.setdefault(table.name, []).append((plugin, table))
        for name in self.settings.tables.keys() - found.keys():
            message = f'there is no table called "{name}". {hint(name, found)}'
            raise refusal("unknown_table", f"{self._where}, tables: {message}")
        return found

    def _table_file(self, name: str) -> Path:
        amendment = self.settings.tables.get(name)
        if amendment and amendment.file:
            return self.folder / amendment.file
        file = self.tables[name][-1][1].file if name in self.tables else None
        if file is None:
            raise LookupError(f"no plugin's `tables` hook gives a file for the table {name}")
        return file

    def table_place(self, name: str) -> str:
        """Where to send somebody who has a fault in a table to mend."""
        amendment = self.settings.tables.get(name)
        if amendment and amendment.inline:
            return f"{self._where}, tables.{name}"
        return str(self._table_file(name))

    def table_text(self, name: str) -> str:
        """The table in force, as a file would hold it."""
        if name in self._texts:
            return self._texts[name]
        file, amendment = self._table_file(name), self.settings.tables.get(name)
        if not (amendment and amendment.inline):
            return read_text(file)
        import tomli_w

        return tomli_w.dumps(amendment.apply(read_toml(file), self.table_place(name)))

    def loaded(self, table: Table[R]) -> Rows[R]:
        rows = self._rows.get(table.name)
        if rows is None:
            text, where = self.table_text(table.name), self.table_place(table.name)
            # The plugin in force may have given the rows more columns than the asker knows of.
            declared = self.tables[table.name][-1][1]
            rows = self._rows[table.name] = tables.load(declared, text, where)
        return rows

    def rows(self, table: Table[R]) -> Sequence[R]:
        return self.loaded(table).rows

    def check(self) -> None:
        """Load all that is otherwise loaded on first use, and refuse with every fault."""
        self.registry.check_decorators()
        faults = []
        for name in ("sequences", "commands", "terms"):
            getattr(self, name)
        for declarations in self.tables.values():
            try:
                self.loaded(declarations[-1][1])
            except Refused as refused:
                faults += refused.reasons
        if not faults and self.open_lists:
            for plugin, objection in self.declared(setup.check_rules):
                faults.append(Objection(objection.code, objection.message, plugin))
        if faults:
            raise Refused(faults)

    @cached_property
    def snapshot(self) -> Plain:
        """All that is in force, for the journal."""
        for name in self.settings.tables:
            self.loaded(self.tables[name][-1][1])
        return {
            "plugins": {plugin.name: plugin.version for plugin in self.plugins},
            "settings": to_plain(self.settings),
            "options": {name: to_plain(options) for name, options in self._options.items()},
            "tables": {name: self.table_text(name) for name in self.tables},
        }

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(self.snapshot).encode()).hexdigest()[:16]

    def _section_of(self, key: str) -> str | None:
        sections = {field.name: field.type for field in fields_of(Settings)}
        sections |= {plugin.name: plugin.manifest.options for plugin in self.plugins}
        owners = ((name, cls) for name, cls in sections.items() if cls and attrs.has(cls))
        return next((name for name, cls in owners if key in attrs.fields_dict(cls)), None)

    def _configure(self, config: Mapping[str, Any], installed: list[str]) -> Settings:
        where = self._where
        own = {key: config[key] for key in _CORE_KEYS if key in config}
        for plugin in reversed(self.plugins):
            for section, defaults in plugin.manifest.settings.items():
                if isinstance(own.setdefault(section, {}), Mapping):
                    own[section] = {**defaults, **own[section]}
        faults: list[Objection] = []

        def read(data: Any, cls: type, place: str) -> Any:
            try:
                return structure(data, cls, place)
            except Refused as refused:
                faults.extend(refused.reasons)
                return None

        found: Settings = read(own, Settings, where)
        for plugin in self.plugins:
            if cls := plugin.manifest.options:
                section = config.get(plugin.name, {})
                self._options[plugin.name] = read(section, cls, f"{where}, {plugin.name}")
        idle = [*installed, *map(name_of, found.former_rules if found else ())]
        for key in config:
            if key in _CORE_KEYS or key in self._options:
                continue
            if self.has(key):
                message = f"{where}, {key}: this plugin has no options. Remove its section."
                faults += [Objection("unknown_key", message)] if config[key] else []
            elif key in idle:
                self.idle_sections.append(key)
            else:
                faults.append(unknown_key(key, [*_CORE_KEYS, *self._options], where))
        for fault in faults:
            place, _, rest = fault.message.partition(': "')
            if fault.code == "unknown_key" and (key := rest.partition('"')[0]) in _CORE_KEYS:
                fault.message = f'{place}: "{key}" belongs at the top, above every [section].'
            elif fault.code == "unknown_key" and (home := self._section_of(key)):
                fault.message = f'{place}: "{key}" belongs under [{home}]. Move it there.'
        if faults:
            raise Refused(faults)
        return found
