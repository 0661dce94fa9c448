"""The actions and queries that every league has, and the `League` that runs them."""
