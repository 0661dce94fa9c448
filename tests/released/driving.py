"""The command line within this process, for the tests and for `scripts/record_release.py`."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout

from commish.cli import run

HOUSE, MIXED, CARDS = "house_rules_2001", "mixed_race", "team_manager_cards"
FULLEST = {
    "third_edition": ("third_edition", MIXED, HOUSE),
    "jaded_pbbl": ("jaded_pbbl", MIXED, HOUSE),
    CARDS: (CARDS, HOUSE),
    "bb2025": ("bb2025", MIXED, HOUSE),
}
COMBINATIONS = [
    *(
        (base, *overlays)
        for base in ("third_edition", "jaded_pbbl")
        for overlays in ((), (HOUSE,), (MIXED,), (MIXED, HOUSE))
    ),
    (CARDS,),
    (CARDS, HOUSE),
    ("bb2025",),
    FULLEST["bb2025"],
]


def printed(*words):
    """A command's exit code, and its standard output."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
        code = run([str(word) for word in words])
    return code, out.getvalue()


def reply(*words):
    code, text = printed(*words, "--json")
    return code, json.loads(text)


def data(*words):
    code, said = reply(*words)
    assert code == 0, (words, said)
    return said["data"]
