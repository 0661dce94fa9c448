"""The things that a question offers or a roll is about, as people read and type them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from commish.formats.words import fold, hint
from commish.model.catalogue import Advance
from commish.model.journal import Choice, Question
from commish.model.teams import Player, Team

T = TypeVar("T")
Subject = Team | Player | str | None
"""What a roll or question is about. It keeps one player's dice apart from another's."""


def label_of(option: object) -> str:
    if option is None or isinstance(option, bool):
        return {None: "none", True: "yes", False: "no"}[option]
    return str(option if isinstance(option, Player) else getattr(option, "name", option))


def id_of(option: object) -> str:
    return str(getattr(option, "id", None) or label_of(option))


def read_choice(typed: str, options: Sequence[T]) -> tuple[T, str]:
    """By name; or by shirt number among players, and by place in the list among other things."""
    wanted = fold(typed).removeprefix("#")
    players = [option for option in options if isinstance(option, Player)]
    spellings: list[Callable[[Any], object]] = [
        id_of,
        lambda option: label_of(option).removeprefix("#"),
        lambda option: getattr(option, "number" if wanted.isdigit() else "name", None),
    ]
    for spell in spellings:
        found = [o for o in options if spell(o) is not None and fold(str(spell(o))) == wanted]
        if found and len({id_of(option) for option in found}) == 1:
            return found[0], id_of(found[0])
    for option in options:
        if wanted in map(fold, getattr(option, "aliases", ())):
            return option, id_of(option)
    places = {str(place): option for place, option in enumerate(options, 1)}
    if not players and wanted in places:
        return places[wanted], id_of(places[wanted])
    raise ValueError(f'"{typed}" is not one of the choices. {hint(typed, map(label_of, options))}')


def offer(
    question: Question, options: Iterable[Any], detail: Callable[[Any], str] | None = None
) -> None:
    for option in options:
        choice = Choice(id_of(option), label_of(option))
        if isinstance(option, Player):
            choice.number, choice.detail = option.number, option.position
        elif isinstance(option, Advance):
            choice.detail = option.category
        if detail and option is not None:
            choice.detail = detail(option)
        question.choices.append(choice)
        question.options.append(choice.label)
