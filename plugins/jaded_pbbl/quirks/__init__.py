"""The Quirks of Stars: how they come and go, and what each one does."""
