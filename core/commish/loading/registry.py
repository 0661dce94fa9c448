"""The hooks in force. pluggy registers and checks the implementations."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from threading import RLock
from types import ModuleType
from typing import Any

import pluggy

from commish.errors import CORE, Refused
from commish.formats.words import hint
from commish.hooks import (
    advancement,
    autoplay,
    competition,
    display,
    income,
    invariants,
    match,
    rosters,
    setup,
    site,
)
from commish.loading.dispatch import Combined, Hook, Implementation
from commish.loading.mistakes import (
    check_decorators,
    check_implementation,
    check_unseen,
    fault,
    marked_in,
    place_of,
)
from commish.loading.plugins import Loaded

CORE_SPECS = (
    setup,
    rosters,
    income,
    advancement,
    match,
    competition,
    invariants,
    display,
    site,
    autoplay,
)


def specs_in(module: ModuleType) -> dict[str, Any]:
    functions = ((name, one) for name, one in vars(module).items() if inspect.isfunction(one))
    return {name: one for name, one in functions if hasattr(one, "commish_spec")}


def _specs_of(plugin: Loaded) -> dict[str, Any]:
    if plugin.manifest.specs:
        return specs_in(plugin.submodule(plugin.manifest.specs))
    here = specs_in(plugin.module).items()
    return {name: spec for name, spec in here if spec.__module__ == plugin.module.__name__}


class Registry:
    def __init__(self, plugins: Sequence[Loaded], absent: Sequence[Loaded] = ()) -> None:
        """`absent` are plugins that others use but the league lacks: their hooks never fire."""
        self._plugins = {plugin.name: plugin for plugin in plugins}
        self._known = {plugin.name for plugin in (*plugins, *absent)}
        self._modules: dict[ModuleType, Loaded] = {}
        self._owners: dict[object, Loaded] = {}
        """By what pluggy was given."""
        self._hooks = cache(self._hook)
        self.hook: Callable[[Any], Hook] = self._hooks
        self._simulating, self._lock = False, RLock()
        own = {plugin.name: _specs_of(plugin) for plugin in (*plugins, *absent)}
        own[CORE] = {name: spec for module in CORE_SPECS for name, spec in specs_in(module).items()}
        self.specs = [
            (plugin.name, spec) for plugin in plugins for spec in own.get(plugin.name, {}).values()
        ]
        """Each hook in force, with the plugin that declares it."""
        self._managers = self._managers_for([*plugins, *absent], own)
        for plugin in plugins:
            parts = self._parts(plugin, plugin.manifest.parts, plugin.manifest.parts_with)
            self._register(plugin, [plugin.module, *parts])

    def _hook(self, asked: Any) -> Hook:
        spec, way = asked if isinstance(asked, Combined) else (asked, None)
        with self._lock:
            if getattr(spec, "simulation", False):
                self.load_simulation()
            return Hook(spec, self._implementations(spec), way)

    def load_simulation(self) -> None:
        with self._lock:
            if self._simulating:
                return
            for plugin in self._plugins.values():
                own = plugin.manifest
                parts = self._parts(plugin, own.simulation_parts, own.simulation_parts_with)
                self._register(plugin, parts)
            self._simulating = True
            self._hooks.cache_clear()

    def check_decorators(self) -> None:
        """Reading a whole package takes too long for every command, so it waits to be asked."""
        for module, plugin in self._modules.items():
            if not plugin.bundled:
                check_decorators(plugin, module, self._named())

    def _named(self) -> dict[str, Any]:
        return {spec.__name__: spec for _, spec in self.specs}

    @staticmethod
    def _managers_for(
        plugins: Sequence[Loaded], own: Mapping[str, Mapping[str, Any]]
    ) -> dict[str, pluggy.PluginManager]:
        """One serves all, unless Commish has gained a hook whose name a league's plugin had taken.

        Then the league's plugins go on meaning that one's hook.
        """
        theirs: dict[str, Any] = {}
        ours: dict[str, Any] = {}
        for plugin in plugins:
            taken, specs = ours if plugin.bundled else theirs, own.get(plugin.name, {})
            for name in sorted(specs.keys() & taken.keys()):
                message = f"the hook {name} is declared by another plugin too."
                raise fault(plugin.name, message, "Give each hook spec a name of its own.")
            taken |= specs
        managers: dict[frozenset[Any], pluggy.PluginManager] = {}
        found = {}
        for plugin in plugins:
            meant = theirs | ours if plugin.bundled else ours | theirs
            for name in (*plugin.manifest.uses, *plugin.manifest.needs, plugin.name):
                meant |= own.get(name, {})
            if (key := frozenset(meant.values())) not in managers:
                managers[key] = pluggy.PluginManager("commish")
                managers[key].add_hookspecs(
                    type("Specs", (), {n: staticmethod(s) for n, s in meant.items()})
                )
            found[plugin.name] = managers[key]
        return found

    def _parts(
        self, plugin: Loaded, always: Sequence[str], beside: Mapping[str, Sequence[str]]
    ) -> list[ModuleType]:
        more = [part for other, parts in beside.items() if other in self._plugins for part in parts]
        return [plugin.submodule(part) for part in (*always, *more)]

    def _register(self, plugin: Loaded, modules: Sequence[ModuleType]) -> None:
        manager, seen, registered = self._managers[plugin.name], [], set()
        modules = [module for module in modules if module not in self._modules]
        for module in modules:
            try:
                manager.register(hooks := marked_in(module))
            except pluggy.PluginValidationError as error:
                raise self._explain(plugin, module, error) from None
            self._modules[module] = self._owners[hooks] = plugin
            registered.add(hooks)
        # A hook of a plugin that is not installed cannot be told from a slip.
        all_known = self._known.union(plugin.manifest.parts_with).issuperset(plugin.manifest.uses)
        for name, caller in vars(manager.hook).items():
            for one in (one for one in caller.get_hookimpls() if one.plugin in registered):
                seen.append(one)
                check_implementation(plugin.name, one)
                if all_known and not (caller.has_spec() or one.optionalhook):
                    message = (
                        f"{place_of(one.function)} is not a hook here. {hint(name, self._named())}"
                    )
                    fix = (
                        "If it is another plugin's hook, name that in Plugin(needs=...) or `uses`."
                    )
                    raise fault(plugin.name, message, fix)
        for module in () if plugin.bundled else modules:
            check_unseen(plugin.name, module, seen)
            if not plugin.home.is_dir():
                check_decorators(plugin, module, self._named())

    def _explain(self, plugin: Loaded, module: ModuleType, error: Exception) -> Refused:
        """pluggy names the fault, but not what the hook offers."""
        manager = self._managers[plugin.name]
        for name, function in vars(module).items():
            if options := manager.parse_hookimpl_opts(module, name):
                one = pluggy.HookImpl(module, plugin.name, function, options)
                check_implementation(plugin.name, one)
                spec = getattr(
                    getattr(manager.hook, options["specname"] or name, None), "spec", None
                )
                offered = (*spec.argnames, *spec.kwargnames) if spec else one.argnames
                for argument in (argument for argument in one.argnames if argument not in offered):
                    message = f'{place_of(function)} has no argument "{argument}".'
                    return fault(plugin.name, message, f"It offers: {', '.join(offered)}.")
        return fault(plugin.name, " ".join(str(error).split()))

    def _implementations(self, spec: Any) -> list[Implementation]:
        # A function that two of a plugin's modules import is still one rule.
        unique = {}
        for name, plugin in self._plugins.items():
            caller = getattr(self._managers[name].hook, spec.__name__, None)
            if caller and caller.spec and caller.spec.function is spec:
                for one in caller.get_hookimpls():
                    if self._owners[one.plugin] is plugin:
                        unique[one.function] = Implementation(name, one, spec)
        return list(unique.values())


_shared = lru_cache(maxsize=32)(Registry)


def registry_for(plugins: Sequence[Loaded], absent: Sequence[Loaded]) -> Registry:
    """A registry holds nothing of a league, so those with the same bundled plugins share one.

    Anybody else's plugin is looked at afresh each time: it may have changed, and its stand-ins
    may answer hooks that a league which never plays itself must not hear from.
    """
    make = _shared if all(one.bundled for one in (*plugins, *absent)) else Registry
    return make(tuple(plugins), tuple(absent))
