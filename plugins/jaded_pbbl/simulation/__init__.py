"""What stands in for coaches and matches when a league plays itself, and what is measured."""
