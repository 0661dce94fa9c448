"""What a league is made of. Plain attrs classes: no I/O and no rules."""
