"""The plugins that are installed.

Importing `importlib.metadata` takes longer than most commands' own work. So where every package
is in a plain folder their entry_points.txt files are read here, and it is left the rest.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

GROUP = "commish"


def installed() -> dict[str, str]:
    """What each plugin's name stands for: 'module' or 'module:attribute'."""
    if _only_folders():
        return {name: target for text in _listings() for name, target in _points_in(text)}
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=GROUP)}


def load(target: str) -> Any:
    module, _, attributes = target.partition("[")[0].partition(":")
    return reduce(getattr, re.findall(r"\w+", attributes), import_module(module.strip()))


def version_of(plugin: str) -> str:
    """That of the package which brought it."""
    from importlib.metadata import entry_points

    versions = [one.dist.version for one in entry_points(group=GROUP, name=plugin) if one.dist]
    return versions[-1] if versions else ""


def _only_folders() -> bool:
    finders = [finder for finder in sys.meta_path if hasattr(finder, "find_distributions")]
    packed = (Path(place).is_file() or Path(place).suffix == ".egg" for place in sys.path)
    return finders == [PathFinder] and not any(packed)


def _listings() -> Iterator[str]:
    """Each package's entry_points.txt. Of two packages with one name, the first hides the other."""
    seen = set()
    for place in sys.path:
        names = []
        with suppress(OSError):
            names = os.listdir(place or ".")  # noqa: PTH208
        for name in names:
            stem, _, kind = name.lower().rpartition(".")
            if kind not in ("dist-info", "egg-info"):
                continue
            package = re.sub(r"[_.]+", "_", stem.partition("-")[0])
            if package not in seen:
                seen.add(package)
                with suppress(OSError):
                    yield Path(place, name, "entry_points.txt").read_text("utf-8")


def _points_in(text: str) -> Iterator[tuple[str, str]]:
    section = ""
    for line in map(str.strip, text.splitlines() if GROUP in text else ()):
        if line.startswith("[") and line.endswith("]"):
            section = line.strip("[]")
        elif section == GROUP and "=" in line and not line.startswith("#"):
            name, _, target = line.partition("=")
            yield name.strip(), target.strip()
