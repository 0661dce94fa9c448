"""Mistakes in a plugin that Python would let pass in silence."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from types import GeneratorType, ModuleType
from typing import Any

import pluggy

from commish.errors import Objection, Refused
from commish.loading.plugins import Loaded
from commish.model.lines import Line

_WRAPPERS = {"Some", "Iterable", "None", "Any"}
_HOW = {
    "Line": 'Write Line("what it is for", amount).',
    "Objection": 'Write Objection("a_code", "Why not.").',
}


def fault(plugin: str, message: str, fix: str = "") -> Refused:
    return Refused(
        [Objection("plugin_error", f"In the plugin {plugin}, {message}", plugin, fix=fix)]
    )


def place_of(function: Callable[..., Any]) -> str:
    function = inspect.unwrap(function)
    if code := getattr(function, "__code__", None):
        return f"{function.__name__} ({Path(code.co_filename).name}, line {code.co_firstlineno})"
    return getattr(function, "__name__", repr(function))


@cache
def _answers(spec: Any) -> tuple[str, ...]:
    """The classes that a spec may be answered with, by name: specs import them only for typing."""
    written = str(spec.__annotations__.get("return", "object"))
    return tuple(dict.fromkeys(w for w in re.findall(r"\w+", written) if w not in _WRAPPERS))


def check_answer(plugin: str, function: Callable[..., Any], spec: Any, answer: object) -> None:
    """Refuse an answer, or one of several, that is not what the hook asks for."""
    wanted = _answers(spec)
    if isinstance(answer, GeneratorType):
        message, fix = "uses yield, and this hook takes one answer at most.", "Use return."
    elif not wanted:
        if not isinstance(answer, Line | Objection):
            return
        message = "gave an answer, and this hook takes none."
        fix = "Act with `ctx.pay` or `ctx.refuse`."
    elif not any(cls.__name__ in wanted for cls in type(answer).__mro__):
        message = f"gave {answer!r}. It must give {' or '.join(wanted)}, or None."
        fix = _HOW.get(wanted[0], "")
    elif isinstance(answer, Line) and not _whole(answer, spec):
        message = f"gave a Line of {answer.amount!r}."
        fix = "It must be a whole number, like 10_000 or 5 // 2."
    else:
        return
    raise fault(plugin, f"{place_of(function)} {message}", fix)


def _whole(line: Line, spec: Any) -> bool:
    # Only league points come in halves.
    return isinstance(line.amount, int | float if spec.__name__ == "league_points" else int)


def check_implementation(plugin: str, one: pluggy.HookImpl) -> None:
    """Refuse what pluggy allows and Commish does not."""
    place = place_of(one.function)
    for option in ("tryfirst", "trylast", "wrapper", "hookwrapper"):
        if one.opts.get(option):
            raise fault(
                plugin, f"{place} sets {option}.", "Remove it: the order is that of `rules`."
            )
    function = inspect.unwrap(one.function)
    if inspect.iscoroutinefunction(function):
        raise fault(plugin, f"{place} is async, and would never run.", "Take out `async`.")
    for name in inspect.getargs(function.__code__).args[function.__code__.co_argcount :]:
        if name not in (function.__kwdefaults__ or {}):
            raise fault(plugin, f'{place} takes "{name}" by keyword only.', "Take out the *.")


def check_unseen(plugin: str, module: ModuleType, seen: Iterable[pluggy.HookImpl]) -> None:
    """Refuse whatever is marked as a hook where pluggy does not look."""
    functions = {getattr(one.function, "__func__", one.function) for one in seen}
    for name, thing in vars(module).items():
        if isinstance(thing, type) and thing.__module__ == module.__name__:
            for member in vars(thing).values():
                method = getattr(member, "__func__", member)
                if (_is_marked(member) or _is_marked(method)) and method not in functions:
                    message = f"{place_of(method)} is a method of {name}, and would never run."
                    raise fault(plugin, message, "Make it a function of the module.")
        if _is_marked(thing) and not (inspect.isfunction(thing) or inspect.ismethod(thing)):
            message = f"{name} is marked @hookimpl, but is no plain function, and would never run."
            raise fault(plugin, message, "Take off its other decorator, or call it from the hook.")


def marked_in(module: ModuleType) -> ModuleType:
    """A module's hooks alone. pluggy is slow to look through all that it imports."""
    hooks = ModuleType(module.__name__)
    vars(hooks).update({name: thing for name, thing in vars(module).items() if _is_marked(thing)})
    return hooks


def _is_marked(thing: object) -> bool:
    return callable(thing) and "commish_impl" in getattr(thing, "__dict__", ())


def check_decorators(plugin: Loaded, module: ModuleType, specs: Mapping[str, Any]) -> None:
    """Refuse a function that is written as a hook is, is not marked as one, and is never used."""
    for name in vars(module).keys() & specs.keys():
        function = getattr(module, name)
        if not inspect.isfunction(function) or function.__module__ != module.__name__:
            continue
        if hasattr(function, "commish_impl") or hasattr(function, "commish_spec"):
            continue
        takes, offered = (
            inspect.signature(one).parameters.keys() for one in (function, specs[name])
        )
        if takes <= offered and name not in _names_used(plugin.home):
            message = f"{place_of(function)} is named after a hook and never runs."
            raise fault(plugin.name, message, "Put @hookimpl on the line above it.")


def _names_used(home: Path) -> set[str]:
    found = set()
    for file in [home] if home.is_file() else home.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Name | ast.Attribute | ast.alias):
                found.add(
                    getattr(node, "id", "") or getattr(node, "attr", getattr(node, "name", ""))
                )
    return found
