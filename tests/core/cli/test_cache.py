"""Whatever state the cache is in, it changes nothing but speed."""

import json
import marshal
import os
import subprocess
import sys
from datetime import date

import pytest

from commish import League, cache

MATCH = ["match", "finish", "--team", "A", "--team", "B", "--score", "2-1", "--auto", "--json"]
needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")


@pytest.fixture
def file(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.delenv("COMMISH_NO_CACHE", raising=False)
    return cache.file()


def in_a_run(key, value):
    with cache.kept():
        return cache.remembered((key,), lambda: value)


def in_a_process(*words, **env):
    command = [sys.executable, "-m", "commish", *words]
    done = subprocess.run(command, capture_output=True, env=os.environ | env)
    assert (done.returncode, done.stderr) == (0, b"")
    return json.loads(done.stdout)


def test_a_match_is_the_same_with_no_cache_an_empty_one_and_a_full_one(cli, file):
    journal = cli.folder / "league.db"
    before = journal.read_bytes()

    def play(**env):
        journal.write_bytes(before)
        return in_a_process(*MATCH, **env)

    without = play(COMMISH_NO_CACHE="1")
    assert not file.parent.exists()
    assert play() == without
    written = file.stat()
    kinds = {
        key[2].split()[0] if key[0] == "compile" else key[0]
        for key in cache._read(file)
        if all(key)
    }
    assert kinds == {"<attrs", "<cattrs", "tomllib"}
    assert play() == without
    # Generated code that differs from run to run would be added every time.
    assert (file.stat().st_ino, file.stat().st_size) == (written.st_ino, written.st_size)


def test_an_edited_table_is_read_again(cli, file):
    table = cli.text("rules", "table", "weather", "--toml")
    cli.configure(tables={"weather": {"file": cli.write("ours.toml", table)}})
    assert "Blizzard" in str(in_a_process("rules", "table", "weather", "--json"))
    cli.write("ours.toml", table.replace("Blizzard", "Blizzarz"))
    assert "Blizzarz" in str(in_a_process("rules", "table", "weather", "--json"))


def test_the_python_api_has_no_cache(file):
    League.in_memory(["third_edition"]).rules.check()
    assert [cache.remembered(("key",), lambda n=n: n) for n in (1, 2)] == [1, 2]
    assert not file.parent.exists()


def test_each_caller_has_a_copy_of_its_own(file):
    with cache.kept():
        for _ in range(3):
            found = cache.remembered(("key",), lambda: [1])
            assert found == [1]
            found.append(2)
    assert in_a_run("key", "not asked for") == [1]


def test_what_cannot_be_stored_is_worked_out_each_time(file):
    assert [in_a_run("key", date(2001, 1, day)).day for day in (1, 2)] == [1, 2]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda raw: b"",
        lambda raw: raw[:-1],
        lambda raw: raw + b"more",
        lambda raw: raw.replace(b"old", b"odd"),
        lambda raw: raw.replace(sys.version.encode(), sys.version[::-1].encode()),
        lambda raw: marshal.dumps({("key",): marshal.dumps("odd")}),
    ],
    ids=["empty", "cut short", "too long", "altered", "another Python", "another format"],
)
def test_a_spoilt_cache_is_replaced(file, spoil):
    in_a_run("key", "old")
    file.write_bytes(spoil(file.read_bytes()))
    assert in_a_run("key", "new") == "new"
    assert in_a_run("key", "not asked for") == "new"


@pytest.mark.parametrize("blocked", ["folder", "file"])
def test_a_cache_that_cannot_be_written_is_done_without(cli, file, blocked):
    if blocked == "folder":
        file.parent.write_text("in the way")
    else:
        file.mkdir(parents=True)
    assert in_a_process("standings", "--json") == cli.json("standings")
    assert not list(file.parent.parent.rglob("*.new"))


@needs_posix
def test_a_cache_that_others_could_have_written_is_not_read(file, monkeypatch):
    in_a_run("key", 1)
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    file.chmod(0o666)
    assert in_a_run("key", 2) == 2
    monkeypatch.setattr(os, "geteuid", lambda: file.stat().st_uid + 1)
    assert in_a_run("key", 3) == 3


def test_a_relative_folder_is_not_used(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", "cache")
    assert cache.file() is None


def test_it_stays_within_its_size(file, monkeypatch):
    monkeypatch.setattr(cache, "LARGEST", 1000)
    in_a_run("first", 1)
    file.with_suffix(".1.new").write_text("left by a run that was killed")
    for size in (*range(300, 310), 2000):
        in_a_run(f"key {size}", "x" * size)
        assert file.stat().st_size <= 1000 + len(cache._seal(b""))
    assert list(file.parent.iterdir()) == [file]
    assert in_a_run("key 309", "not asked for") == "x" * 309
