"""What Python code can import, call and read."""

import inspect
from collections.abc import Mapping
from importlib import import_module

import attrs

import commish
from commish.testing import Sandbox

MODULES = (
    "bb2025",
    "commish",
    "commish.testing",
    "house_rules_2001",
    "jaded_pbbl",
    "mixed_race",
    "tabletop_common",
    "team_manager_cards",
    "third_edition",
)
MARKERS = ("hookimpl", "hookspec")  # `test_plugins.py` holds them to their use
PROTOCOLS = ("__enter__", "__iter__", "__len__", "__contains__", "__getitem__", "__str__")


def plain(value):
    """A default, in a form that does not depend on where or how its class is written."""
    if isinstance(value, attrs.Factory):
        return "<computed>" if value.takes_self else plain(value.factory())
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(value[key]) for key in sorted(value)}
    if isinstance(value, list | tuple):
        return [plain(one) for one in value]
    if isinstance(value, set | frozenset):
        return sorted(plain(one) for one in value)
    return "<object>"


def fields(cls):
    """An attrs class's fields, as parameters that are given by name."""
    return {
        field.name: {} if field.default is attrs.NOTHING else {"default": plain(field.default)}
        for field in attrs.fields(cls)
    }


def parameters(function, skip=0):
    defaults = {}
    if isinstance(function, type) and attrs.has(function):
        defaults = {field.alias: field.default for field in attrs.fields(function)}
    found = {}
    for position, one in enumerate(list(inspect.signature(function).parameters.values())[skip:]):
        if one.kind is one.VAR_POSITIONAL:
            found["*"] = {"default": []}
        elif one.kind is one.VAR_KEYWORD:
            # `**_` is there for the type checker, and takes nothing.
            if one.name != "_":
                found["**"] = {"default": {}}
        else:
            found[one.name] = about = {}
            if one.kind is not one.KEYWORD_ONLY:
                about["position"] = position
            if one.kind is one.POSITIONAL_ONLY:
                about["unnamed"] = True
            if one.default is attrs.NOTHING:
                about["default"] = plain(defaults[one.name])
            elif one.default is not one.empty:
                about["default"] = plain(one.default)
    return found


def _is_pythons(cls, name):
    owner = next((one for one in cls.__mro__ if name in vars(one)), cls)
    return owner.__module__ == "builtins"


def _members(title, thing):
    """`thing` is a class or, where attributes are set as it is made, an instance."""
    cls = thing if isinstance(thing, type) else type(thing)
    declared = list(attrs.fields_dict(cls)) if attrs.has(cls) else []
    for name in {*dir(thing), *declared}:
        if (name.startswith("_") and name not in PROTOCOLS) or _is_pythons(cls, name):
            continue
        if name not in declared and not hasattr(thing, name):
            continue
        member = getattr(thing, name, None)
        if name in declared or name in PROTOCOLS:
            yield f"has {title}.{name}", True
        elif inspect.ismethod(member):
            yield f"takes {title}.{name}", parameters(member)
        elif callable(member) and inspect.isfunction(inspect.unwrap(member)):
            static = isinstance(inspect.getattr_static(thing, name, None), staticmethod)
            unbound = thing is cls and not static
            yield f"takes {title}.{name}", parameters(member, skip=1 if unbound else 0)
        else:
            yield f"has {title}.{name}", True


def _exported(title, thing, sampled):
    yield f"has {title}", True
    if isinstance(thing, str) and not title.endswith("__version__"):
        yield f"is {title}", thing
    elif isinstance(thing, type):
        if "__init__" in dir(thing) and not _is_pythons(thing, "__init__"):
            yield f"takes {title}", parameters(thing)
        public = [getattr(commish, name) for name in commish.__all__] + [int, Exception]
        bases = [base.__name__ for base in thing.__mro__[1:] if any(base is p for p in public)]
        if bases:
            yield f"includes {title} bases", sorted(bases)
        if title not in sampled:
            yield from _members(title, thing)
    elif inspect.isfunction(inspect.unwrap(thing)) and title.split(".")[-1] not in MARKERS:
        yield f"takes {title}", parameters(thing)


def observe():
    league, facts = Sandbox.in_memory(["third_edition"]), {}

    def within_an_action(ctx):
        facts.update(_members("commish.Context", ctx))
        facts.update(_members("commish.Roll", ctx.roll("2D6", "sample", doubles=True)))

    league.apply(within_an_action)
    with league.view() as view:
        samples = {
            "commish.View": view,
            "view.league": view.league,
            "commish.Rules": view.rules,
            "commish.League": commish.League.in_memory(["third_edition"]),
            "commish.testing.Sandbox": league,
            "commish.Refused": commish.Refused([commish.Objection("code", "Message.")]),
        }
        for title, sample in samples.items():
            facts.update(_members(title, sample))
    for module in map(import_module, MODULES):
        for name in getattr(module, "__all__", ()):
            title, thing = f"{module.__name__}.{name}", getattr(module, name)
            facts.update(_exported(title, thing, [*samples, "commish.Context", "commish.Roll"]))
    return facts
