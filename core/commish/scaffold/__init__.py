"""`plugin new`: a package to start a shared rule from."""

import keyword
import re
from pathlib import Path
from string import Template

from commish.engine.entry_points import installed
from commish.model.errors import refusal
from commish.model.words import slug
from commish.version import __version__

_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "src/commish_$name/__init__.py": "rule.py",
    "tests/test_$name.py": "test_rule.py",
}


def plan(typed: str, parent: Path, base: str) -> tuple[str, Path, dict[Path, str]]:
    """The plugin's name, its folder, and the text of each file."""
    name, folder = slug(typed), parent / typed
    if not re.fullmatch(r"[A-Za-z][\w-]{0,39}", typed, re.ASCII) or keyword.iskeyword(name):
        message = f'"{typed}" cannot name a plugin. Use letters, digits and _, like pay_day.'
        raise refusal("bad_plugin_name", message)
    if name in (*installed(), "name", "rules", "dice", "standings", "season", "teams", "tables"):
        raise refusal("bad_plugin_name", f'The name "{name}" is taken. Choose another.')
    if folder.exists():
        raise refusal("folder_exists", f"{folder} exists already. Choose another name.")
    words = {"name": name, "package": name.replace("_", "-"), "base": base, "version": __version__}
    files = {
        folder / Template(path).substitute(words): Template(
            Path(__file__).with_name(f"{template}.txt").read_text("utf-8")
        ).substitute(words)
        for path, template in _FILES.items()
    }
    return name, folder, files


def write(files: dict[Path, str]) -> None:
    for path, text in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            message = f"{path}: cannot be written ({error.strerror}). Try in another folder."
            raise refusal("bad_folder", message) from None
