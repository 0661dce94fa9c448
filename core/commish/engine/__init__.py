"""Composes plugins into rules, and gives those rules dice, questions and the books."""
