"""Write docs/reference.md and docs/hooks.md from the source. A test fails when they differ."""

import inspect
import re
from collections.abc import Hashable, Iterator
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

import commish
import commish.testing
import tabletop_common
from commish.engine.league_state import LeagueState
from commish.formats.fields import fields_of, help_of
from commish.formats.toml import toml_value
from commish.loading.commands import Command
from commish.loading.registry import CORE_SPECS, specs_in
from commish.loading.settings import CoachSettings, SeasonSettings, StandingsSettings, TeamSettings
from commish.model.seasons import Honour
from commish.model.state import to_plain
from commish.rulebook.hooks_page import about, signature

ROOT = Path(__file__).parent.parent
HEAD = """# Reference

Written from the source by `python scripts/write_reference.py`. What is on this page is public and
keeps working in later releases; anything else may change. [House rules](house_rules.md) is the
tutorial.

[Start here](#start-here) · [Hooks](#hooks) · [What a rule can use](#what-a-rule-can-use) ·
[Actions](#actions) · [Names](#names) · [The miniature game](#the-miniature-game) ·
[From Python and tests](#from-python-and-tests) · [Options](#options)

## Start here

Most rules need only these twelve names, all from `commish`.

| Name | For |
|---|---|
| `hookimpl` | Marking a function as one of the [hooks](#hooks) |
| [`Plugin`](#plugin) | Giving a rule options, or saying what it needs |
| [`View`](#view) | Reading the league, as `view.league`, and the options and tables |
| [`Context`](#context) | The same, and rolling, asking, paying and telling the story |
| [`Team`](#team), [`Player`](#player), [`Match`](#match) | What hooks are given; each has `.state(Cls)` |
| [`Line`](#line) | Adding to a figure, such as winnings or a price |
| [`Objection`](#objection) | Forbidding something |
| [`Step`](#step) | Doing something before or after each match |
| [`Action`](#action), `TeamRef` | A command of your own, and a field of it that names a team |
"""
EXAMPLES_HEAD = """# Each hook, by example

Each example is a whole [one-file plugin](house_rules.md#one-file), and is tested. To use one, copy it from
`examples/hooks/` to your league's folder under a name of your own, and add that to `rules`. A function takes
only those of its hook's arguments that it wants. The [reference](reference.md#hooks) says how several
plugins' answers combine.

`python scripts/write_reference.py` writes this page.
"""
# The engine's own, though Python cannot hide them from a rule.
INTERNAL = {
    *("acting", "stopping", "fix_occasion", "free_occasion", "blaming", "snapshot", "fingerprint"),
    *("sift_keys", "loaded", "table_text", "options_of", "find_team", "states", "occasion"),
    *("editor", "dropped", "sequences", "commands", "tables", "check", "advising", "rule_set"),
    *("withheld", "holds_figures"),
}
CLASSES = (
    *(commish.View, commish.Context, LeagueState, commish.Rules, commish.Team, commish.Player),
    *(commish.Match, commish.Side, commish.Result, commish.Showing, commish.Season),
    *(commish.Competition, commish.Format, commish.Timetable),
    *(commish.Standing, commish.Line, commish.Lines, commish.Purchase, commish.Advance),
    *(commish.Action, commish.Query),
    *(commish.Objection, commish.Payment, commish.Fixture, commish.Step, commish.Plugin),
    *(commish.Cell, commish.Question, commish.Suggestion, commish.Keys),
    *(commish.Roll, commish.Table, commish.Row, commish.RolledRow, commish.BandRow),
    *(commish.Page, commish.Panel, commish.Grid, commish.ToDo, commish.News, commish.Ruling),
    *(commish.Report, commish.TeamReport, commish.PlayerReport, commish.TeamFile, commish.Recruit),
    *(commish.TeamList, commish.Position, commish.Item, commish.Trade, commish.Founding),
    *(commish.Terms, commish.Characteristic, commish.Coach, commish.DropStep),
    *(commish.Adjustment, commish.TieBreak, commish.Measure, Honour),
    *(commish.LazyPanel, commish.ProxyCard, commish.Figures),
    *(commish.Argument, commish.Flag, commish.Between, commish.OneOf, commish.Formerly),
    *(commish.Rolled, commish.Reserved),
)
# Commish makes these, so no rule needs their constructors.
STORED = (
    *(commish.Team, commish.Player, commish.Match, commish.Side, commish.Result, commish.Showing),
    *(commish.Season, commish.Competition, commish.Standing, commish.Payment, commish.Fixture),
    *(commish.Question, commish.Coach, commish.Outcome, commish.Founding, Honour),
)
DESCRIBED_ELSEWHERE = (tabletop_common.TabletopOptions, tabletop_common.MatchModel)
MADE_BY_CLASS = (commish.League, commish.Page, commish.Report, commish.TeamFile, commish.Cell)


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
    parts: list[str] = []
    found = inspect.signature(function)
    for one in (p for p in found.parameters.values() if p.name not in ("self", "_")):
        if one.kind is one.KEYWORD_ONLY and not any(part.startswith("*") for part in parts):
            parts.append("*")
        default = "" if one.default is one.empty else f" = {one.default!r}"
        stars = {"VAR_POSITIONAL": f"*{one.name}", "VAR_KEYWORD": f"**{one.name}"}
        typed = stars.get(one.kind.name) or f"{one.name}: {_typed(one.annotation)}"
        parts.append("spec" if one.name == "spec" else typed + default)
    return f"({', '.join(parts)}) -> {_typed(found.return_annotation)}"


