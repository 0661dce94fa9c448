"""Runs actions: gives rules a view of the league, dice and questions, and records what they did."""
