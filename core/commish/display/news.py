"""What a league's chat may be told."""

from datetime import datetime
from typing import Literal

from attrs import field, frozen

Topic = Literal["results", "challenges", "auctions", "deadlines"]


@frozen
class News:
    """It is posted once for its `key`, and again whenever its `state` changes. It is all text."""

    key: str
    topic: Topic
    text: str
    state: str = field(default="", kw_only=True)
    due: datetime | None = field(default=None, kw_only=True)
    """For a deadline: it is posted only in the hours before this."""
    over: bool = field(default=False, kw_only=True)
    """It is worth posting only to those who heard of it before."""
