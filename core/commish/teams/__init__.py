"""Teams: founding them, spending their money, and improving their players."""
