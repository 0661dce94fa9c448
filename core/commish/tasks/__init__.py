"""The commands that work on files or on the journal, and so are no action and no query."""
