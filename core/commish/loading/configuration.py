"""league.toml, read into the core's settings and each plugin's options."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs
from attrs import evolve, frozen

from commish.errors import Objection, Refused
from commish.formats.fields import fields_of
from commish.formats.strict import first_faults, structure, unknown_key
from commish.loading.finder import name_of
from commish.loading.plugins import Loaded
from commish.loading.settings import Settings

_CORE_KEYS = [one.name for one in fields_of(Settings)]


@frozen
class Configuration:
    settings: Settings
    options: dict[str, Any]
    """By plugin."""
    idle_sections: list[str]
    """Those that belong to a rule set which is not in force."""


def configure(
    config: Mapping[str, Any], plugins: Sequence[Loaded], installed: Iterable[str], where: str
) -> Configuration:
    classes = {one.name: one.manifest.options for one in plugins if one.manifest.options}
    # A section is its plugin's, even if Commish has since gained one of that name.
    own = {key: config[key] for key in _CORE_KEYS if key in config and key not in classes}
    for plugin in reversed(plugins):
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

    settings = read(own, Settings, where)
    options = {
        name: read(config.get(name, {}), cls, f"{where}, {name}") for name, cls in classes.items()
    }
    absent = {*installed, *map(name_of, settings.former_rules if settings else ())}
    idle, strays = [], []
    for key in (key for key in config if key not in _CORE_KEYS and key not in options):
        if any(plugin.name == key for plugin in plugins):
            if config[key]:
                message, fix = "this plugin has no options.", "Remove its section."
                faults.append(Objection("unknown_key", message, place=f"{where}, {key}", fix=fix))
        elif key in absent:
            idle.append(key)
        else:
            strays.append(key)
    faults += first_faults((unknown_key(k, [*_CORE_KEYS, *options], where) for k in strays), where)
    if faults:
        sections = {one.name: one.type for one in fields_of(Settings)} | classes
        raise Refused(_misplaced(fault, sections) or fault for fault in faults)
    return Configuration(settings, options, idle)


def _misplaced(fault: Objection, sections: Mapping[str, Any]) -> Objection | None:
    """The same fault, if the key is a good one under the wrong heading."""
    if fault.code != "unknown_key" or not fault.path:
        return None
    key = fault.path[-1]
    if key in _CORE_KEYS:
        return evolve(fault, message=f'"{key}" belongs at the top, above every [section].', fix="")
    for name, cls in sections.items():
        if attrs.has(cls) and key in attrs.fields_dict(cls):
            return evolve(fault, message=f'"{key}" belongs under [{name}].', fix="Move it there.")
    return None