def _plugins() -> Iterator[Any]:
    for point in sorted(entry_points(group="commish"), key=lambda point: point.name):
        if point.dist and point.dist.name == "commish":
            yield point.load()


def _groups_of_hooks() -> Iterator[tuple[str, ModuleType]]:
    own = [p for p in _plugins() if p.PLUGIN.specs]
    for module in (*CORE_SPECS, *(import_module(f"{p.__name__}.{p.PLUGIN.specs}") for p in own)):
        yield module.__name__.removeprefix("commish.hooks.").removesuffix(".hooks"), module


def _hooks() -> Iterator[str]:
    yield f"## Hooks\n\n{inspect.getdoc(import_module('commish.hooks'))}\n"
    for group, module in _groups_of_hooks():
        yield f"### {group}\n"
        yield f"{_summary(module)}\n"
        for name, spec in specs_in(module).items():
            yield f"- `{signature(spec)}`<br>{_text(about(spec))} [Example](hooks.md#{name})"
        yield ""


def _hook_examples() -> Iterator[str]:
    yield "| Hooks of | |\n|---|---|"
    for group, module in _groups_of_hooks():
        yield f"| {group} | {', '.join(f'[{name}](#{name})' for name in specs_in(module))} |"
    for group, module in _groups_of_hooks():
        yield f"\n## Hooks of {group}\n\n{_summary(module)}"
        for name, spec in specs_in(module).items():
            source = (ROOT / "examples" / "hooks" / f"{name}.py").read_text("utf-8")
            yield f"\n### {name}\n\n`{signature(spec)}`<br>{_text(about(spec))}\n"
            yield f"```python\n{source}```"


def _members(cls: type) -> Iterator[tuple[str, str]]:
    fields, helps = attrs.fields_dict(cls) if attrs.has(cls) else {}, help_of(cls)
    yield from ((f"{name}: {_typed(f.type)}", helps.get(name, "")) for name, f in fields.items())
    inherited = Command if cls in (commish.Action, commish.Query) else object
    helps = {**help_of(inherited), **helps} if inherited is Command else helps
    for name, kind in (inspect.get_annotations(inherited) | inspect.get_annotations(cls)).items():
        if setting := re.fullmatch(r"ClassVar\[(.*)\]", str(kind).removeprefix("typing.")):
            default = f" = {getattr(cls, name)!r}" if hasattr(cls, name) else ""
            yield f"{name}: {setting[1]}{default}", helps.get(name, "")
        elif cls is commish.Roll:  # an int, so attrs knows nothing of it
            yield f"{name}: {_typed(kind)}", helps.get(name, "")
    listed_apart = (*CLASSES, commish.League)
    owners = (owner for owner in cls.__mro__[:-1] if owner is cls or owner not in listed_apart)
    for name, member in (pair for owner in owners for pair in vars(owner).items()):
        if isinstance(member, classmethod) and not name.startswith("_") and cls in MADE_BY_CLASS:
            yield f"{cls.__name__}.{name}{_call(getattr(cls, name))}", _summary(member)
        elif inspect.isfunction(member):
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
        yield from _class(cls)


