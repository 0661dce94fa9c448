"""A league of an old format is brought up to date when it is first changed, or not at all."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from commish.errors import refusal
from commish.journal import migrations
from support import ROOT

CHANGE = ("adjust", "Anvils", "treasury=+1000", "--why", "a test")


@pytest.fixture
def old(nowhere):
    home = ROOT / "tests" / "fixtures" / "format_1" / "third_edition"
    shutil.copytree(home, nowhere.folder, dirs_exist_ok=True)
    return nowhere


def dump(file):
    with closing(sqlite3.connect(file)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0], list(db.iterdump())


def test_looking_changes_nothing(old):
    before = (old.folder / "league.db").read_bytes()
    for words in (["standings"], ["verify"], ["match", "report", 1], [*CHANGE, "--dry-run"]):
        old.text(*words)
    assert (old.folder / "league.db").read_bytes() == before


def test_the_first_change_makes_a_backup_and_takes_each_step_in_order(old, monkeypatch):
    before, taken = dump("league.db"), []

    def step(db):
        if db.value("SELECT file FROM pragma_database_list"):  # not the copy that a look is given
            taken.append(db.value("PRAGMA user_version"))

    newest = migrations.newest_format()
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, step, step))
    old.text(*CHANGE)
    old.text(*CHANGE)
    assert taken == [newest, newest + 1] and dump("league.db")[0] == newest + 2
    assert [dump(file) for file in old.folder.glob("league.*.db")] == [before]


def test_a_migration_that_fails_changes_nothing(old, monkeypatch):
    def step(db):
        db.sql("DELETE FROM documents")
        raise refusal("disk_full", "No room.")

    before, files = dump("league.db"), sorted(old.folder.iterdir())
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, step))
    assert old.codes(*CHANGE) == ["disk_full"]
    assert dump("league.db") == before and sorted(old.folder.iterdir()) == files


def test_a_new_field_with_a_default_is_no_changed_rule(old, tmp_path_factory):
    newer = tmp_path_factory.mktemp("newer")
    shutil.copytree(ROOT / "core" / "commish", newer / "commish")
    model = newer / "commish" / "model" / "matches.py"
    text = model.read_text("utf-8")
    model.write_text(
        text.replace("    period: int = 1\n", "    period: int = 1\n    pitch: int = 0\n")
    )
    assert "pitch" in model.read_text("utf-8")
    words = ["-C", old.folder, "void", "--match", "1", "--keep-all", "--auto"]
    subprocess.run([sys.executable, "-m", "commish", *words], cwd=newer, check=True)
    assert b"pitch" in (old.folder / "league.db").read_bytes()
