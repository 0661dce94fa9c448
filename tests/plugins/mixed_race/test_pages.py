"""The walk-throughs in the docs, run as written."""

from support import follow, needs_posix


@needs_posix
def test_the_mixed_race_page(nowhere):
    printed = follow(nowhere, "docs/mixed_race.md")
    assert printed.count("one ally too many") == 1
    assert "Re-rolls for the second half" in printed


@needs_posix
def test_the_combinations_page(nowhere):
    printed = follow(nowhere, "docs/combinations.md")
    assert "the commissioner: A die that is not flat" in printed
    assert "AG 4 needs 6+" in printed
