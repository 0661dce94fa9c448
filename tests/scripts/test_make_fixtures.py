import runpy
import sqlite3
from contextlib import closing

import pytest

from commish import League
from commish.journal.migrations import newest_format
from support import ROOT


@pytest.fixture
def make(tmp_path, monkeypatch):
    main = runpy.run_path(str(ROOT / "scripts" / "make_fixtures.py"))["main"]
    monkeypatch.setitem(main.__globals__, "HOME", tmp_path)
    return main


def test_it_makes_a_league_of_the_newest_format_under_each_base(make, tmp_path):
    make()
    for base in ("third_edition", "jaded_pbbl", "team_manager_cards"):
        with closing(sqlite3.connect(tmp_path / base / "league.db")) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (newest_format(),)
        with League.open(tmp_path / base) as league:
            assert league.verify() == []


def test_it_leaves_a_released_format_alone(make, tmp_path):
    (tmp_path / "SHA256SUMS").touch()
    with pytest.raises(SystemExit, match="is released"):
        make()
    assert [file.name for file in tmp_path.iterdir()] == ["SHA256SUMS"]
