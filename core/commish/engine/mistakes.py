"""Mistakes in a plugin that Python would let pass in silence."""

import inspect
import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from types import GeneratorType, ModuleType
from typing import Any

from commish.model.errors import Objection, Refused
from commish.model.lines import Line

Spec = Callable[..., Any]
_WRAPPERS = {"Some", "Iterable", "None", "Any"}


def fault(plugin: str, message: str) -> Refused:
    return Refused([Objection("plugin_error", f"In the plugin {plugin}, {message}", plugin)])


def place_of(function: Callable[..., Any]) -> str:
    code = function.__code__
    return f"{function.__name__} ({Path(code.co_filename).name}, line {code.co_firstlineno})"


@cache
def _answers(spec: Spec) -> tuple[str, ...]:
    """The classes that a spec may be answered with, by name: specs import them only for typing."""
    written = str(spec.__annotations__.get("return", "object"))
    return tuple(dict.fromkeys(w for w in re.findall(r"\w+", written) if w not in _WRAPPERS))


@cache
def _fits(spec: Spec, kind: type) -> bool:
    wanted = _answers(spec)
    return any(cls.__name__ in wanted for cls in kind.__mro__)


def check_answer(plugin: str, function: Callable[..., Any], spec: Spec, answer: object) -> None:
    """Refuse an answer, or one of several, that is not what the hook asks for."""
    kind: Any = type(answer)
    if isinstance(answer, GeneratorType):
        message = "uses yield, and this hook takes one answer at most. Use return."
    elif not _answers(spec):
        if not isinstance(answer, Line | Objection):
            return
        message = "gave an answer, and this hook takes none. Act with `ctx.pay` or `ctx.refuse`."
    elif not _fits(spec, kind):
        wanted = " or ".join(_answers(spec))
        message = f"gave {answer!r}. It must give {wanted}, or None."
        message += ' Write Line("what it is for", amount).' * (wanted == "Line")
        message += ' Write Objection("a_code", "Why not.").' * (wanted == "Objection")
    elif isinstance(answer, Line) and not _whole(answer, spec):
        message = (
            f"gave a Line of {answer.amount!r}. It must be a whole number, like 10_000 or 5 // 2."
        )
    else:
        return
    raise fault(plugin, f"{place_of(function)} {message}")


def _whole(line: Line, spec: Spec) -> bool:
    # Only league points come in halves.
    return isinstance(line.amount, int | float if spec.__name__ == "league_points" else int)


def check_decorators(plugin: str, home: Path, module: ModuleType, hooks: Mapping[str, Any]) -> None:
    """Refuse a function that is named as a hook is, is not marked as one, and is never used."""
    for name in vars(module).keys() & hooks.keys():
        function = getattr(module, name)
        if not inspect.isfunction(function) or function.__module__ != module.__name__:
            continue
        if hasattr(function, "commish_impl") or hasattr(function, "commish_spec"):
            continue
        if name not in _names_used(home):
            message = "is named after a hook and never runs. Put @hookimpl on the line above it."
            raise fault(plugin, f"{place_of(function)} {message}")


def check_repeats(plugin: str, source: str) -> None:
    """Python keeps only the last of two functions with one name, as when two rules are pasted together."""
    hooks = re.findall(r"^@(?:commish\.)?hookimpl\s*\ndef (\w+)", source, re.MULTILINE)
    for name in (name for name in hooks if hooks.count(name) > 1):
        fix = f'Join them, or rename one and mark it @hookimpl(specname="{name}").'
        raise fault(plugin, f"{name} is written twice, and only the last would run. {fix}")


def _names_used(home: Path) -> set[str]:
    import ast

    found = set()
    for file in [home] if home.is_file() else home.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Name | ast.Attribute | ast.alias):
                found.add(
                    getattr(node, "id", "") or getattr(node, "attr", getattr(node, "name", ""))
                )
    return found
