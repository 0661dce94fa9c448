"""The tables in force: each plugin's, under later plugins' and the league's own changes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli_w
from attrs import evolve, fields_dict, frozen

from commish.errors import refusal
from commish.formats.strict import structure
from commish.formats.text import read_text
from commish.formats.toml import parse_toml
from commish.formats.words import hint, listed
from commish.loading.plugins import Loaded
from commish.loading.table_edits import TableEdit
from commish.loading.tables import Rows, Table, load_table

_EDITS = dict[str, TableEdit]


@frozen
class Editor:
    name: str
    """A plugin's, or league.toml."""
    table: str
    edit: TableEdit
    place: str


class TableSet:
    def __init__(
        self,
        declared: Iterable[tuple[Loaded, Table[Any]]],
        plugins: Iterable[Loaded],
        edits: Mapping[str, TableEdit],
        file: Path,
        texts: Mapping[str, str],
    ) -> None:
        """`file` is league.toml. `texts` are tables as the journal kept them, in place of any file."""
        self.declarations: dict[str, list[tuple[str, Table[Any]]]] = {}
        """Each table's, with their plugins. The last is in force."""
        self._edits, self._file, self._texts = edits, file, texts
        self._rows: dict[str, Rows[Any]] = {}
        self._bundled: set[Path | None] = set()
        declared = list(declared)
        self._renamed = _given_way(declared)
        for plugin, table in declared:
            if name := self._renamed.get((table.name, table.row)):
                table = evolve(table, name=name)
            self.declarations.setdefault(table.name, []).append((plugin.name, table))
            if plugin.bundled:
                self._bundled.add(table.file)
        for name in sorted(edits.keys() - self.declarations.keys()):
            message, fix = f'there is no table called "{name}".', hint(name, self.declarations)
            raise refusal("unknown_table", message, fix, f"{file}, tables")
        self._by_plugins = [one for plugin in plugins for one in self._edits_of(plugin)]

    def _edits_of(self, plugin: Loaded) -> Iterator[Editor]:
        where = f"{plugin.home}, table_edits"
        for name, edit in structure(plugin.manifest.table_edits, _EDITS, where).items():
            if name not in self.declarations:
                fix = f"{hint(name, self.declarations)} Name its rule set in `needs`."
                raise refusal("unknown_table", f'there is no table called "{name}".', fix, where)
            if edit.file:
                fix = "To replace a table with a file, return it from `tables`."
                raise refusal("bad_table", "takes no `file`.", fix, f"{where}.{name}")
            try:
                tomli_w.dumps(plugin.manifest.table_edits[name])
            except TypeError as error:
                fix = "Write only text, numbers, lists and dicts, and leave out what is None."
                raise refusal("bad_table", f"{error}.", fix, f"{where}.{name}") from None
            yield Editor(plugin.name, name, edit, f"{where}.{name}")

    def editors(self, name: str) -> list[Editor]:
        """Who changes a table's rows, in order. The league's own file replaces all before."""
        own = self._edits.get(name)
        found = [] if own and own.file else [one for one in self._by_plugins if one.table == name]
        if own and own.inline:
            found.append(Editor(self._file.name, name, own, f"{self._file}, tables.{name}"))
        return found

    def is_changed(self, name: str) -> bool:
        return name in self._edits or bool(self.editors(name))

    def place(self, name: str) -> str:
        edited = listed([one.place for one in self.editors(name)], "or")
        return edited or str(self._file_of(name) or f"the plugin {self.declarations[name][-1][0]}")

    def text(self, name: str) -> str:
        """The table in force, as a file would hold it."""
        if name in self._texts:
            return self._texts[name]
        file = self._file_of(name)
        if file is None:
            text = "rows = []\n"  # they are to come from its editors
        else:
            text = file.read_text("utf-8") if file in self._bundled else read_text(file)
        if not (editors := self.editors(name)):
            return text
        table = parse_toml(text, str(file))
        for one in editors:
            table = one.edit.apply(table, one.place)
        return tomli_w.dumps(table)

    def rows(self, name: str) -> Rows[Any]:
        rows = self._rows.get(name)
        if rows is None:
            text, where = self.text(name), self.place(name)
            # The plugin in force may have given the rows more columns than the asker knows of.
            rows = self._rows[name] = load_table(self.declarations[name][-1][1], text, where)
        return rows

    def rows_of(self, table: Table[Any]) -> Rows[Any]:
        name = self._renamed.get((table.name, table.row), table.name)
        return self._rows.get(name) or self.rows(name)

    def _file_of(self, name: str) -> Path | None:
        edit = self._edits.get(name)
        if edit and edit.file:
            return self._file.parent / edit.file
        if name not in self.declarations:
            raise LookupError(f"no plugin's `tables` hook gives the table {name}")
        return self.declarations[name][-1][1].file


def _given_way(declared: Sequence[tuple[Loaded, Table[Any]]]) -> dict[tuple[str, type], str]:
    """New names for bundled tables whose own a league's plugin has taken, as `third_edition_titles`.

    A table without the bundled one's columns cannot be meant to replace it.
    """
    first = {table.name: (by.name, table) for by, table in reversed(declared) if by.bundled}
    taken = {
        table.name
        for by, table in declared
        if not by.bundled
        and table.name in first
        and fields_dict(first[table.name][1].row).keys() - fields_dict(table.row).keys()
    }
    return {
        (table.name, table.row): f"{first[table.name][0]}_{table.name}"
        for by, table in declared
        if by.bundled and table.name in taken
    }
