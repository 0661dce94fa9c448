"""Stand-in coaches, for a league that plays itself."""