def _class(cls: type) -> Iterator[str]:
    yield f"### {cls.__name__}\n"
    if cls is commish.Roll:
        yield "An `int`: the total, which also knows its dice.\n"
    elif cls not in (commish.View, commish.Context) and (summary := _summary(cls)):
        yield f"{summary}\n"
    if attrs.has(cls) and attrs.fields(cls) and cls not in STORED:
        yield f"`{_constructor(cls)}`\n"
    members = [
        f"- `{name}`" + (f": {text}" if text else "")
        for name, text in _members(cls)
        if not name.startswith("_") and re.split("[(:]", name)[0] not in INTERNAL
    ]
    yield from [*members, ""] if members else ()


def _constructor(cls: type) -> str:
    """The order of its arguments, and which may be left out."""
    parts: list[str] = []
    for one in inspect.signature(cls).parameters.values():
        if one.kind is one.KEYWORD_ONLY and "*" not in parts:
            parts.append("*")
        plain = isinstance(one.default, str | int | NoneType) or one.default == ()
        default = f"={one.default!r}" if plain else "=..."
        parts.append(one.name + ("" if one.default is one.empty else default))
    return f"{cls.__name__}({', '.join(parts)})"


def _exported(module: Any) -> list[Any]:
    return [getattr(module, name) for name in module.__all__]


def _functions(module: Any) -> Iterator[str]:
    for name in module.__all__:
        function = inspect.unwrap(getattr(module, name))
        if inspect.isfunction(function):
            text = _summary(function)
            yield f"- `{name}{_call(function)}`" + (f": {text}" if text else "")
    yield ""


def _actions() -> Iterator[str]:
    yield "## Actions\n"
    yield "For `league.do`, `ctx.do`, `ctx.follow_up` and `ctx.suggest`; a query is for `league.show`."
    yield "A team is its name or id, and a player his shirt number or id. `extra` holds the options"
    yield "that plugins add.\n"
    kinds = (commish.Action, commish.Query)
    for cls in _exported(commish):
        if isinstance(cls, type) and issubclass(cls, kinds) and cls not in kinds:
            yield f"- `{_constructor(cls)}`: `{cls.command}`. {_summary(cls)}"
            for one in fields_of(cls):
                text = _text(help_of(cls).get(one.name))
                yield f"  - `{one.name}: {_typed(one.type)}`" + (f": {text}" if text else "")
    yield ""


def _miniature_game() -> Iterator[str]:
    yield "## The miniature game\n"
    yield 'From `tabletop_common`, for a plugin with `Plugin(needs=("tabletop_common",))`.\n'
    yield from _functions(tabletop_common)
    for name, value in zip(tabletop_common.__all__, _exported(tabletop_common), strict=True):
        if isinstance(value, str):
            yield f"- `{name} = {value!r}`"
        elif isinstance(value, commish.Table):
            yield f"- `{name}`: the table `{value.name}`, of {value.about}"
    yield ""
    for cls in _exported(tabletop_common):
        if isinstance(cls, type) and cls not in DESCRIBED_ELSEWHERE:
            yield from _class(cls)


def _from_python() -> Iterator[str]:
    yield "## From Python and tests\n"
    yield "See [the Python API](python_api.md). A `Sandbox`, from `commish.testing`, is a `League`."
    yield "`league.view`, `league.scripted` and `refused` are context managers: use them in `with`.\n"
    yield from _functions(commish.testing)
    for cls in (commish.League, commish.Outcome, commish.testing.Sandbox):
        yield from _class(cls)


def _names() -> Iterator[str]:
    yield "## Names\n"
    yield from _functions(commish)
    for module in (commish, commish.testing, *_plugins()):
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


def pages() -> dict[Path, str]:
    parts = (_hooks, _classes, _actions, _names, _miniature_game, _from_python, _options)
    reference = "\n".join([HEAD, *(line for part in parts for line in part())])
    examples = "\n".join([EXAMPLES_HEAD, *_hook_examples(), ""])
    return {ROOT / "docs" / "reference.md": reference, ROOT / "docs" / "hooks.md": examples}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
