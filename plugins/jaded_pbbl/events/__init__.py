"""The Random Events."""
