"""Finding the plugins that a league names, and putting them in order."""

import hashlib
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import Distribution, EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from uuid import uuid4

from commish.errors import CORE, Refused, refusal
from commish.formats.text import read_text
from commish.formats.words import fold, hint, listed, near_miss, nearest
from commish.loading.mistakes import fault
from commish.loading.plugins import Loaded, Plugin, failure

DISTRIBUTION = "commish"


def is_file(rule: str) -> bool:
    return rule.endswith(".py")


def name_of(rule: str) -> str:
    return Path(rule).stem if is_file(rule) else rule


def installed(group: str = "commish") -> dict[str, EntryPoint]:
    """By name. Of two with one name, the one that comes with Commish gives way."""
    return dict(_installed(group, tuple(map(_stamp, sys.path))))


def _stamp(folder: str) -> tuple[str, int]:
    """It changes when a package is installed there, or removed."""
    try:
        return folder, Path(folder).stat().st_mtime_ns
    except OSError:
        return folder, 0


@lru_cache(maxsize=8)
def _installed(group: str, _path: tuple[tuple[str, int], ...]) -> dict[str, EntryPoint]:
    found: dict[str, EntryPoint] = {}
    for point in entry_points(group=group):
        if point.name not in found or not _is_bundled(point):
            found[point.name] = point
    return found


@lru_cache(maxsize=32)
def _name_and_version(package: Distribution | None) -> tuple[str, str]:
    """Each look at a package's metadata parses all of it, README included."""
    return (package.name, package.version) if package else ("", "")


def _is_bundled(point: EntryPoint) -> bool:
    return _name_and_version(point.dist)[0] == DISTRIBUTION


def load_entry_point(point: EntryPoint) -> Loaded:
    try:
        module = point.load()
    except Exception as error:
        raise failure(point.name, Path(Path.cwd().anchor), error) from error
    if not isinstance(module, ModuleType):
        fix = "Name the module, with its hooks as plain functions."
        raise fault(point.name, f"the entry point {point.value} is no module.", fix)
    manifest = getattr(module, "PLUGIN", Plugin())
    version = manifest.version or _name_and_version(point.dist)[1]
    return Loaded(point.name, module, manifest, version, _is_bundled(point))


class Finder:
    """Loads plugins by name or path, each once. Nothing is imported unless it is asked for."""

    def __init__(self, folder: Path, where: str) -> None:
        self.folder = folder
        self.where = where
        self.installed = installed()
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
        times = Counter(plugin.name for plugin in named)
        if twice := sorted(name for name in times if times[name] > 1):
            raise self._refusal("listed_twice", f"{listed(twice)} is listed twice.", "Remove one.")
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
            raise self._refusal("two_bases", f"{names} are each a whole game.", "Keep one of them.")
        if not bases:
            raise self._refusal(
                "no_base", "there is no base rule set.", "Add one: `commish rules list` shows them."
            )
        return bases[0]

    def _place(
        self, plugin: Loaded, ordered: dict[str, Loaded], base: Loaded, wanted_by: tuple[str, ...]
    ) -> None:
        if plugin.name in ordered:
            return
        if plugin.name in wanted_by:
            circle = " needs ".join((*wanted_by, plugin.name))
            raise self._refusal("circular_needs", f"{circle}.", "One of them must give way.")
        role = plugin.manifest.role
        if role != "overlay" and base.name in ordered:
            asker = wanted_by[-1] if wanted_by else plugin.name
            what = f"{asker} needs {plugin.name}" if wanted_by else f"{plugin.name} is listed"
            raise self._refusal(
                "impossible_combination",
                f"{what} ({plugin.about.rstrip('.')}), and {base.name} is not built on that.",
                f"Take out {asker}, or choose another base.",
            )
        for need in plugin.manifest.needs:
            if need not in self._loaded and need not in self.installed:
                message = f"{plugin.name} needs {need}, which is not installed."
                raise self._refusal("missing_plugin", message, "Install it.")
            if plugin.bundled and not self.load(need).bundled:
                message = f"{plugin.name} needs the {need} that comes with Commish."
                raise self._refusal("bad_plugin_name", message, "Rename yours.")
            self._place(self.load(need), ordered, base, (*wanted_by, plugin.name))
        ordered[plugin.name] = plugin

    def _from_entry_point(self, rule: str) -> Loaded:
        name = next((name for name in self.installed if fold(name) == fold(rule)), None)
        if name is None:
            message = f'no rule set called "{rule}" is installed.'
            raise self._refusal("unknown_plugin", message, self._instead_of(rule))
        return load_entry_point(self.installed[name])

    def _instead_of(self, rule: str) -> str:
        """Bases with like names may be quite different games, so only a slip is guessed at."""
        bases = {}
        for name in sorted(self.installed):
            with suppress(Refused):  # `rules list` says what is wrong with a broken one
                plugin = load_entry_point(self.installed[name])
                if plugin.manifest.role == "base":
                    bases[name] = f"  {name}: {plugin.about}"
        near = nearest(rule, self.installed)
        if not bases or near_miss(rule, bases) or (near and near not in bases):
            return hint(rule, self.installed)
        opening = "`commish rules list` shows all that are. The bases are:"
        return "\n".join([opening, *bases.values()])

    def _from_file(self, path: Path) -> Loaded:
        source = read_text(path)
        if "." in path.stem or path.stem == CORE:
            message = f"{path.name} needs a name of its own, with no dot before .py."
            raise self._refusal("bad_plugin_name", message, "Rename it.")
        path = path.absolute()
        # A name of its own each time, since another league may have another file of this name.
        module = ModuleType(f"commish_{path.stem}.{uuid4().hex[:8]}")
        module.__file__ = str(path)
        # attrs and inspect look a class's module up by name.
        sys.modules[module.__name__] = module
        try:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            raise failure(path.stem, path, error) from error
        version = hashlib.sha256(source.encode()).hexdigest()[:12]
        return Loaded(path.stem, module, getattr(module, "PLUGIN", Plugin()), version)

    def _refusal(self, code: str, message: str, fix: str) -> Refused:
        return refusal(code, message, fix, f"{self.where}, rules")
