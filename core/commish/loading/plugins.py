"""What a plugin says of itself, and a plugin once it is loaded."""

import traceback
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from attrs import Factory, field, frozen

from commish.errors import Objection, Refused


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
    simulation_parts: tuple[str, ...] = ()
    """Submodules that hold its stand-ins, which are loaded only when one is asked for."""
    simulation_parts_with: Mapping[str, tuple[str, ...]] = Factory(dict)
    """More of those, as in `parts_with`."""
    specs: str | None = None
    """The submodule that holds hook specs of its own."""
    sequences: tuple[str, ...] = ()
    """Sequences of its own."""
    anchors: Mapping[str, tuple[str, ...]] = Factory(dict)
    """By sequence, the steps that an overlay can count on wherever this plugin is loaded."""
    settings: Mapping[str, Mapping[str, Any]] = Factory(dict)
    """Its defaults for `[standings]` and `[season]`, as `{"season": {"legs": 2}}`."""
    table_edits: Mapping[str, Mapping[str, Any]] = Factory(dict)
    """Its changes to other plugins' tables, by name, each with the keys of a `[tables.NAME]`."""


@frozen
class Loaded:
    name: str
    module: ModuleType
    manifest: Plugin = field(hash=False)
    version: str
    bundled: bool = False
    """It comes with Commish, and so gives way when a league's own plugin has taken a name."""

    @property
    def about(self) -> str:
        return (self.module.__doc__ or "").strip().partition("\n")[0]

    @property
    def home(self) -> Path:
        """The plugin's folder, or its one file."""
        file = Path(self.module.__file__ or "")
        return file.parent if hasattr(self.module, "__path__") else file

    def submodule(self, name: str) -> ModuleType:
        if not self.module.__package__:
            message = f'The plugin {self.name} is one file, so it has no part "{name}".'
            fix = "Put its hooks and specs in that file, or see `commish plugin new`."
            raise Refused([Objection("plugin_error", message, self.name, fix=fix)])
        try:
            return import_module(f"{self.module.__package__}.{name}")
        except Exception as error:
            raise failure(self.name, self.home, error) from error


def failure(plugin: str, home: Path, error: BaseException) -> Refused:
    """A refusal that names the plugin that raised, and its line."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(home)]
    place = f" at {own[-1].filename}, line {own[-1].lineno}" if own else ""
    message = (
        f"The plugin {plugin} failed{place}: {type(error).__name__}: {error}. Nothing was changed."
    )
    fix = "Mend it or take it out of `rules`; --debug shows the traceback."
    return Refused([Objection("plugin_error", message, plugin, fix=fix)])
