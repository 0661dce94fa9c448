"""A whole league to one file, and back. Neither way loads a plugin."""

import os
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from commish.engine import settings
from commish.engine.toml import parse_toml, read_text
from commish.league.arrival import Arrival, settle, table_files
from commish.league.verify import verify
from commish.model.errors import Objection, Refused, refusal
from commish.store import export_file, sqlite, staging
from commish.store.export_file import Record, spoilt
from commish.store.rows import RowStore

_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, RecursionError, ExceptionGroup)


def export_league(folder: Path, file: Path, dry_run: bool = False) -> tuple[int, Arrival]:
    """Returns how many entries it holds, and what `import` will make of its league.toml."""
    own = folder / settings.FILE
    if not os.path.lexists(own):
        fix = "Go to the league's folder, or name it with -C."
        raise refusal("no_league", f"There is no {settings.FILE} in {folder.absolute()}. {fix}")
    if os.path.lexists(file) and not (file.is_file() and export_file.is_export(file)):
        raise refusal("file_exists", f"{file} exists, and is not an export. Choose another name.")
    text = read_text(own)
    replaced = table_files(parse_toml(text, str(own)))
    tables = {name: read_text(folder / section[key]) for name, section, key in replaced}
    for name, table in tables.items():
        parse_toml(table, f"{own}, the file of tables.{name}")  # nothing else may ride along
    try:
        arrival = settle(text, tables, str(own))
    except ValueError as error:
        raise refusal("bad_toml", f"{folder}: {error}. Mend that first.") from None
    records: list[Record] = [{"settings": text}]
    records += [{"replaces": name, "text": table} for name, table in tables.items()]
    store = RowStore(folder / sqlite.FILE)
    try:
        with store.transaction(write=False):
            # A damaged league must not take the place of a good export.
            if faults := _faults(store):
                fix = "Nothing was exported. Put it back from a copy."
                raise Refused(
                    Objection("damaged_journal", f"{store.path}: {fault} {fix}") for fault in faults
                )
            rows = ({"table": table, "row": row} for table, row in store.rows())
            if not dry_run:
                staging.replace_file(file, export_file.lines(chain(records, rows)))
            return store.next_entry() - 1, arrival
    finally:
        store.close()


def import_league(file: Path, folder: Path, dry_run: bool = False) -> tuple[int, Arrival]:
    """Returns how many entries it holds, and what became of its league.toml."""
    arrival = _read_settings(file)
    staging.check_free(folder, arrival.files)
    for name in arrival.files:
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            message = f"{folder / name} is behind a link that leaves {folder}."
            raise refusal("bad_folder", f"{message} Choose an empty folder.")
    if dry_run:
        with tempfile.TemporaryDirectory() as scratch:
            return _build(file, Path(scratch) / sqlite.FILE), arrival
    with staging.new_league(folder, arrival.files) as journal:
        return _build(file, journal), arrival


def _read_settings(file: Path) -> Arrival:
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
        raise spoilt(file, None, f"it holds no {settings.FILE}")
    try:
        return settle(text, tables, f"{file}, its {settings.FILE}")
    except ValueError as error:
        raise spoilt(file, None, str(error)) from None


def _build(file: Path, journal: Path) -> int:
    store = RowStore(journal, new_seed="")
    try:
        with store.transaction():
            store.clear()
            meta = {}
            for number, table, row in _rows(file):
                try:
                    store.insert(table, row)
                except (ValueError, RecursionError) as error:
                    raise spoilt(file, number, f"this row does not fit ({error})") from None
                if table == "meta":
                    meta[str(row["key"])] = row["value"]
            if not (isinstance(meta.get("seed"), str) and isinstance(meta.get("waiting"), int)):
                raise spoilt(file, None, "it lacks the dice seed or the count of questions")
            if faults := _faults(store):
                raise spoilt(file, None, faults[0].rstrip("."))
            return store.next_entry() - 1
    finally:
        store.close()


def _rows(file: Path) -> Iterator[tuple[int, str, Record]]:
    for number, record in export_file.read(file):
        match record:
            case {"table": str(table), "row": dict(row)}:
                yield number, table, row


def _faults(store: RowStore) -> list[str]:
    try:
        with store.transaction(write=False):
            store.waiting()
            if sum(1 for _ in store.entries()) != store.next_entry() - 1:
                return ["The journal lacks some of its entries."]
            return verify(store)
    except Refused as refused:
        if refused.codes != ["damaged_journal"]:
            raise
    except _MALFORMED:
        pass
    return ["The journal holds a record that cannot be read."]
