"""A die that does not lie flat is rolled again, and `rules lookup` can settle the argument."""

from commish import Ruling, hookimpl


@hookimpl
def reference() -> Ruling:
    return Ruling("Cocked dice", "A die that does not lie flat is rolled again.", "house")
