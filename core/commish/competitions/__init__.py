"""Seasons: their fixtures, their tables and their play-offs."""
