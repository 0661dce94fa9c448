"""What runs in the processes that the fault tests kill."""

import io
import json
import os
import signal
import sys
from contextlib import redirect_stdout
from itertools import count, cycle

from commish.cli import run
from commish.journal.transaction import Transaction

ROUND = [
    ["adjust", "A", "treasury=500k", "--why", "a test"],
    ["match", "finish", "--team", "A", "--team", "B", "--score", "2-1"],
    ["undo"],
    ["team", "buy", "A", "cheerleader"],
    ["match", "finish", "--team", "B", "--team", "A", "--score", "1-1"],
    ["amend", "--match", "1", "--keep-all"],
]


def write_for_ever(folder, pipe, start):
    """Run commands, and pass on each reply once it has been printed."""
    for words in cycle(ROUND[start:] + ROUND[:start]):
        with redirect_stdout(io.StringIO()) as printed:
            run(["-C", folder, *words, "--auto", "--json"])
        reply = json.loads(printed.getvalue())
        pipe.send((reply.get("entry"), [reason["code"] for reason in reply.get("reasons", [])]))


def die_at_step(step, words):
    """Run a command, and be killed just before its nth dealing with the disk."""
    steps = count(1)

    def watch(event, arguments):
        writes = event == "open" and arguments[1] == "w" and "__pycache__" not in str(arguments[0])
        disk = event in ("os.mkdir", "os.rename", "os.rmdir", "sqlite3.connect/handle")
        if (writes or disk) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    sys.addaudithook(watch)
    with redirect_stdout(io.StringIO()):
        sys.exit(run(words))


def die_at_statement(number, words):
    """Run a command, and be killed just before its nth SQL statement."""
    statements, sql = count(1), Transaction.sql

    def watched(*arguments):
        if next(statements) == number:
            os.kill(os.getpid(), signal.SIGKILL)
        return sql(*arguments)

    Transaction.sql = watched
    with redirect_stdout(io.StringIO()):
        sys.exit(run(words))
