import json
import sqlite3
import tomllib
import zlib
from contextlib import closing
from pathlib import Path

import pytest
import tomli_w

from commish.journal import export_file

NAME = "Skärgård's Ödlor & Co"
NOW = ["--now", "2030-01-02T20:00:00+00:00"]
PLUGIN = "from pathlib import Path\nPath('ran').touch()\n"


def stored(folder):
    with closing(sqlite3.connect(Path(folder) / "league.db")) as db:
        tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            table: [
                [zlib.decompress(cell) if isinstance(cell, bytes) else cell for cell in row]
                for row in db.execute(f"SELECT * FROM {table}")
            ]
            for (table,) in tables
        }


def rewritten(cli, change):
    """An export with other records and a checksum that suits them."""
    cli.text("export", "all.jsonl")
    path = cli.folder / "all.jsonl"
    records = change([record for _, record in export_file.read(path)])
    path.write_bytes(b"".join(export_file.lines(records)))
    return path.name


def with_settings(cli, *more, **config):
    text = tomli_w.dumps({"name": "L", "rules": ["third_edition"], **config})
    return rewritten(cli, lambda records: [{"settings": text}, *more, *records[1:]])


def weather(cli):
    return cli.data("rules", "table", "weather", "--toml")["toml"]


@pytest.mark.parametrize("base", ["third_edition", "jaded_pbbl", "team_manager_cards"])
def test_the_whole_league_comes_back_and_rolls_the_same_dice(nowhere, base):
    cli = nowhere
    cli.text("init", ".", "--rules", base)
    cli.write("tables/väder.toml", weather(cli) + "# ours\n")
    with (cli.folder / "league.toml").open("a", encoding="utf-8") as file:
        file.write('\n[tables.weather]\nfile = "./tables/väder.toml"\n')
    for name in (NAME, "B"):
        cli.text("team", "new", name, "--list", "Skaven", "--coach", f"Zoë {name[0]}", "--auto")
    match = ["match", "finish", "--team", NAME, "--team", "B", "--score", "2-1", "--auto", *NOW]
    for words in (match, ["undo"], match):
        cli.text(*words)
    asked = cli.json("team", "new", "C", "--list", "Skaven", "--coach", "Cas", code=3)["id"]

    assert "dice seed" in cli.text("export", "all.jsonl")
    cli.text("import", "all.jsonl", "copy")
    assert stored("copy") == stored(".") and all(stored(".").values())
    for name in ("league.toml", "tables/väder.toml"):
        assert Path("copy", name).read_text("utf-8") == Path(name).read_text("utf-8")
    cli.text("-C", "copy", "export", "again.jsonl")
    text = Path("all.jsonl").read_text("utf-8")
    assert Path("again.jsonl").read_text("utf-8") == text
    assert NAME in text and all(json.loads(line) for line in text.splitlines())
    match[match.index("B")] = "C"
    for folder in (".", "copy"):
        for words in (["answer", asked, "--auto"], match, ["verify"]):
            cli.text("-C", folder, *words)
    assert stored("copy") == stored(".")


def test_rows_that_this_version_does_not_know_are_carried(cli):
    odd = [("a", 1.5), ("b", None), ("c", b"\x00\xff"), ("d", '{ "spaced": 1 }'), ("e", "")]
    with closing(sqlite3.connect("league.db")) as db, db:
        db.executemany("INSERT INTO meta VALUES (?, ?)", odd)
    cli.text("export", "all.jsonl")
    cli.text("import", "all.jsonl", "copy")
    with closing(sqlite3.connect("copy/league.db")) as db:
        assert db.execute("SELECT * FROM meta WHERE length(key) = 1").fetchall() == odd


SPOILT = {
    "is not an export": lambda lines: [],
    "not an export": lambda lines: [b"name = 1\n"],
    "cut short here": lambda lines: lines[:-1],
    "line 2: this line is cut short": lambda lines: [lines[0], lines[1][:30]],
    "was altered": lambda lines: [line.replace(b"Coach A", b"Coach Z") for line in lines],
    "checksum does not match": lambda lines: lines[:5] + lines[6:],
    "more after the checksum": lambda lines: lines + lines,
    "line 2": lambda lines: [lines[0], b"[" * 100_000],
    "Upgrade": lambda lines: [b'{"commish_export": 99}\n', *lines[1:]],
}


