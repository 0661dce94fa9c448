"""What is in force, as a plugin reads it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from commish.engine.steps import Slot, arrange
from commish.formats.words import find_in
from commish.hooks import rosters, setup
from commish.loading.commands import Commands
from commish.loading.keys import Keys
from commish.loading.tables import R, Rows, Table
from commish.model.catalogue import Characteristic, TeamList, Terms

if TYPE_CHECKING:
    from commish.engine.composition import Composition

T = TypeVar("T")


class Rules:
    def __init__(self, composition: "Composition") -> None:
        self._composition = composition
        self.plugins = tuple(composition.plugins)
        self.settings = composition.configuration.settings
        given = reversed(composition.configuration.options.values())
        self._options = {cls: one for one in given for cls in type(one).__mro__}

    def has(self, plugin: str) -> bool:
        return any(loaded.name == plugin for loaded in self.plugins)

    def predate(self, release: str) -> bool:
        """Whether a correction is running an entry from before that release of Commish again.

        A rule whose results that release changed uses it to leave the past as it was played.
        """
        return _numbers(self._composition.release) < _numbers(release)

    def rule_set(self, plugin: str) -> str:
        """A commissioner chose a base, and has never heard of its foundation."""
        roles = {one.name: one.manifest.role for one in self.plugins}
        return composition_of(self).base if roles.get(plugin) == "foundation" else plugin

    def options(self, cls: type[T]) -> T:
        """A plugin's options. A foundation's are those of the base, whose class extends them."""
        found: T | None = self._options.get(cls)
        if found is None:
            raise LookupError(f"no plugin in force has {cls.__name__} as its options")
        return found

    def options_of(self, plugin: str) -> object | None:
        return self._composition.configuration.options.get(plugin)

    def declared(self, spec: Callable[..., Any]) -> list[tuple[str, Any]]:
        """Every answer to a set-up hook, with the plugin that gave it."""
        return self._composition.registry.hook(spec).attributed(self)

    @cached_property
    def terms(self) -> Terms:
        answers = self.declared(setup.terms)
        return answers[-1][1] if answers else Terms()

    @cached_property
    def characteristics(self) -> dict[str, Characteristic]:
        """Those that a plugin has described."""
        return {one.key: one for _, one in self.declared(setup.characteristics)}

    def characteristic(self, key: str) -> Characteristic:
        """Unless a plugin has described it, it is a plain number, and higher is better."""
        return self.characteristics.get(key) or _plain_characteristic(key)

    def written(self, stats: Mapping[str, int]) -> dict[str, int | str]:
        """A player's figures as a roster has them."""
        described = {key: one.written(stats.get(key)) for key, one in self.characteristics.items()}
        return {**described, **{key: stats[key] for key in stats if key not in described}}

    @cached_property
    def sequences(self) -> dict[str, list[Slot]]:
        names = [name for plugin in self.plugins for name in plugin.manifest.sequences]
        return arrange(names, self.declared(setup.steps))

    @property
    def commands(self) -> Commands:
        return self._composition.commands

    @cached_property
    def team_lists(self) -> dict[str, TeamList]:
        return {found.name: found for _, found in self.declared(rosters.team_lists)}

    @cached_property
    def open_lists(self) -> list[str]:
        """The names of the lists that a new team may choose."""
        where = f"{self._composition.file}, teams, allowed_lists"
        allowed = [self.team_list(name, where).name for name in self.settings.teams.allowed_lists]
        playable = (name for name, one in self.team_lists.items() if one.playable)
        return [name for name in playable if name in allowed or not allowed]

    def team_list(self, name: str, where: str = "") -> TeamList:
        return self.team_lists.get(name) or find_in(name, self.team_lists, "team list", where)

    def keys(self, place: str) -> list[Keys]:
        return self._composition.keys.at(place)

    @property
    def tables(self) -> dict[str, list[tuple[str, Table[Any]]]]:
        """Each table's declarations with their plugins. The last is in force."""
        return self._composition.tables.declarations

    def table(self, name: str) -> Table[Any]:
        """Any plugin's, by its name in `commish rules table`: for `rows`, `look_up` or `ctx.table`."""
        return find_in(name, self.tables, "table")[-1][1]

    def table_place(self, name: str) -> str:
        """Where to send somebody who has a fault in a table to mend."""
        return self._composition.tables.place(name)

    def loaded(self, table: Table[R]) -> Rows[R]:
        return self._composition.tables.rows_of(table)

    def rows(self, table: Table[R]) -> Sequence[R]:
        return self._composition.tables.rows_of(table).rows

    def check(self) -> None:
        """Refuse with every fault in the plugins, the options and the tables."""
        self._composition.check()


@cache
def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


@cache
def _plain_characteristic(key: str) -> Characteristic:
    return Characteristic(key)


def composition_of(rules: Rules) -> "Composition":
    """For Commish's own commands. It is not exported, so a plugin goes no further than `Rules`."""
    return rules._composition  # noqa: SLF001
