"""The beginning of a name is enough at the terminal.

It is made whole here, before anything is stored, so no later team can change what it meant.
"""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from commish.display.forms import Field
from commish.engine.view import View
from commish.errors import Refused
from commish.model.state import Plain
from commish.model.teams import Team
from commish.teams.short_names import beginning_with, team_meant, the_only


def with_whole_names(
    view: View, fields: Iterable[Field], request: Plain, code: str | None = None
) -> Plain:
    """Teams' names; and once a command is refused with the `code` of an unknown name, all others.

    Those wait until then because a command may take a new name, or know another word for one.
    """
    whole, teams = dict(request), dict[str, Team]()

    def meant(field: Field, typed: Any) -> Any:
        if not isinstance(typed, str):
            return typed
        if field.kind == "team":
            typed = team_meant(view, typed)
            with suppress(Refused):
                teams[""] = teams[field.name] = view.league.team(typed)
            return typed
        if code is None or typed.lstrip("#").isdigit():
            return typed
        team = teams.get(field.one_of.team if field.one_of else "")
        if field.kind == "player":
            names = [player.name for player in team.players] if team else []
        else:
            names = [str(one) for one in field.legal(view, team) or ()] if field.one_of else []
        if code == "unknown_team" and names == list(view.league.names.values()):
            return team_meant(view, typed)
        return the_only(typed, beginning_with(typed, names), code)

    for field in fields:
        if field.name in request and not field.file:
            value = request[field.name]
            many = isinstance(value, list)
            whole[field.name] = [meant(field, v) for v in value] if many else meant(field, value)
    return whole
