"""Finding the plugins that a league names, and putting them in order."""

import hashlib
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from attrs import Factory, frozen

from commish.engine import entry_points
from commish.engine.mistakes import check_repeats
from commish.engine.toml import read_text
from commish.model.errors import Objection, Refused, refusal
from commish.model.words import fold, hint, listed


@frozen(kw_only=True)
class Plugin:
    """What a plugin says of itself, as `PLUGIN` in its module. A simple overlay needs none."""

    role: Literal["base", "overlay", "foundation"] = "overlay"
    """A foundation is shared by bases, and is only ever loaded for the league's base."""
    version: str = ""
    needs: tuple[str, ...] = ()
    """Plugins that are loaded before this one."""
    uses: tuple[str, ...] = ()
    """Plugins whose hooks it implements, for leagues that have them."""
    options: type | None = None
    """An attrs class, filled from the plugin's section of league.toml."""
    parts: tuple[str, ...] = ()
    """Submodules that hold hook implementations."""
    parts_with: Mapping[str, tuple[str, ...]] = Factory(dict)
    """More of them, each loaded only in a league that has the plugin named."""
    specs: str | None = None
    """The submodule that holds hook specs of its own."""
    sequences: tuple[str, ...] = ()
    """Sequences of its own."""
    settings: Mapping[str, Mapping[str, Any]] = Factory(dict)
    """Its defaults for `[standings]` and `[season]`."""


@frozen
class Loaded:
    name: str
    module: ModuleType
    manifest: Plugin
    version: str

    @property
    def about(self) -> str:
        return (self.module.__doc__ or "").strip().partition("\n")[0]

    @property
    def home(self) -> Path:
        """The plugin's folder, or its one file."""
        file = Path(self.module.__file__ or "")
        return file.parent if hasattr(self.module, "__path__") else file

    def submodule(self, name: str) -> ModuleType:
        try:
            return import_module(f"{self.module.__name__}.{name}")
        except Exception as error:
            raise failure(self.name, self.home, error) from error


def is_file(rule: str) -> bool:
    return rule.endswith(".py")


def name_of(rule: str) -> str:
    return Path(rule).stem if is_file(rule) else rule


def failure(plugin: str, home: Path, error: BaseException) -> Refused:
    """A refusal that names the plugin that raised, and its line."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(home)]
    place = f" at {own[-1].filename}, line {own[-1].lineno}" if own else ""
    message = (
        f"The plugin {plugin} failed{place}: {type(error).__name__}: {error}. Nothing was changed. "
        "Mend it or take it out of `rules`; --debug shows the traceback."
    )
    return Refused([Objection("plugin_error", message, plugin)])


class Finder:
    """Loads plugins by name or path, each once. Nothing is imported unless it is asked for."""

    def __init__(self, folder: Path, where: str) -> None:
        self.folder = folder
        self.where = where
        self.installed = entry_points.installed()
        self._loaded: dict[str, Loaded] = {}

    def load(self, rule: str) -> Loaded:
        if is_file(rule):
            path = self.folder / rule
            # `init` looks before it makes the folder, and there is no going up from one not made.
            plugin = self._from_file(path if self.folder.is_dir() else path.resolve())
        else:
            plugin = self._loaded.get(rule) or self._from_entry_point(rule)
        self._loaded[plugin.name] = plugin
        return plugin

    def compose(self, rules: Iterable[str]) -> list[Loaded]:
        """The base, then the overlays as listed, each after whatever it needs."""
        named = [self.load(rule) for rule in rules]
        names = [plugin.name for plugin in named]
        if twice := sorted({name for name in names if names.count(name) > 1}):
            raise self._refusal("listed_twice", f"{listed(twice)} is listed twice. Remove one.")
        base = self._base_of(named)
        ordered: dict[str, Loaded] = {}
        self._place(base, ordered, base, ())
        for plugin in named:
            self._place(plugin, ordered, base, ())
        return list(ordered.values())

    def _base_of(self, named: list[Loaded]) -> Loaded:
        bases = [plugin for plugin in named if plugin.manifest.role == "base"]
        if len(bases) > 1:
            names = listed(plugin.name for plugin in bases)
            raise self._refusal("two_bases", f"{names} are each a whole game. Keep one of them.")
        if not bases:
            raise self._refusal(
                "no_base", "there is no base rule set. Add one: `commish rules list` shows them."
            )
        return bases[0]

    def _place(
        self, plugin: Loaded, ordered: dict[str, Loaded], base: Loaded, wanted_by: tuple[str, ...]
    ) -> None:
        if plugin.name in ordered:
            return
        if plugin.name in wanted_by:
            circle = " needs ".join((*wanted_by, plugin.name))
            raise self._refusal("circular_needs", f"{circle}. One of them must give way.")
        role = plugin.manifest.role
        if role != "overlay" and base.name in ordered:
            asker = wanted_by[-1] if wanted_by else plugin.name
            what = f"{asker} needs {plugin.name}" if wanted_by else f"{plugin.name} is listed"
            raise self._refusal(
                "impossible_combination",
                f"{what} ({plugin.about.rstrip('.')}), and {base.name} is not built on that. "
                f"Take out {asker}, or choose another base.",
            )
        for need in plugin.manifest.needs:
            if need not in self._loaded and need not in self.installed:
                message = f"{plugin.name} needs {need}, which is not installed. Install it."
                raise self._refusal("missing_plugin", message)
            self._place(self.load(need), ordered, base, (*wanted_by, plugin.name))
        ordered[plugin.name] = plugin

    def _from_entry_point(self, rule: str) -> Loaded:
        name = next((name for name in self.installed if fold(name) == fold(rule)), None)
        if name is None:
            message = f'no rule set called "{rule}" is installed. {hint(rule, self.installed)}'
            raise self._refusal("unknown_plugin", message)
        try:
            module = entry_points.load(self.installed[name])
        except Exception as error:
            raise failure(name, Path(Path.cwd().anchor), error) from error
        manifest = getattr(module, "PLUGIN", Plugin())
        return Loaded(name, module, manifest, manifest.version or entry_points.version_of(name))

    def _from_file(self, path: Path) -> Loaded:
        source = read_text(path)
        if "." in path.stem or path.stem in self.installed:
            message = f"{path.name} needs a name of its own, with no dot before .py. Rename it."
            raise self._refusal("bad_plugin_name", message)
        check_repeats(path.stem, source)
        path = path.absolute()
        module = ModuleType(f"commish_{path.stem}")
        module.__file__ = str(path)
        # attrs and inspect look a class's module up by name.
        sys.modules[module.__name__] = module
        try:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            raise failure(path.stem, path, error) from error
        version = hashlib.sha256(source.encode()).hexdigest()[:12]
        return Loaded(path.stem, module, getattr(module, "PLUGIN", Plugin()), version)

    def _refusal(self, code: str, message: str) -> Refused:
        return refusal(code, f"{self.where}, rules: {message}")
