"""Stand-in managers and imagined games, for a league that plays itself."""
