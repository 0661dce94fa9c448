"""The walk-throughs in the docs, run as written."""

from support import blocks
from test_docs import needs_posix, shell


def run(page, folder):
    script = "".join(blocks(f"docs/{page}.md", "sh"))
    return shell(script.replace("commish init", "commish init --seed 1"), folder)


@needs_posix
def test_the_mixed_race_page(tmp_path):
    printed = run("mixed_race", tmp_path)
    assert printed.count("one ally too many") == 1
    assert "Re-rolls for the second half" in printed


@needs_posix
def test_the_combinations_page(tmp_path):
    printed = run("combinations", tmp_path)
    assert "the commissioner: A die that is not flat" in printed
    assert "AG 4 needs 6+" in printed
