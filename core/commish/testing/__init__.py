"""For testing rules: a league in memory, scripted dice and answers, and a conformance check."""

from commish.testing.conformance import broken_invariants, check_conformance
from commish.testing.sandbox import Sandbox, refused, side

__all__ = ["Sandbox", "broken_invariants", "check_conformance", "refused", "side"]
