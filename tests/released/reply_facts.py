"""What a script gets back: exit codes, refusals' codes, and the keys and types of `--json`.

A file in `sessions/` has a command on each line, after the exit code that it must give. `$id` is
the latest question and `$entry` the latest entry. Records depend on every line, so add new ones at
the end or in a new file. Each league keeps the old readings, as the page on upgrading says to.
"""

import shlex
import shutil
from collections import defaultdict
from contextlib import chdir
from itertools import takewhile
from pathlib import Path
from string import Template

from released.comparing import paths
from released.driving import reply
from released.old_readings import keep_old_readings

HOME = Path(__file__).parent / "sessions"
SESSIONS = sorted(path.stem for path in HOME.glob("*.txt"))
NOW = "2025-03-01T19:00:00+00:00"
TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    type(None): "null",
}


def observe(session):
    shutil.copytree(HOME / "files", "league")
    facts, types, latest = {}, defaultdict(set), {}
    lines = (HOME / f"{session}.txt").read_text("utf-8").splitlines()
    with chdir("league"):
        for number, line in enumerate(lines, 1):
            wanted, *words = shlex.split(Template(line).substitute(latest))
            code, said = reply("--now", NOW, *words)
            assert code == int(wanted), f"{session}.txt, line {number}: {line}: {said}"
            if words[0] == "init" and code == 0:
                keep_old_readings()
            latest |= {key: said[key] for key in ("id", "entry") if said.get(key)}
            codes = sorted({reason["code"] for reason in said.get("reasons", [])})
            facts[f"is line {number:03} {line}"] = [code, said["status"], *codes]
            command = " ".join(takewhile(lambda word: word.isalpha() and word.islower(), words[:2]))
            for path, value in paths(said):
                if path:
                    types[f"includes {command}, {said['status']}: {path}"].add(TYPES[type(value)])
    return facts | {key: sorted(found) for key, found in types.items()}
