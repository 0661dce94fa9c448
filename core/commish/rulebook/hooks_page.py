"""What a plugin can take hold of in this league: hooks, codes and steps."""

import inspect
from typing import Annotated, Any

from attrs import define

from commish.display.pages import Grid, Page
from commish.engine.actions import Query
from commish.engine.rules import composition_of
from commish.engine.view import View
from commish.formats.fields import Argument
from commish.formats.words import find_in, listed
from commish.loading.registry import Registry

_COMPUTED = "An item's line has the item's key as its code; a result's points, its outcome."


def signature(spec: Any) -> str:
    kinds = {
        name: kind.__name__ if isinstance(kind, type) else kind
        for name, kind in spec.__annotations__.items()
    }
    returns = kinds.pop("return", None)
    return f"{spec.__name__}({', '.join(f'{n}: {kind}' for n, kind in kinds.items())}) -> {returns}"


def _described(registry: Registry, plugin: str, spec: Any) -> dict[str, Any]:
    hook = registry.hook(spec)
    each = hook.implementations
    codes = {code: one.plugin for one in each for code in getattr(one.function, "codes", ())}
    lines = "Line" in str(spec.__annotations__.get("return"))
    return {
        "name": spec.__name__,
        "declared_by": plugin,
        "arguments": list(inspect.signature(spec).parameters),
        "signature": signature(spec),
        "combine": hook.combine,
        "about": about(spec),
        "plugins": list(dict.fromkeys(one.plugin for one in each)),
        "line_codes": codes if lines else {},
        "objection_codes": {} if lines else codes,
    }


def about(spec: Any) -> str:
    way = f"{spec.combine.capitalize()}. " if getattr(spec, "combine", None) else ""
    return way + (inspect.getdoc(spec) or "")


def _codes(hooks: list[dict[str, Any]], key: str, title: str) -> list[Grid]:
    rows = [
        [hook["name"], plugin, ", ".join(code for code, by in hook[key].items() if by == plugin)]
        for hook in hooks
        for plugin in dict.fromkeys(hook[key].values())
    ]
    return [Grid(["Hook", "From", "Codes"], rows, title)] if rows else []


@define
class ShowHooks(Query):
    """List the hooks, line codes, objection codes and steps that a plugin can work with."""

    command = "rules hooks"
    example = "winnings"
    shown_to = "commissioner"

    name: Annotated[str | None, Argument("HOOK")] = None

    def show(self, view: View) -> Page:
        rules, registry = view.rules, composition_of(view.rules).registry
        registry.load_simulation()
        hooks = [_described(registry, plugin, spec) for plugin, spec in registry.specs]
        if self.name:
            hooks = [find_in(self.name, {hook["name"]: hook for hook in hooks}, "hook")]
        steps = {
            sequence: [slot.name for slot in slots if slot.step]
            for sequence, slots in rules.sequences.items()
        }
        page = Page({"hooks": hooks, "steps": steps})
        if self.name:
            [hook] = hooks
            users = f"Implemented by: {listed(hook['plugins']) or 'nobody'}"
            page.blocks += [hook["signature"], hook["about"], users]
        else:
            rows = [
                [f"{one['name']}({', '.join(one['arguments'])})", one["about"].partition("\n")[0]]
                for one in hooks
            ]
            page.blocks.append(Grid(["Hook", "When, and how answers combine"], rows))
        page.blocks += _codes(hooks, "line_codes", "Lines, for lines.drop and lines.change")
        page.blocks += _codes(hooks, "objection_codes", "Objections, for waive")
        if not self.name:
            rows = [[name, ", ".join(each)] for name, each in steps.items()]
            page.blocks += [Grid(["Sequence", "Steps"], rows, "Steps, for steps"), _COMPUTED]
            page.next = [view.suggestion(self.command, name=...), "rules sequence"]
        return page
