"""What each Quirk does."""
