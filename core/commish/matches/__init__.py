"""Matches, from the start to the result."""
