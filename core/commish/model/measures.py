"""What `simulate` reports."""

from typing import Literal, get_args

from attrs import field, frozen
from attrs.validators import in_, instance_of, optional

Unit = Literal["number", "money", "share"]


@frozen
class Measure:
    """One figure of one simulated season. The report gives its mean over the seasons."""

    label: str
    """The same in every season, like 'Stars a team'."""
    value: float | None = field(validator=optional(instance_of((int, float))))
    """None leaves out a season in which it has no meaning."""
    unit: Unit = field(default="number", validator=in_(get_args(Unit)))
    """A share runs from 0 to 1, and is shown as a percentage."""
