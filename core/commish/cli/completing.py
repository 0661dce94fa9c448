"""What a shell is offered for a field, when Tab is pressed."""

import os
import re
from contextlib import suppress

import click
from click.shell_completion import CompletionItem

from commish.display.forms import Field
from commish.errors import Refused
from commish.formats.words import fold


def complete(
    field: Field, ctx: click.Context, _: click.Parameter, typed: str
) -> list[CompletionItem]:
    if field.file or field.kind == "path":
        return [CompletionItem(typed, type="file")]
    names = [str(choice) for choice in field.choices]
    if field.kind == "team" or field.one_of:
        with suppress(Refused), ctx.obj.league.view() as view:
            said = (one for one in ctx.params.values() if isinstance(one, str))
            known = {fold(name): id for id, name in view.league.names.items()}
            team = next((view.league.team(known[fold(s)]) for s in said if fold(s) in known), None)
            names = [str(one) for one in field.legal(view, team) or ()]
    names = [name for name in names if fold(name).startswith(fold(typed))]
    if os.environ.get("_COMMISH_COMPLETE") == "bash_complete":
        # The other shells quote what they put on the line. Bash would split a name, or run it.
        names = [re.sub(r"([^\w.-])", r"\\\1", name) for name in names]
    return [CompletionItem(name) for name in names]
