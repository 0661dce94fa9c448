"""The queries that every league has."""
