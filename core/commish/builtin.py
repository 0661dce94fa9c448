"""Commish's own plugin, the first of every league."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from commish.engine.composition import Composition
from commish.engine.rules import Rules
from commish.errors import CORE
from commish.loading.plugins import Loaded, Plugin
from commish.version import __version__

PLUGIN = Plugin(
    parts=(
        "teams.plugin",
        "competitions.plugin",
        "matches.plugin",
        "rulebook.plugin",
        "rulebook.invariants",
    ),
    sequences=("new_team", "existing_team", "pre_match", "half_time", "post_match", "forfeit"),
    anchors={"post_match": ("winnings", "experience")},
)
BUILTIN = Loaded(CORE, sys.modules[__name__], PLUGIN, __version__, bundled=True)


def compose(
    config: Mapping[str, Any], folder: Path, texts: Mapping[str, str] | None = None
) -> Rules:
    return Composition(config, folder, BUILTIN, texts or {}).rules
