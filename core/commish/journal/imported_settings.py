"""An imported league.toml, made to name no code and no file outside its new folder."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

import tomli_w
from attrs import Factory, define

from commish.formats.toml import parse_toml
from commish.loading.settings import SETTINGS_FILE, Settings

AS_EXPORTED = "league.as-exported.txt"
_PLAIN_PATH = re.compile(r"(\w[\w '&-]{0,99}/){0,8}\w[\w '&.-]{0,99}\.toml")


@define
class ImportedSettings:
    files: dict[str, str] = Factory(dict)
    """What to write, by its path within the folder; league.toml is first."""
    rules: list[str] = Factory(list)
    """The rule sets that must be installed."""
    left_out: dict[str, str] = Factory(dict)
    """Each local plugin's path, with the key that named it."""
    moved: dict[str, str] = Factory(dict)
    """Each table whose file had to go elsewhere, with its new path."""


def table_files(config: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each table that a file replaces, with its section and the key that names the file."""
    for tables in (config[key] for key in _spellings(config, "tables")):
        for name, section in tables.items() if isinstance(tables, dict) else ():
            for key in _spellings(section, "file") if isinstance(section, dict) else ():
                if isinstance(section[key], str) and section[key]:
                    yield name, section, key


def make_safe(text: str, tables: Mapping[str, str], where: str) -> ImportedSettings:
    """`tables` holds the text of each replacement file. Raises ValueError if one is lacking."""
    config = parse_toml(text, where)
    imported = ImportedSettings({SETTINGS_FILE: text})
    for role in ("rules", "former_rules"):
        for key in _spellings(config, role):
            named = config[key]
            if not isinstance(named, list) or not all(isinstance(rule, str) for rule in named):
                raise ValueError(f"`{role}` in its {SETTINGS_FILE} is not a list of names")
            # What may stay is spelt out, so that no way of writing a path slips through.
            config[key] = [rule for rule in named if re.fullmatch(r"[\w -]+", rule)]
            imported.left_out |= {rule: role for rule in named if rule not in config[key]}
            imported.rules += config[key] if role == "rules" else []
    for rule in imported.left_out:
        stem = PureWindowsPath(rule).stem
        if isinstance(config.get(stem), dict) and not hasattr(Settings, stem):
            del config[stem]  # its options would be refused as unknown
    for place, (name, section, key) in enumerate(table_files(config), 1):
        if name not in tables:
            raise ValueError(f"it lacks the file of the table {name}")
        path = PurePosixPath(section[key]).as_posix()
        if not _PLAIN_PATH.fullmatch(path) or _clashes(path, tables[name], imported.files):
            path = f"table-{place}.toml"
            while _clashes(path, tables[name], imported.files):
                path = f"_{path}"
            section[key] = imported.moved[name] = path
        imported.files[path] = tables[name]
    if imported.left_out or imported.moved:
        heading = f"# Changed by `commish import`. {AS_EXPORTED} has it as it was.\n\n"
        imported.files |= {SETTINGS_FILE: heading + tomli_w.dumps(config), AS_EXPORTED: text}
    return imported


def _clashes(path: str, text: str, files: Mapping[str, str]) -> bool:
    """Some disks ignore case. No table may pass for a league.toml, in any folder."""
    if PurePosixPath(path).name.casefold() == SETTINGS_FILE:
        return True
    return any(path.casefold() == name.casefold() and text != files[name] for name in files)


def _spellings(section: Mapping[str, Any], key: str) -> list[str]:
    return [one for one in section if re.sub(r"[\W_]", "", one.casefold()) == key.replace("_", "")]
