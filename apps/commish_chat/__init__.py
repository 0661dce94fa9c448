"""Posting a league's news to its chat."""

from commish_chat.background import announce

__all__ = ["announce"]
