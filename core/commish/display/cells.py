"""Cells that know what they hold."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from commish.model.teams import Player, Team

CellKind = Literal["money", "figure", "team", "player", "match", "several", "coach", "rule"]


class Cell(str):
    """The text of a cell, with what it stands for. Any other value in a grid is shown as it prints."""

    kind: CellKind
    value: Any
    """An amount, an id, or the parts of several."""
    mark: str = ""
    """A word beside a name, such as 'retired'."""

    @classmethod
    def of(cls, kind: CellKind, value: object, text: str, mark: str = "") -> Self:
        cell = cls(f"{text} ({mark})" if mark else text)
        cell.kind, cell.value, cell.mark = kind, value, mark
        return cell

    @classmethod
    def team(cls, team: Team, mark: str = "") -> Self:
        return cls.of("team", team.id, team.name, mark)

    @classmethod
    def player(cls, player: Player, mark: str = "") -> Self:
        return cls.of("player", player.id, player.name, mark)

    @classmethod
    def match(cls, id: int | None, text: str = "") -> Self | str:
        return text if id is None else cls.of("match", id, text or str(id))

    @classmethod
    def rule(cls, topic: str, text: str = "") -> Self:
        """A name that the `reference` hook explains under `topic`."""
        return cls.of("rule", topic, text or topic)

    @classmethod
    def figure(cls, text: str) -> Self:
        """Text that lines up as numbers do, such as a score."""
        return cls.of("figure", text, text)

    @classmethod
    def several(cls, parts: Iterable[str], between: str = "; ") -> Self:
        parts = list(parts)
        return cls.of("several", parts, between.join(parts))


def parts_of(cell: object) -> list[str]:
    return cell.value if isinstance(cell, Cell) and cell.kind == "several" else [str(cell)]
