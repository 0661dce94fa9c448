"""`plugin new`: a package to start a shared rule from."""

import keyword
import re
from pathlib import Path
from string import Template

import attrs
from attrs import define

from commish.display.pages import Page
from commish.display.suggestions import quoted_word
from commish.errors import refusal
from commish.formats.words import slug
from commish.loading.finder import installed
from commish.loading.settings import Settings
from commish.tasks.leagues import usual_rules
from commish.tasks.session import Session, Task
from commish.version import __version__

_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "src/commish_$name/__init__.py": "rule.py",
    "tests/test_$name.py": "test_rule.py",
}


@define
class NewPlugin(Task):
    """Write a plugin package in ./NAME, with options, a working rule and its tests."""

    command = "plugin new"
    example = "pay_day"
    standalone = True

    name: str

    def perform(self, session: Session) -> Page:
        name, folder, files = _plan(self.name, session.directory, usual_rules()[0])
        if not session.dry_run:
            _write(files)
        page = Page({"id": str(folder), "name": name, "files": [str(path) for path in files]})
        page.blocks += [
            "That was a dry run. It would write:" if session.dry_run else "Written:",
            "\n".join(f"  {path}" for path in files),
            f'Install and test it:  cd {quoted_word(folder)} && pip install -e ".[test]" && pytest',
            f'Then add "{name}" to `rules` in league.toml.',
        ]
        return page


def _plan(typed: str, parent: Path, base: str) -> tuple[str, Path, dict[Path, str]]:
    """The plugin's name, its folder, and the text of each file."""
    name, folder = slug(typed), parent / typed
    if not re.fullmatch(r"[A-Za-z][\w-]{0,39}", typed, re.ASCII) or keyword.iskeyword(name):
        message = f'"{typed}" cannot name a plugin.'
        raise refusal("bad_plugin_name", message, "Use letters, digits and _, like pay_day.")
    if name in (*installed(), *attrs.fields_dict(Settings)):
        raise refusal("bad_plugin_name", f'The name "{name}" is taken.', "Choose another.")
    if folder.exists():
        raise refusal("folder_exists", f"{folder} exists already.", "Choose another name.")
    words = {"name": name, "package": name.replace("_", "-"), "base": base, "version": __version__}
    files = {
        folder / Template(path).substitute(words): Template(
            Path(__file__).with_name(f"{template}.txt").read_text("utf-8")
        ).substitute(words)
        for path, template in _FILES.items()
    }
    return name, folder, files


def _write(files: dict[Path, str]) -> None:
    for path, text in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            message = f"{path}: cannot be written ({error.strerror})."
            raise refusal("bad_folder", message, "Try in another folder.") from None
