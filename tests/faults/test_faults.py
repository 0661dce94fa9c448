"""Each fault gets a plain message and loses nothing."""

import ctypes
import json
import os
import select
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager

import pytest

from support import tamper

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and terminals")
COMMISH = [sys.executable, "-B", "-m", "commish"]
MATCH = ["match", "finish", "--team", "A", "--team", "B", "--score", "2-1", "--auto"]


def refused_in_a_process(words, prepare):
    done = subprocess.run([*COMMISH, *words, "--json"], capture_output=True, preexec_fn=prepare)
    assert (done.returncode, done.stderr) == (1, b"")
    [reason] = json.loads(done.stdout)["reasons"]
    return reason


def contents(folder):
    """SQLite may leave an empty log and its index, which hold nothing of the league."""
    found = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    if found.get(folder / "league.db-wal") == b"":
        del found[folder / "league.db-wal"], found[folder / "league.db-shm"]
    return found


def room_for(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def bound_by_permissions():
    """Root may write anywhere, until it gives that up."""
    drop_capability, override_permissions = 24, 1
    if os.geteuid() == 0 and sys.platform == "linux":
        ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def test_eight_commands_at_once_each_succeed_or_say_busy(cli):
    command = [*COMMISH, "team", "buy", "A", "cheerleader", "--json"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(8)]
    replies = [json.loads(process.communicate()[0]) for process in processes]
    done = sorted(reply["entry"] for reply in replies if reply["status"] == "done")
    assert {reason["code"] for reply in replies for reason in reply.get("reasons", [])} <= {"busy"}
    assert done and done == list(range(3, 3 + len(done)))
    assert cli.data("team", "show", "A")["treasury"] == 300_000 - 10_000 * len(done)
    cli.text("verify")


def test_a_league_that_stays_locked_is_said_to_be_busy(cli, monkeypatch):
    monkeypatch.setattr("commish.journal.database._PATIENCE", 0)
    with closing(sqlite3.connect("league.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert cli.codes(*MATCH) == ["busy"]
    assert cli.json(*MATCH)["entry"] == 3


@pytest.mark.parametrize("size", [1000, 33_000], ids=["the log's index", "the commit"])
def test_a_full_disk(cli, size):
    before = cli.data("log")
    reason = refused_in_a_process(MATCH, room_for(size))
    assert reason["code"] in ("disk_full", "disk_error")
    assert "league.db" in reason["message"] and "space" in reason["message"]
    assert cli.data("log") == before
    cli.text(*MATCH)
    cli.text("verify")


@pytest.mark.parametrize(
    "command", ["init a/new --rules third_edition", "import all.jsonl a/new", "export all.jsonl"]
)
def test_a_full_disk_leaves_nothing_half_written(cli, command):
    cli.text("export", "all.jsonl")
    before = contents(cli.folder)
    assert "space" in refused_in_a_process(command.split(), room_for(20_000))["message"]
    assert contents(cli.folder) == before


def test_no_room_for_the_output_does_not_pass_for_a_refusal(cli):
    with (cli.folder / "out.txt").open("wb") as out:
        done = subprocess.run(
            [*COMMISH, "log", "--json"], stdout=out, stderr=subprocess.PIPE, preexec_fn=room_for(0)
        )
    assert done.returncode == 1 and done.stderr.startswith(b"The output could not be written")
    assert b"Traceback" not in done.stderr


def test_a_read_only_folder_can_be_read_and_refuses_writes(cli):
    before = contents(cli.folder)
    cli.folder.chmod(0o555)
    try:
        if not subprocess.run(["test", "-w", "."], preexec_fn=bound_by_permissions).returncode:
            pytest.skip("permissions do not bind this user")
        reason = refused_in_a_process(MATCH, bound_by_permissions)
        assert reason["code"] == "read_only" and "write in its folder" in reason["message"]
        for words in (["export", "all.jsonl"], ["init", "new", "--rules", "third_edition"]):
            assert (
                "cannot be written" in refused_in_a_process(words, bound_by_permissions)["message"]
            )
        shown = subprocess.check_output([*COMMISH, "team", "list"], preexec_fn=bound_by_permissions)
        assert b"Coach A" in shown
    finally:
        cli.folder.chmod(0o755)
    assert contents(cli.folder) == before


@contextmanager
def at_the_second_question():
    """`match start` at a terminal, with one answer given."""
    import pty

    def ready():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits "ignore"

    ours, theirs = pty.openpty()
    command = [*COMMISH, "match", "start", "A", "B"]
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(command, **streams, preexec_fn=ready) as process:
        try:
            screen = b""
            for asked, reply in enumerate([b"blitzer\n", b""], 1):
                while screen.count(b"(or 'later'") < asked:
                    assert select.select([ours], [], [], 60)[0], screen
                    screen += os.read(ours, 4096)
                os.write(ours, reply)
            yield process, ours
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_ctrl_c_at_a_prompt_keeps_the_answers_so_far(cli):
    with at_the_second_question() as (process, terminal):
        time.sleep(0.5)  # Python misses a signal that comes between a prompt and its read
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 3
        screen = os.read(terminal, 65536)
        assert b"Waiting as" in screen and b"Traceback" not in screen
    [job] = cli.data("pending")
    assert "A hire Blitzer as #12" in cli.text("answer", job["id"], "--auto")
    cli.text("verify")


def test_a_busy_league_at_a_prompt_keeps_the_answers_so_far(cli, monkeypatch):
    def lock_and_answer(*_, **__):
        other.execute("BEGIN IMMEDIATE")
        return "blitzer"

    monkeypatch.setattr("commish.journal.database._PATIENCE", 0)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("click.prompt", lock_and_answer)
    monkeypatch.setattr("commish.League.cancel", lambda *_: pytest.fail("it was dropped"))
    with closing(sqlite3.connect("league.db")) as other:
        assert "busy" in cli.text("match", "start", "A", "B", code=1)
    assert len(cli.data("pending")) == 1


BYTES = {
    "emptied": lambda raw: b"",
    "cut short": lambda raw: raw[: len(raw) // 2],
    "no header": lambda raw: bytes(100) + raw[100:],
    "pages overwritten": lambda raw: raw[:8192] + b"\xa5" * (len(raw) - 8192),
    "line ends converted": lambda raw: raw.replace(b"\n", b"\r\n"),
}
ROWS = {
    "no table": "DROP TABLE documents",
    "not JSON": "UPDATE documents SET body = substr(body, 1, 20)",
    "no seed": "DELETE FROM meta WHERE key = 'seed'",
    "not a team": "UPDATE documents SET body = '{}' WHERE key LIKE 'team/%'",
    "not UTF-8": "UPDATE documents SET body = CAST(x'fffe' AS TEXT)",
}


@pytest.mark.parametrize("damage", [*BYTES, *ROWS])
def test_a_damaged_journal_is_named_and_left_as_it_is(cli, damage):
    cli.text("export", "good.jsonl")
    journal = cli.folder / "league.db"
    if damage in BYTES:
        journal.write_bytes(BYTES[damage](journal.read_bytes()))
    else:
        tamper(cli, ROWS[damage])
    before = contents(cli.folder)
    for words in (["verify"], ["team", "show", "A"], MATCH, ["export", "good.jsonl"]):
        for reason in cli.reasons(*words):
            assert reason["code"] == "damaged_journal", reason
            assert "league.db" in reason["message"] and "from a copy" in reason["message"]
    assert contents(cli.folder) == before
    cli.text("import", "good.jsonl", "restored")
    assert len(cli.data("-C", "restored", "standings")) == 2


@pytest.mark.parametrize("rule", ["plugins/ours.py", "not_installed"])
def test_a_missing_plugin_is_named_and_the_league_can_still_be_exported(cli, rule):
    cli.configure(rules=["third_edition", rule])
    before = contents(cli.folder)
    [reason] = cli.reasons(*MATCH)
    assert rule in reason["message"] and reason["code"] != "internal_error"
    assert contents(cli.folder) == before
    assert cli.data("export", "all.jsonl")["entries"] == 2
    cli.configure()
    cli.text(*MATCH)


def test_a_newer_format_is_left_untouched(cli):
    tamper(cli, "PRAGMA user_version = 99")
    before = contents(cli.folder)
    for words in (MATCH, ["undo"], ["export", "all.jsonl"]):
        [reason] = cli.reasons(*words)
        assert reason["code"] == "newer_format" and "Upgrade" in reason["message"]
    assert contents(cli.folder) == before
