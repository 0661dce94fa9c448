"""Real processes, killed while they write. COMMISH_KILLS says how many."""

import multiprocessing
import os
import shutil
import signal
import time
from contextlib import suppress
from itertools import count
from random import Random

import pytest

import victims
from support import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL and a fork server")
COPIES = count()
KILLS = int(os.environ.get("COMMISH_KILLS", "20"))


def started(target, *arguments):
    # Forked from a server that has done the imports, a process is at work almost at once.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["pytest", "commish.cli", "third_edition"])
    process = context.Process(target=target, args=arguments, daemon=True)
    process.start()
    return process


def begun(log):
    with suppress(FileNotFoundError):
        return log.stat().st_size > 0
    return False


def kill_a_writer(folder, rng):
    """Returns the replies that it gave, and whether it died with a write in the log."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    log = folder / "league.db-wal"
    start = rng.choice([0, 3])  # `adjust` comes before `undo`, so no team's founding is undone
    process = started(victims.write_for_ever, str(folder), theirs, start)
    theirs.close()
    try:
        replies = [ours.recv()]
        time.sleep(rng.uniform(0, 0.05))
        if rng.random() < 0.8:  # left to chance, most kills would fall between writes
            for _ in range(5000):
                if begun(log):
                    break
                time.sleep(0.0001)
            time.sleep(rng.uniform(0, 0.002) * rng.random())
    finally:
        process.kill()
        process.join()
    assert process.exitcode == -signal.SIGKILL
    with ours, suppress(EOFError):
        while True:
            replies.append(ours.recv())
    return replies, begun(log)


def test_a_kill_loses_nothing_that_was_acknowledged(cli):
    rng, inside, acknowledged = Random(), 0, 0
    for kill in range(KILLS):
        if kill % 10 == 0:  # a fresh league now and then keeps `verify` short
            folder, before = cli.folder / f"league-{kill}", []
            folder.mkdir()
            for name in ("league.toml", "league.db"):
                shutil.copy(cli.folder / name, folder)
        replies, mid_write = kill_a_writer(folder, rng)
        assert not {"internal_error", "damaged_journal", "busy"} & {
            code for _, codes in replies for code in codes
        }
        cli.text("-C", folder, "verify")
        log = [(e["id"], e["action"], e["story"]) for e in cli.data("-C", folder, "log")]
        entries = {entry for entry, _ in replies if entry}
        assert log[: len(before)] == before
        assert entries <= {id for id, *_ in log[len(before) :]}
        assert cli.data("-C", folder, "pending") == []
        before, inside, acknowledged = log, inside + mid_write, acknowledged + len(entries)
    assert acknowledged
    print(
        f"{KILLS} kills, {inside} with a write in the log; {acknowledged} acknowledged commands kept"
    )


@pytest.mark.parametrize("command", ["init", "import"])
def test_a_kill_at_each_step_of_making_a_league_leaves_it_whole_or_to_be_made_again(cli, command):
    cli.text("export", "all.jsonl")
    for step in count(1):
        folder = cli.folder / f"new-{step}"
        words = ["init", str(folder), "--rules", "third_edition"]
        if command == "import":
            words = ["import", str(cli.folder / "all.jsonl"), str(folder)]
        process = started(victims.die_at_step, step, words)
        process.join()
        if not (folder / "league.db").exists():
            cli.text(*words)
            assert sorted(path.name for path in folder.iterdir()) == ["league.db", "league.toml"]
        assert cli.data("-C", folder, "verify") == {"entries": 2 if command == "import" else 0}
        if process.exitcode != -signal.SIGKILL:
            break
    assert process.exitcode == 0 and step > 6


def kills_at_statements(cli, source, words):
    """Each a copy of a league, with a command killed a little further on. The last ran to its end."""
    for statement in (int(1.6**power) for power in count()):
        folder = cli.folder / f"killed-{next(COPIES)}"
        shutil.copytree(source, folder)
        process = started(victims.die_at_statement, statement, ["-C", str(folder), *words])
        process.join()
        if process.exitcode != -signal.SIGKILL:
            assert process.exitcode == 0 and statement > 50
            return
        yield folder


def test_a_kill_anywhere_in_a_correction_leaves_the_league_as_it_was(cli):
    for _ in range(2):
        cli.text(*victims.ROUND[1], "--auto")
    source = cli.folder / "source"
    source.mkdir()
    for name in ("league.toml", "league.db"):
        shutil.copy(cli.folder / name, source)
    before = cli.data("log")
    for folder in kills_at_statements(cli, source, ["void", "3", "--auto"]):
        assert cli.data("-C", folder, "log") == before
        cli.text("-C", folder, "verify")


def test_a_kill_anywhere_in_a_migration_leaves_a_whole_league_that_plays_on(nowhere):
    cli, source = nowhere, ROOT / "tests" / "fixtures" / "format_1" / "third_edition"
    words = ["adjust", "Anvils", "treasury=+1000", "--why", "a test"]
    for folder in kills_at_statements(cli, source, words):
        assert cli.data("-C", folder, "team", "show", "Anvils")["treasury"] == 40_000
        cli.text("-C", folder, *words)
        cli.text("-C", folder, "verify")
