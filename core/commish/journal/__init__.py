"""league.db: its format, what is written in it, and how its past is checked and corrected."""
