"""Where a league is kept: a SQLite journal, or memory."""
