"""What a shell is offered for a field, when Tab is pressed."""

import os
import shlex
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
    # The other shells quote what they put on the line. Bash would split a name, or run it.
    in_bash = os.environ.get("_COMMISH_COMPLETE") == "bash_complete"
    if in_bash and any(shlex.quote(name) != name for name in names):
        # All alike, or they would have no beginning in common. A backslash would not get through.
        names = ["'" + name.replace("'", "'\"'\"'") + "'" for name in names if "\\" not in name]
    return [CompletionItem(name) for name in names]
