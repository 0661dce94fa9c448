"""What the beginning of a name means."""

from collections.abc import Iterable, Sequence

from commish.engine.view import View
from commish.errors import refusal
from commish.formats.words import fold, listed
from commish.model.journal import Choice

_MOST_NAMED = 8


def beginning_with(typed: str, names: Iterable[str]) -> list[str]:
    """The name itself; or those that begin so; or those with a later word that does."""
    wanted, names = fold(typed), list(dict.fromkeys(names))
    if not wanted:
        return []
    return (
        [name for name in names if fold(name) == wanted]
        or [name for name in names if fold(name).startswith(wanted)]
        or [name for name in names if any(one.startswith(wanted) for one in _tails(name))]
    )


def _tails(name: str) -> list[str]:
    words = name.split()
    return [fold("".join(words[start:])) for start in range(len(words))]


def team_meant(view: View, typed: str) -> str:
    """What matches nothing is left for the command to refuse."""
    names = view.league.names
    if typed in names or fold(typed) in map(fold, names.values()):
        return typed
    teams = view.league.teams()
    found = beginning_with(typed, (team.name for team in teams))
    coaches = beginning_with(typed, (team.coach for team in teams))
    if not found or fold(typed) in map(fold, coaches):
        # "Ann" may be a coach and the start of another's Annihilators.
        found = [name for name in found if fold(name).startswith(fold(typed))]
        found += [team.name for team in teams if team.coach in coaches and team.name not in found]
    return the_only(typed, found or beginning_with(typed, names.values()), "unknown_team")


def the_only(typed: str, found: Sequence[str], code: str) -> str:
    if len(found) > 1:
        more = [f"{len(found) - _MOST_NAMED} more"] if len(found) > _MOST_NAMED else []
        message = f'"{typed}" could be {listed([*found[:_MOST_NAMED], *more], "or")}.'
        raise refusal(code, message, "Type more of its name.")
    return found[0] if found else typed


def choices_like(typed: str, choices: Sequence[Choice]) -> tuple[list[Choice], bool]:
    """Those that a search finds, and whether what was typed begins their names."""
    if typed.strip().lstrip("#").isdigit() or not fold(typed):
        return [], False
    if named := beginning_with(typed, (choice.label for choice in choices)):
        return [choice for choice in choices if choice.label in named], True
    return [one for one in choices if fold(typed) in fold(f"{one.label}|{one.detail}")], False
