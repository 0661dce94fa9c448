"""What came of a command."""

from pathlib import Path
from typing import Any

from attrs import Factory, define

from commish.model.journal import Told, Waiting


@define
class Outcome:
    """What came of a command and its follow-ups."""

    entry: int | None = None
    """None if the command itself is still waiting."""
    data: dict[str, Any] = Factory(dict)
    story: list[Told] = Factory(list)
    waiting: list[Waiting] = Factory(list)
    next: list[str] = Factory(list)
    """Commands worth running now. Each is a `Suggestion`."""
    files: dict[str, str] = Factory(dict)
    """Text for people to fill in, by its path within the league's folder."""
    written: list[Path] = Factory(list)
    shown: list[Any] = Factory(list)
    """Text and grids to go before the story."""

    @property
    def text(self) -> str:
        return "\n".join(told.text for told in self.story)
