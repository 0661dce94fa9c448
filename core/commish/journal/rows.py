"""league.db as rows of plain JSON, whatever its tables hold."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from commish.journal.transaction import Transaction, compact


def columns_of(db: Transaction) -> dict[str, list[str]]:
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    columns = "SELECT name FROM pragma_table_info(?)"
    return {table: db.column(columns, table) for table in db.column(tables)}


def read_rows(db: Transaction) -> Iterator[tuple[str, dict[str, Any]]]:
    """Every row with its table, in stored order: the ledger and the results depend on it."""
    for table, columns in columns_of(db).items():
        for row in db.sql(f"SELECT * FROM {_quoted(table)} NOT INDEXED"):
            yield table, dict(zip(columns, map(_readable, row), strict=True))


def insert_row(db: Transaction, table: str, columns: list[str], row: dict[str, Any]) -> None:
    """Raises ValueError for a row that does not fit. No name in it reaches the SQL unchecked."""
    if not columns or set(row) != set(columns):
        raise ValueError("a journal has no such table or columns")
    sql = f"INSERT INTO {_quoted(table)} VALUES ({', '.join('?' * len(columns))})"
    try:
        db.sql(sql, *(_stored(row[column]) for column in columns))
    except (sqlite3.IntegrityError, OverflowError) as error:
        raise ValueError(error) from None


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _readable(cell: Any) -> Any:
    """JSON is opened up only where closing it again gives the very same text."""
    with suppress(ValueError, zlib.error):
        if isinstance(cell, bytes):
            text = zlib.decompress(cell).decode()
            if compact(plain := json.loads(text)) == text:
                return {"packed": plain}
        elif isinstance(cell, str) and cell.startswith(("{", "[")):
            plain = json.loads(cell)
            if compact(plain) == cell:
                return {"json": plain}
    return {"hex": cell.hex()} if isinstance(cell, bytes) else cell


def _stored(cell: Any) -> Any:
    match cell:
        case {"json": plain}:
            return compact(plain)
        case {"packed": plain}:
            return zlib.compress(compact(plain).encode())
        case {"hex": str(digits)}:
            return bytes.fromhex(digits)
        case None | str() | int() | float():
            return cell
    raise ValueError("a value is of no kind that a journal holds")
