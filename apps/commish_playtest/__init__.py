"""Leagues that play themselves, to look at and to measure: `commish demo` and `commish simulate`."""
