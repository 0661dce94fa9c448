"""The parts of a record. Each is a file, and a way to find the same facts today."""

import json
from contextlib import chdir
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from released import command_facts, dice_facts, python_facts, reply_facts, rule_facts

RECORDS = Path(__file__).parent / "records"
PARTS = {
    "python": python_facts.observe,
    "rules": rule_facts.observe,
    "commands": command_facts.observe,
    "dice": dice_facts.observe,
    **{f"replies_{name}": partial(reply_facts.observe, name) for name in reply_facts.SESSIONS},
}


@cache
def today(part):
    with TemporaryDirectory() as scratch, chdir(scratch):
        return json.loads(json.dumps(PARTS[part]()))
