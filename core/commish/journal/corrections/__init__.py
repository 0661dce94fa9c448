"""Changing the past: undo, amend, void and late reports. Each adds entries and erases none."""
