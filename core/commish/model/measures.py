"""What `simulate` reports."""

from typing import Literal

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
