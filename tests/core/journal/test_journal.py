import sqlite3
from contextlib import closing

import pytest

from commish.testing import side


def tamper(cli, sql):
    with closing(sqlite3.connect(cli.folder / "league.db")) as db, db:
        db.execute(sql)


def test_undo_is_an_entry_and_erases_nothing(cli):
    before = cli.data("team", "show", "A")
    entry = cli.json("team", "hire", "A", "Blitzer")["entry"]
    assert cli.data("undo") == {"undone": [entry]}
    assert cli.data("team", "show", "A") == before
    hire, undo = cli.data("log", "--last", 2)
    assert (hire["action"], hire["undone_by"], undo["action"]) == ("team hire", undo["id"], "undo")
    cli.text("undo")
    cli.text("undo")
    assert cli.data("team", "list") == [] and cli.codes("undo") == ["nothing_to_undo"]
    cli.text("verify")


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE documents SET body = replace(body, '\"number\":11', '\"number\":12')",
        "DELETE FROM ledger WHERE rowid = 2",
        "DELETE FROM results",
        "DELETE FROM documents WHERE key LIKE 'match/%'",
        "UPDATE changes SET body = x'00' WHERE entry = 1",
    ],
)
def test_verify_finds_damage(cli, sql):
    cli.text("match", "finish", cli.report(side("A", 1), side("B")), "--auto")
    cli.text("verify")
    tamper(cli, sql)
    assert set(cli.codes("verify")) == {"damaged_journal"}


def test_a_newer_format_is_refused(cli):
    tamper(cli, "PRAGMA user_version = 2")
    assert cli.codes("standings") == ["newer_format"]


def test_a_missing_or_foreign_journal_is_explained(cli):
    (cli.folder / "league.db").write_bytes(b"not a database at all" * 100)
    assert cli.codes("standings") == ["damaged_journal"]
    (cli.folder / "league.db").unlink()
    assert cli.codes("standings") == ["no_journal"]
    assert not (cli.folder / "league.db").exists()


def test_changed_rules_apply_from_then_on(cli):
    cli.text("team", "buy", "A", "cheerleader")
    cli.configure(third_edition={"cheerleader_price": 30_000})
    cli.text("team", "buy", "A", "cheerleader")
    ledger = cli.data("team", "explain", "A")["treasury"]["lines"]
    assert [line["amount"] for line in ledger[-2:]] == [-10_000, -30_000]
    earlier, later = cli.data("log", "--last", 2)
    assert earlier["rules"] != later["rules"]