@pytest.mark.parametrize("said", SPOILT)
def test_a_spoilt_export_is_refused_and_leaves_nothing(cli, said):
    cli.text("export", "all.jsonl")
    path = cli.folder / "all.jsonl"
    path.write_bytes(b"".join(SPOILT[said](path.read_bytes().splitlines(keepends=True))))
    [reason] = cli.reasons("import", "all.jsonl", "new/copy")
    assert said in reason["message"] and "all.jsonl" in reason["message"]
    assert not Path("new").exists()


def without(table):
    return lambda records: [record for record in records if record.get("table") != table]


def plus(record):
    return lambda records: [*records, record]


@pytest.mark.parametrize(
    "change",
    [
        *map(without, ["meta", "ledger", "changes", "entries", None]),
        plus({"table": "sqlite_master", "row": {}}),
        plus({"table": "meta", "row": {"key": "seed", "value": "twice"}}),
        plus({"table": "meta", "row": {"key": "big", "value": 10**30}}),
        plus({"table": "waiting", "row": {"place": 1, "body": {"json": {}}}}),
        plus({"file": "plugins/ours.py", "text": PLUGIN}),
    ],
)
def test_a_right_checksum_does_not_excuse_wrong_contents(cli, change):
    assert cli.codes("import", rewritten(cli, change), "new/copy") == ["bad_export"]
    assert not Path("new").exists()


def test_a_bom_and_crlf_are_no_alteration(cli):
    cli.text("export", "all.jsonl")
    path = cli.folder / "all.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert cli.data("import", "all.jsonl", "copy")["entries"] == 2


def test_local_plugins_are_named_and_neither_carried_nor_loaded(cli):
    ours = str(cli.folder / cli.write("ours.py", PLUGIN))
    cli.configure(rules=["third_edition", ours], former_rules=["../ours.py"], ours={"size": 1})
    assert ours in cli.text("export", "all.jsonl")
    assert "touch()" not in Path("all.jsonl").read_text("utf-8")
    said = cli.text("import", "all.jsonl", "copy")
    assert ours in said and "../ours.py" in said and "put them back" in said
    config = tomllib.loads(Path("copy/league.toml").read_text("utf-8"))
    assert config == {"name": "Test League", "rules": ["third_edition"], "former_rules": []}
    assert Path("copy/league.as-exported.txt").read_text() == Path("league.toml").read_text()
    cli.text("-C", "copy", "verify")
    assert not Path("ran").exists() and not list(Path("copy").rglob("*.py"))


def test_a_rule_set_that_is_not_installed_is_named(cli):
    file = with_settings(cli, rules=["third_edition", "pay_week"])
    assert cli.data("import", file, "copy")["not_installed"] == ["pay_week"]


@pytest.mark.parametrize(
    "path",
    ["../out.toml", "{here}/out.toml", "..\\out.toml", "ours.py", "league.db", "League.toml"],
)
def test_a_table_file_lands_inside_the_folder_and_as_a_table(cli, path):
    table = {"replaces": "weather", "text": weather(cli)}
    file = with_settings(cli, table, tables={"weather": {"file": path.format(here=cli.folder)}})
    assert cli.data("import", file, "copy")["moved_tables"] == {"weather": "table-1.toml"}
    written = {one.name for one in Path("copy").iterdir()}
    assert written == {"league.toml", "league.db", "league.as-exported.txt", "table-1.toml"}
    assert not Path("out.toml").exists()
    cli.text("-C", "copy", "rules", "check")


def test_nothing_is_overwritten_but_an_earlier_export(cli):
    before = stored(".")
    assert cli.codes("export", "league.db") == cli.codes("export", ".") == ["file_exists"]
    cli.text("export", "all.jsonl")
    cli.text("export", "all.jsonl")
    assert cli.codes("import", "all.jsonl", ".") == ["league_exists"]
    assert cli.codes("import", "all.jsonl", "team.toml") == ["bad_folder"]
    assert cli.codes("import", "none.jsonl", "copy") == ["no_file"]
    assert stored(".") == before


def test_a_dry_run_writes_nothing(cli):
    cli.text("export", "all.jsonl", "--dry-run")
    assert not Path("all.jsonl").exists()
    cli.text("export", "all.jsonl")
    assert cli.data("import", "all.jsonl", "copy", "--dry-run")["entries"] == 2
    assert not Path("copy").exists()
