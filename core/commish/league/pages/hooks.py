"""What a plugin can take hold of in this league: hooks, codes and steps."""

import inspect
from typing import Annotated, Any

from attrs import define

from commish.engine.actions import Query
from commish.engine.registry import Spec
from commish.engine.rules import Rules
from commish.engine.view import View
from commish.model.errors import Objection
from commish.model.fields import Argument
from commish.model.lines import Line
from commish.model.pages import Grid, Page
from commish.model.words import find_in, listed

_COMPUTED = "An item's line has the item's key as its code; a result's points, its outcome."


def signature(spec: Spec) -> str:
    typed = (f"{name}: {kind}" for name, kind in spec.__annotations__.items() if name != "return")
    return f"{spec.__name__}({', '.join(typed)}) -> {spec.__annotations__.get('return')}"


def _described(rules: Rules, name: str) -> dict[str, Any]:
    from commish.engine.codes import codes_of

    plugin, spec = rules.registry.specs[name]
    each, gives = rules.registry.implementations(spec), str(spec.__annotations__.get("return"))

    def codes(kind: type) -> dict[str, str]:
        among = each if kind.__name__ in gives else ()
        return {code: one.plugin for one in among for code in codes_of(one.function, kind)}

    return {
        "name": name,
        "declared_by": plugin,
        "arguments": list(inspect.signature(spec).parameters),
        "signature": signature(spec),
        "about": inspect.getdoc(spec) or "",
        "plugins": list(dict.fromkeys(one.plugin for one in each)),
        "line_codes": codes(Line),
        "objection_codes": codes(Objection),
    }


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

    name: Annotated[str | None, Argument("HOOK")] = None

    def show(self, view: View) -> Page:
        rules, names = view.rules, list(view.rules.registry.specs)
        if self.name:
            names = [find_in(self.name, {name: name for name in names}, "hook")]
        hooks = [_described(rules, name) for name in names]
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
            page.next = ["rules hooks HOOK", "rules sequence"]
        return page
