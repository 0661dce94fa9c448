"""Hook implementations, checked by pluggy and kept in `rules` order with their plugin's name."""

from collections.abc import Callable, Iterable
from functools import cache
from types import FunctionType, MethodType, ModuleType
from typing import Any

import pluggy

from commish.engine import mistakes
from commish.engine.calls import Implementation
from commish.engine.mistakes import fault, place_of
from commish.engine.plugins import Loaded
from commish.hooks import (
    advancement,
    autoplay,
    competition,
    display,
    income,
    match,
    rosters,
    setup,
    site,
)
from commish.model.words import hint

CORE_SPECS = (setup, rosters, income, advancement, match, competition, display, site, autoplay)
Spec = Callable[..., Any]


class _Marked:
    """A module's marked functions alone, since pluggy is slow over each name that it is shown."""

    __slots__ = ("__dict__", "_module")

    def __init__(self, module: ModuleType, mark: str) -> None:
        self._module = module
        for name, thing in vars(module).items():
            if type(thing) in (FunctionType, MethodType) and hasattr(thing, mark):
                setattr(self, name, thing)

    def __dir__(self) -> Iterable[str]:
        return vars(self)

    def __repr__(self) -> str:
        return repr(self._module)


class Registry:
    def __init__(self, plugins: list[Loaded], absent: Iterable[Loaded]) -> None:
        """`absent` are plugins that others use but the league lacks: their hooks never fire."""
        self._manager = pluggy.PluginManager("commish")
        self._modules: list[tuple[Loaded, ModuleType]] = []
        self._owners: dict[object, str] = {}
        self.implementations = cache(self._implementations)
        self.specs: dict[str, tuple[str, Spec]] = {}
        """Each hook in force, with the plugin that declares it."""
        for module in CORE_SPECS:
            self._declare(module, plugins[0].name)
        for plugin in plugins:
            if plugin.manifest.specs:
                self._declare(plugin.submodule(plugin.manifest.specs), plugin.name)
        present = {plugin.name for plugin in plugins}
        known = set(present)
        for plugin in absent:
            known.add(plugin.name)
            if plugin.manifest.specs:
                self._manager.add_hookspecs(plugin.submodule(plugin.manifest.specs))
        for plugin in plugins:
            all_known = known.union(plugin.manifest.parts_with).issuperset(plugin.manifest.uses)
            more = (
                parts for other, parts in plugin.manifest.parts_with.items() if other in present
            )
            for module in (plugin.module, *map(plugin.submodule, sum(more, plugin.manifest.parts))):
                self._register(plugin.name, module, all_known)
                self._modules.append((plugin, module))
        self.check_decorators(lone_files=True)

    def check_decorators(self, lone_files: bool = False) -> None:
        """Reading a whole package takes too long for every command, so it waits to be asked."""
        for plugin, module in self._modules:
            if not (lone_files and hasattr(plugin.module, "__path__")):
                mistakes.check_decorators(plugin.name, plugin.home, module, self.specs)

    def _implementations(self, spec: Spec) -> tuple[Implementation, ...]:
        caller = getattr(self._manager.hook, spec.__name__)
        places = {name: place for place, name in enumerate(caller.spec.argnames)}
        # A function that two of a plugin's modules import is still one rule.
        unique = {each.function: each for each in caller.get_hookimpls()}
        return tuple(
            Implementation(
                self._owners[each.plugin],
                each.function,
                {n: places[n] for n in each.argnames + each.kwargnames if n in places},
                spec,
            )
            for each in unique.values()
        )

    def _declare(self, module: ModuleType, plugin: str) -> None:
        marked: Any = _Marked(module, "commish_spec")
        try:
            self._manager.add_hookspecs(marked)
        except ValueError as error:
            raise fault(plugin, f"{error}. Give each hook spec a name of its own.") from error
        self.specs |= {name: (plugin, spec) for name, spec in vars(marked).items()}

    def _register(self, plugin: str, module: ModuleType, all_known: bool) -> None:
        marked = _Marked(module, "commish_impl")
        for name, function in vars(marked).items():
            options = function.commish_impl
            self._check(plugin, options.get("specname") or name, function, options, all_known)
        self._owners[marked] = plugin
        self._manager.register(marked, module.__name__)

    def _check(self, plugin: str, name: str, function: Any, options: Any, all_known: bool) -> None:
        for option in ("tryfirst", "trylast", "wrapper", "hookwrapper"):
            if options.get(option):
                message = f"{name} sets {option}. Remove it: the order is that of `rules`."
                raise fault(plugin, message)
        spec = getattr(getattr(self._manager.hook, name, None), "spec", None)
        if spec is None:
            if all_known:
                advice = hint(name, self.specs)
                other = "If it is another plugin's hook, name that in Plugin(needs=...) or `uses`."
                raise fault(plugin, f"{place_of(function)} is not a hook here. {advice} {other}")
            return
        code = function.__code__
        for argument in code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())]:
            if argument not in spec.argnames:
                takes = ", ".join(spec.argnames)
                raise fault(
                    plugin,
                    f'{place_of(function)} has no argument "{argument}". It offers: {takes}.',
                )
