"""The line and objection codes that a hook's implementation can give, read from its source."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from commish.model.fields import fields_of
from commish.model.words import slug


def codes_of(function: Callable[..., Any], kind: type) -> list[str]:
    """Of each `Line` or `Objection` that it or its helpers make. A computed code is not seen."""
    return sorted(set(_codes(function, kind, set())))


def _codes(function: Any, kind: type, seen: set[object]) -> Iterator[str]:
    seen.add(function)
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, SyntaxError):
        return
    scope = dict(function.__globals__)
    looped = dict(_loops(tree))

    def texts(node: ast.expr) -> list[str]:
        if isinstance(node, ast.Name) and node.id in looped:
            return looped[node.id]
        value = _value(node, scope)
        return [value] if isinstance(value, str) else []

    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        called = _value(call.func, scope)
        if called is kind:
            names = [field.name for field in fields_of(kind)]
            given = dict(zip(names, call.args, strict=False)) | {
                keyword.arg or "": keyword.value for keyword in call.keywords
            }
            if "code" in given:
                yield from texts(given["code"])
            elif "label" in given:
                yield from map(slug, texts(given["label"]))
        elif inspect.isfunction(called) and called not in seen:
            yield from _codes(called, kind, seen)


def _value(node: ast.expr, scope: dict[str, Any]) -> Any:
    if isinstance(node, ast.Attribute):
        owner = _value(node.value, scope)
        return getattr(owner, node.attr, None) if inspect.ismodule(owner) else None
    if isinstance(node, ast.Name):
        return scope.get(node.id)
    return node.value if isinstance(node, ast.Constant) else None


def _loops(tree: ast.AST) -> Iterator[tuple[str, list[str]]]:
    """What each variable of `for a, b in (("x", 1), ("y", 2))` stands for."""
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.For)):
        if isinstance(loop.target, ast.Tuple) and isinstance(loop.iter, ast.Tuple):
            rows = [row.elts for row in loop.iter.elts if isinstance(row, ast.Tuple)]
            for name, column in zip(loop.target.elts, zip(*rows, strict=False), strict=False):
                values = [_value(cell, {}) for cell in column]
                if isinstance(name, ast.Name):
                    yield name.id, [value for value in values if isinstance(value, str)]
