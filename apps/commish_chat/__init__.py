"""Posting a league's news to its chat."""

from commish_chat.background import announce, remind

__all__ = ["announce", "remind"]
