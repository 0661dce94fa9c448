"""Write docs/reference.md from the source. A test fails when the two differ."""

import inspect
import re
from collections.abc import Hashable, Iterator
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

import commish
from commish.engine.league_state import LeagueState
from commish.formats.fields import help_of
from commish.formats.toml import toml_value
from commish.loading.registry import CORE_SPECS, specs_in
from commish.loading.settings import CoachSettings, SeasonSettings, StandingsSettings, TeamSettings
from commish.model.state import to_plain
from commish.rulebook.hooks_page import about, signature

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
HEAD = """# Reference

Written from the source by `python scripts/write_reference.py`. What is on this page is public and
keeps working in later releases; anything else may change. [House rules](house_rules.md) is the
tutorial.

[Hooks](#hooks) · [What a rule can use](#what-a-rule-can-use) · [Names](#names) · [Options](#options)
"""
# The engine's own, though Python cannot hide them from a rule.
INTERNAL = {
    *("acting", "stopping", "fix_occasion", "free_occasion", "blaming", "snapshot", "fingerprint"),
    *("sift_keys", "loaded", "table_text", "options_of", "find_team", "states", "occasion"),
    *("editor", "dropped", "sequences", "commands", "tables", "check", "advising", "rule_set"),
}
CLASSES = (
    *(commish.View, commish.Context, LeagueState, commish.Rules, commish.Team, commish.Player),
    *(commish.Match, commish.Side, commish.Result, commish.Showing, commish.Season),
    *(commish.Competition, commish.Format, commish.Timetable),
    *(commish.Standing, commish.Line, commish.Lines, commish.Purchase, commish.Advance),
    *(commish.Action, commish.Query),
    *(commish.Objection, commish.Payment, commish.Fixture, commish.Step, commish.Plugin),
    *(commish.Cell, commish.Question, commish.Suggestion, commish.Keys),
)


def _text(text: str | None) -> str:
    return " ".join((text or "").split()).replace("|", "\\|")


def _summary(thing: Any) -> str:
    return _text((thing.__doc__ or "").strip().partition("\n\n")[0])


def _short(written: str) -> str:
    return re.sub(r"\b(?:[a-z_]+\.)+(?=\w)|~", "", written)


def _typed(kind: Any) -> str:
    """The same under every Python, which differ in how they print a union."""
    if get_origin(kind) in (Union, UnionType):
        return " | ".join(map(_typed, get_args(kind)))
    if get_origin(kind) is Annotated:
        return _typed(get_args(kind)[0])
    if get_args(kind) and get_origin(kind) is not Literal:
        inner = (_typed(part) if isinstance(part, Hashable) else "..." for part in get_args(kind))
        return f"{get_origin(kind).__name__}[{', '.join(inner)}]"
    if kind in (None, NoneType, ...):
        return "..." if kind is ... else "None"
    return kind.__name__ if isinstance(kind, type) else _short(str(kind))


def _call(function: Any) -> str:
    parts, found = [], inspect.signature(function)
    for one in (p for p in found.parameters.values() if p.name not in ("self", "_")):
        if one.kind is one.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        default = "" if one.default is one.empty else f" = {one.default!r}"
        stars = {"VAR_POSITIONAL": "*args", "VAR_KEYWORD": f"**{one.name}"}
        typed = stars.get(one.kind.name) or f"{one.name}: {_typed(one.annotation)}"
        parts.append("spec" if one.name == "spec" else typed + default)
    return f"({', '.join(parts)}) -> {_typed(found.return_annotation)}"


def _plugins() -> Iterator[Any]:
    for point in sorted(entry_points(group="commish"), key=lambda point: point.name):
        if point.dist and point.dist.name == "commish":
            yield point.load()


def _hooks() -> Iterator[str]:
    yield f"## Hooks\n\n{inspect.getdoc(import_module('commish.hooks'))}\n"
    own = [p for p in _plugins() if p.PLUGIN.specs]
    for module in (*CORE_SPECS, *(import_module(f"{p.__name__}.{p.PLUGIN.specs}") for p in own)):
        yield f"### {module.__name__.removeprefix('commish.hooks.').removesuffix('.hooks')}\n"
        yield f"{_summary(module)}\n"
        for spec in specs_in(module).values():
            yield f"- `{signature(spec)}`<br>{_text(about(spec))}"
        yield ""


def _members(cls: type) -> Iterator[tuple[str, str]]:
    fields, helps = attrs.fields_dict(cls) if attrs.has(cls) else {}, help_of(cls)
    yield from ((f"{name}: {_typed(f.type)}", helps.get(name, "")) for name, f in fields.items())
    for name, kind in inspect.get_annotations(cls).items():
        if setting := re.fullmatch(r"ClassVar\[(.*)\]", str(kind)):
            default = f" = {getattr(cls, name)!r}" if hasattr(cls, name) else ""
            yield f"{name}: {setting[1]}{default}", helps.get(name, "")
    owners = (owner for owner in cls.__mro__[:-1] if owner is cls or owner not in CLASSES)
    for name, member in (pair for owner in owners for pair in vars(owner).items()):
        if inspect.isfunction(member):
            yield name + _call(member), _summary(member)
        elif name not in fields and (hasattr(member, "fget") or hasattr(member, "func")):
            returns = getattr(member, "fget", None) or member.func
            yield f"{name}: {_typed(returns.__annotations__['return'])}", _summary(member)


def _classes() -> Iterator[str]:
    yield "## What a rule can use\n"
    yield (
        "A `View` has `rules`, `league` (a `LeagueState`) and `now` "
        "(a datetime with a time zone). A `Context` is a `View`,"
    )
    yield "and also has `match` (the one in hand, or None) and `action`.\n"
    for cls in CLASSES:
        yield f"### {cls.__name__}\n"
        for name, text in _members(cls):
            if not name.startswith("_") and re.split("[(:]", name)[0] not in INTERNAL:
                yield f"- `{name}`" + (f": {text}" if text else "")
        yield ""


def _names() -> Iterator[str]:
    yield "## Names\n"
    for function in (getattr(commish, name) for name in commish.__all__):
        if inspect.isfunction(function):
            text = _summary(function)
            yield f"- `{function.__name__}{_call(function)}`" + (f": {text}" if text else "")
    yield ""
    for module in (commish, import_module("commish.testing"), *_plugins()):
        if names := getattr(module, "__all__", None):
            yield f"**{module.__name__}:** {', '.join(f'`{name}`' for name in names)}\n"


def _options() -> Iterator[str]:
    yield "## Options\n\nEach heading is a section of `league.toml`.\n"
    sections = {
        "standings": StandingsSettings,
        "season": SeasonSettings,
        "teams": TeamSettings,
        "coaches": CoachSettings,
    }
    sections |= {p.__name__: p.PLUGIN.options for p in _plugins() if p.PLUGIN.options}
    for section, cls in sections.items():
        yield f"### [{section}]\n\n| Option | Default | Meaning |\n|---|---|---|"
        for key, value in to_plain(cls()).items():
            default = "none" if value is None else f"`{toml_value(value)}`"
            yield f"| `{key}` | {default} | {_text(help_of(cls).get(key))} |"
        yield ""


def page() -> str:
    return "\n".join([HEAD, *_hooks(), *_classes(), *_names(), *_options()])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
