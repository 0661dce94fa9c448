"""league.db as rows of plain JSON, whatever its tables hold."""

import json
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any

from commish.store.sqlite import SqliteStore, compact


class RowStore(SqliteStore):
    @cached_property
    def _columns(self) -> dict[str, list[str]]:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        columns = "SELECT name FROM pragma_table_info(?)"
        return {
            table: [name for (name,) in self._db.execute(columns, (table,))]
            for (table,) in self._db.execute(tables).fetchall()
        }

    def rows(self) -> Iterator[tuple[str, dict[str, Any]]]:
        """Every row with its table, in stored order: the ledger and the results depend on it."""
        for table, columns in self._columns.items():
            for row in self._db.execute(f"SELECT * FROM {_quoted(table)} NOT INDEXED"):
                yield table, dict(zip(columns, map(_readable, row), strict=True))

    def clear(self) -> None:
        for table in self._columns:
            self._db.execute(f"DELETE FROM {_quoted(table)}")

    def insert(self, table: str, row: dict[str, Any]) -> None:
        """Raises ValueError for a row that does not fit. No name in it reaches the SQL unchecked."""
        columns = self._columns.get(table)
        if columns is None or set(row) != set(columns):
            raise ValueError("a journal has no such table or columns")
        sql = f"INSERT INTO {_quoted(table)} VALUES ({', '.join('?' * len(columns))})"
        try:
            self._db.execute(sql, [_stored(row[column]) for column in columns])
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
