"""What a query shows, free of any terminal or markup."""

from collections.abc import Sequence
from typing import Any

from attrs import Factory, define


@define
class Grid:
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    title: str = ""


@define
class Page:
    data: Any
    """What `--json` prints."""
    blocks: list[str | Grid] = Factory(list)
    """What a person reads."""
    next: list[str] = Factory(list)
    """Commands worth running now."""
