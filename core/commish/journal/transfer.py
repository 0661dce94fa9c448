"""A whole league to one file, and back. Neither way loads a plugin."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from commish.errors import Objection, Refused, refusal
from commish.formats.text import read_text
from commish.formats.toml import parse_toml
from commish.journal import export_file, staging
from commish.journal.database import Database, new_journal
from commish.journal.export_file import Record, spoilt
from commish.journal.imported_settings import ImportedSettings, make_safe, table_files
from commish.journal.journal import Journal
from commish.journal.migrations import lay_out, migrate
from commish.journal.rows import columns_of, insert_row, read_rows
from commish.journal.verify import verify
from commish.loading.settings import JOURNAL_FILE, SETTINGS_FILE


def export_league(folder: Path, file: Path, dry_run: bool = False) -> tuple[int, ImportedSettings]:
    """Returns how many entries it holds, and what `import` will make of its league.toml."""
    own = _part_of_league(folder, SETTINGS_FILE)
    if os.path.lexists(file) and not (file.is_file() and export_file.is_export(file)):
        raise refusal(
            "file_exists", f"{file} exists, and is not an export.", "Choose another name."
        )
    text = read_text(own)
    replaced = table_files(parse_toml(text, str(own)))
    tables = {name: read_text(folder / section[key]) for name, section, key in replaced}
    for name, table in tables.items():
        parse_toml(table, f"{own}, the file of tables.{name}")  # nothing else may ride along
    try:
        imported = make_safe(text, tables, str(own))
    except ValueError as error:
        raise refusal("bad_toml", f"{error}.", "Mend that first.", folder) from None
    records: list[Record] = [{"settings": text}]
    records += [{"replaces": name, "text": table} for name, table in tables.items()]
    with (
        closing(Database.open(folder / JOURNAL_FILE)) as database,
        database.transaction() as journal,
    ):
        # A damaged league must not take the place of a good export.
        _insist_sound(journal, database.path)
        rows = ({"table": table, "row": row} for table, row in read_rows(journal))
        if not dry_run:
            with staging.replacing(file) as unfinished, unfinished.open("wb") as out:
                out.writelines(export_file.lines(chain(records, rows)))
        return journal.next_entry() - 1, imported


def back_up_league(folder: Path, file: Path, dry_run: bool = False) -> None:
    """It replaces an earlier backup, once the new one is known to be sound, and nothing else."""
    source = _part_of_league(folder, JOURNAL_FILE)
    if file.name.casefold().startswith(f"{JOURNAL_FILE}-") or (
        os.path.lexists(file) and not _is_backup(file, source)
    ):
        raise refusal(
            "file_exists", f"{file} is taken, and not by a backup.", "Choose another name."
        )
    if file.exists() and _entries_in(file) > _entries_in(source):
        message = f"{file} holds more of the league's history than {source} does."
        raise refusal("file_exists", message, "Choose another name.")
    database = Database.open(source)
    if dry_run:
        return
    with staging.replacing(file) as unfinished:
        database.copy_to(unfinished)
        with closing(Database(unfinished)) as copy, copy.transaction() as journal:
            journal.path = source  # any damage is the league's
            _insist_sound(journal, source)


def _entries_in(file: Path) -> int:
    with closing(Database(file)) as database, database.transaction() as journal:
        return journal.next_entry() - 1


def _is_backup(file: Path, source: Path) -> bool:
    in_use = file.name.casefold() == JOURNAL_FILE and file.with_name(SETTINGS_FILE).exists()
    try:
        return not (in_use or file.samefile(source)) and bool(Database.open(file))
    except (OSError, Refused):
        return False


def _part_of_league(folder: Path, name: str) -> Path:
    if not os.path.lexists(folder / name):
        fix = "Go to the league's folder, or name it with -C."
        raise refusal("no_league", f"There is no {name} in {folder.absolute()}.", fix)
    return folder / name


def _insist_sound(journal: Journal, place: Path) -> None:
    fix = "Nothing was written. Put it back from a copy."
    if faults := verify(journal):
        raise Refused(Objection("damaged_journal", f, place=str(place), fix=fix) for f in faults)


def import_league(file: Path, folder: Path, dry_run: bool = False) -> tuple[int, ImportedSettings]:
    """Returns how many entries it holds, and what became of its league.toml."""
    imported = _read_settings(file)
    staging.check_free(folder, imported.files)
    for name in imported.files:
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            message = f"{folder / name} is behind a link that leaves {folder}."
            raise refusal("bad_folder", message, "Choose an empty folder.")
    if dry_run:
        with tempfile.TemporaryDirectory() as scratch:
            return _build(file, Path(scratch) / JOURNAL_FILE), imported
    with staging.new_league(folder, imported.files) as journal:
        return _build(file, journal), imported


def _read_settings(file: Path) -> ImportedSettings:
    """This reads to the checksum, so that a spoilt file is refused before anything is written."""
    text, tables = None, {}
    for number, record in export_file.read(file):
        match record:
            case {"settings": str(found)} if text is None:
                text = found
            case {"replaces": str(name), "text": str(table)}:
                tables[name] = table
            case {"table": str(), "row": dict()}:
                pass
            case _:
                raise spoilt(file, number, "this is nothing that an export holds")
    if text is None:
        raise spoilt(file, None, f"it holds no {SETTINGS_FILE}")
    try:
        return make_safe(text, tables, f"{file}, its {SETTINGS_FILE}")
    except ValueError as error:
        raise spoilt(file, None, str(error)) from None


def _build(file: Path, path: Path) -> int:
    """In the format that it was exported in, and then as any old league is brought up to date."""
    try:
        with new_journal(path) as journal:
            lay_out(journal, export_file.format_in(file))
            columns, meta = columns_of(journal), {}
            for number, table, row in _rows(file):
                try:
                    insert_row(journal, table, columns.get(table, []), row)
                except (ValueError, RecursionError) as error:
                    raise spoilt(file, number, f"this row does not fit ({error})") from None
                if table == "meta":
                    meta[str(row["key"])] = row["value"]
            if not (isinstance(meta.get("seed"), str) and isinstance(meta.get("waiting"), int)):
                raise spoilt(file, None, "it lacks the dice seed or the count of questions")
            migrate(journal)
            if faults := verify(journal):
                raise spoilt(file, None, faults[0].rstrip("."))
            return journal.next_entry() - 1
    except Refused as refused:
        if refused.codes != ["damaged_journal"]:
            raise
        raise spoilt(file, None, "the journal holds a record that cannot be read") from None


def _rows(file: Path) -> Iterator[tuple[int, str, Record]]:
    for number, record in export_file.read(file):
        match record:
            case {"table": str(table), "row": dict(row)}:
                yield number, table, row
