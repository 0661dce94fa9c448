"""Today's code against the record of every release. A failure is mended in the code."""

import json

import pytest

from released.comparing import broken
from released.observing import PARTS, RECORDS, today

# By part, so that one worker usually observes a part once for all releases.
FILES = sorted(RECORDS.glob("*/*.json"), key=lambda file: (file.name, file))


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_nothing_that_was_released_has_gone_or_changed(file):
    recorded = json.loads(file.read_text("utf-8"))
    assert recorded
    faults = broken(recorded, today(file.stem))
    assert not faults, "\n".join(faults)


def test_the_first_release_is_on_record():
    first = {file.stem for file in FILES if file.parent.name == "0.1.0"}
    bases = ("third_edition", "jaded_pbbl", "team_manager_cards")
    assert first == {"python", "rules", "commands", "dice", *(f"replies_{b}" for b in bases)}
    assert first <= PARTS.keys()
