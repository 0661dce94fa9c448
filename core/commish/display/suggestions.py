"""What to do next."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Self

from commish.display.forms import Field, Form
from commish.formats.words import listed, quoted


class Suggestion(str):
    """A command with some of its fields. As text, it is what to type after `commish`."""

    command: str = ""
    """Empty if a plugin gave only the text."""
    fields: Mapping[str, Any] = MappingProxyType({})
    """`...` stands for a value that a person has to fill in."""

    @classmethod
    def of(cls, form: Form, values: Mapping[str, Any]) -> Self:
        described = {one.name: one for one in (*form.fields, *form.added)}
        if unknown := values.keys() - described.keys():
            raise TypeError(f'"{form.name}" has no field {listed(sorted(unknown))}')
        arguments, options = [], []
        for name, one in described.items():
            value = values.get(name, ... if one.required else one.default)
            if value is None or value == one.default:
                continue
            if one.argument:
                arguments += _words(one, value)
            elif one.kind == "flag":
                options.append(str(one.flag) if value else f"--no-{str(one.flag)[2:]}")
            else:
                options += [f"{one.flag} {word}" for word in _words(one, value)]
        # Or a team called -Dash would be taken for an option.
        dashed = any(word.lstrip("\"'").startswith("-") for word in arguments)
        words = [*options, "--", *arguments] if dashed else [*arguments, *options]
        suggestion = cls(" ".join([form.name, *words]))
        suggestion.command, suggestion.fields = form.name, dict(values)
        return suggestion

    def plain(self) -> dict[str, Any]:
        """For JSON, where a value to fill in is null."""
        fields = {name: None if value is ... else value for name, value in self.fields.items()}
        return {"command": self.command or None, "fields": fields, "text": str(self)}


def _words(one: Field, value: Any) -> list[str]:
    if value is ...:
        return [one.argument or str(one.flag).lstrip("-").upper()]
    return [quoted_word(each) for each in (value if one.many else [value])]


def quoted_word(word: object) -> str:
    """As `quoted`, but a path or an amount needs no quotes."""
    return str(word) if re.fullmatch(r"[\w/.=+-]+", str(word)) else quoted(str(word))
