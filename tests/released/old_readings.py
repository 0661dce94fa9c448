"""The options that docs/upgrading.md gives for keeping a default that has changed."""

import re
import tomllib
from pathlib import Path

import tomli_w

_PAGE = (Path(__file__).parents[2] / "docs" / "upgrading.md").read_text("utf-8")
OLD_READINGS = tomllib.loads("".join(re.findall(r"```toml\n(.*?)```", _PAGE, re.DOTALL)))


def keep_old_readings(folder="."):
    file = Path(folder, "league.toml")
    settings = tomllib.loads(file.read_text("utf-8"))
    for name in OLD_READINGS.keys() & settings["rules"]:
        settings[name] = settings.get(name, {}) | OLD_READINGS[name]
    file.write_text(tomli_w.dumps(settings), "utf-8")
