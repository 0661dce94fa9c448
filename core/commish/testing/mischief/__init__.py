"""Mischievous coaches, who try every command and report key in any order."""
