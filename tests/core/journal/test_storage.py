"""Readers beside writers, backups, damage, and a disk that fills."""

import sqlite3
from contextlib import closing

import pytest

from commish import Buy, FinishMatch, League, fixtures
from commish.journal.transaction import Transaction
from commish.testing import side
from support import refused, report, tamper


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("commish.journal.database._PATIENCE", 0)


def test_an_open_view_stalls_no_writer_and_sees_one_moment(cli, impatient):
    with League.open(cli.folder) as league, league.view() as view:
        view.league.team("B")
        cli.text("team", "buy", "A", "cheerleader")
        league.do(Buy("A", "cheerleader"))
        assert view.league.team("A").treasury == 300_000
    assert cli.data("team", "show", "A")["treasury"] == 280_000


def test_what_is_done_inside_a_view_outlasts_a_failure_of_the_view(cli):
    with League.open(cli.folder) as league, pytest.raises(KeyError), league.view():
        league.do(Buy("A", "cheerleader"))
        raise KeyError
    assert cli.data("team", "show", "A")["treasury"] == 290_000


def test_a_league_is_read_and_backed_up_in_the_middle_of_a_correction(cli, impatient):
    cli.text("match", "finish", "--team", "A", "--team", "B", "--score", "1-0", "--auto")
    seen = []

    def look(*_):
        seen.append(cli.data("standings")[0]["played"])
        cli.text("match", "report", 1, "--dry-run")
        cli.text("backup", "during.db")

    with League.open(cli.folder) as league:
        league.progress = look
        league.void(3)
    assert set(seen) == {1} and cli.data("standings")[0]["played"] == 0
    (cli.folder / "during.db").replace(cli.folder / "league.db")
    assert cli.data("standings")[0]["played"] == 1 and "All is well" in cli.text("verify")


def test_a_backup_replaces_only_a_backup_and_never_with_a_damaged_league(cli):
    cli.text("backup", "copy.db")
    cli.text("backup", "copy.db")
    for name in ("league.db", "league.toml", "league.db-wal", "."):
        assert cli.codes("backup", name) == ["file_exists"]
    assert cli.codes("backup", "no/such/folder.db") == ["bad_file"]
    good = (cli.folder / "copy.db").read_bytes()
    tamper(cli, "DELETE FROM ledger WHERE rowid = 2")
    assert set(cli.codes("backup", "copy.db")) == {"damaged_journal"}
    assert (cli.folder / "copy.db").read_bytes() == good
    assert not list(cli.folder.glob(".*"))


def test_every_connection_syncs_in_full(cli):
    with League.open(cli.folder) as league, league._reading() as journal:
        assert journal.value("PRAGMA synchronous") == 3  # EXTRA


def test_a_disk_that_fills_at_any_point_changes_nothing(cli, monkeypatch):
    scored = FinishMatch(report(side("A", 2, {1: {"touchdowns": 2}}), side("B")))
    before, savepoint, failures = cli.data("log"), Transaction.savepoint, 0
    for room in range(30):

        def limited(journal, room=room):
            journal.sql(f"PRAGMA max_page_count = {pages + room}")  # noqa: B023
            return savepoint(journal)

        with closing(sqlite3.connect("league.db")) as db:
            [[pages]] = db.execute("PRAGMA page_count")
        with League.open(cli.folder) as league, monkeypatch.context() as patch:
            patch.setattr(Transaction, "savepoint", limited)
            try:
                with refused("disk_full"):
                    league.do(scored, auto=True)
            except pytest.fail.Exception:
                break
        failures += 1
        assert cli.data("log") == before and cli.data("pending") == []
    assert failures > 1 and "All is well" in cli.text("verify")


@pytest.mark.parametrize("slip", ["json.loads('{')", "sqlite3.connect(':memory:').execute('x')"])
def test_a_plugins_own_error_is_not_taken_for_damage(cli, slip):
    cli.write("odd.py", f"import json, sqlite3, commish\n@commish.hookimpl\ndef bought(): {slip}")
    cli.configure(rules=["third_edition", "odd.py"])
    [reason] = cli.reasons("team", "buy", "A", "cheerleader")
    assert (reason["code"], reason["plugin"]) == ("plugin_error", "odd")


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE entries SET body = replace(body, 'Coach A', 'Coach Z')",
        "UPDATE entries SET undone_by = 2 WHERE id = 1",
        "UPDATE entries SET id = 7 WHERE id = 1",
        "UPDATE ledger SET body = replace(body, 'Lineman', 'Blitzer')",
        "UPDATE meta SET value = '2' WHERE key = 'seed'",
    ],
)
def test_verify_and_export_notice_any_change_to_an_entry(cli, sql):
    tamper(cli, sql)
    assert set(cli.codes("verify")) == set(cli.codes("export", "all.jsonl")) == {"damaged_journal"}


def test_entries_that_are_out_of_order_end_the_log_at_once(cli):
    tamper(cli, "UPDATE entries SET body = (SELECT body FROM entries WHERE id = 2)")
    assert cli.codes("log") == ["damaged_journal"]


def test_a_page_of_the_log_reads_no_older_entry(cli):
    tamper(cli, "UPDATE entries SET body = 'unreadable' WHERE id = 1")
    assert cli.data("log", 2)["id"] == 2
    assert [entry["id"] for entry in cli.data("log", "--last", 1)] == [2]


def test_a_backup_never_replaces_a_copy_with_more_history(cli):
    cli.text("backup", "old.db")
    cli.text("team", "buy", "A", "cheerleader")
    cli.text("backup", "new.db")
    (cli.folder / "old.db").replace(cli.folder / "league.db")
    assert cli.codes("backup", "new.db") == ["file_exists"]


def test_a_backup_of_a_damaged_league_blames_the_league(cli):
    raw = (cli.folder / "league.db").read_bytes()
    (cli.folder / "league.db").write_bytes(raw[:8192] + b"\xa5" * (len(raw) - 8192))
    assert all("league.db" in reason["message"] for reason in cli.reasons("backup", "copy.db"))


def test_changing_the_results_and_fixtures_of_one_view_changes_no_other(cli):
    cli.text("schedule")
    cli.text("match", "finish", "--team", "A", "--team", "B", "--score", "2-1", "--auto")
    with League.open(cli.folder) as league:
        with league.view() as view:
            view.league.results()[0].sides[0].score = 99
            fixtures(view)[0].teams.clear()
        with league.view() as view:
            assert view.league.results()[0].sides[0].score == 2
            assert len(fixtures(view)[0].teams) == 2
