"""Leagues that play themselves, through the same actions as real ones."""
