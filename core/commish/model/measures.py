"""Figures that are compared: between simulated seasons, and before and after a correction."""

from collections.abc import Mapping
from typing import Literal, get_args

from attrs import frozen

Unit = Literal["number", "money", "share"]


@frozen
class Measure:
    """One figure of one simulated season. The report gives its mean over the seasons."""

    label: str
    """The same in every season, like 'Stars a team'."""
    value: float | None
    """None leaves out a season in which it has no meaning."""
    unit: Unit = "number"
    """A share runs from 0 to 1, and is shown as a percentage."""

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.label, str) or not isinstance(self.value, int | float | None):
            raise TypeError('a Measure takes a label and a number: Measure("Stars a team", 1.5)')
        if self.unit not in get_args(Unit):
            raise ValueError(f"a Measure's unit is one of: {', '.join(get_args(Unit))}")


@frozen
class Figures:
    id: str
    """The same before and after, whatever it is then called. It is never shown."""
    name: str
    values: Mapping[str, object]
    """Each under its name as a coach would say it. Several with one id are joined."""
