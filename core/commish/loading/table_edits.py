"""Changes to a table: a league's `[tables.NAME]`, or a plugin's `table_edits`."""

from attrs import Factory, frozen

from commish.errors import refusal
from commish.formats.sections import Written
from commish.formats.words import find_in, fold, near_miss

_NAMES = ("name", "roll", "band")


@frozen
class TableEdit:
    file: str | None = None
    """A file that takes the place of the rule set's."""
    dice: str | None = None
    rows: list[Written] | None = None
    """Rows that take the place of all the rule set's."""
    remove: list[str] = Factory(list)
    change: list[Written] = Factory(list)
    add: list[Written] = Factory(list)

    @property
    def inline(self) -> bool:
        return bool(self.dice or self.rows is not None or self.remove or self.change or self.add)

    def apply(self, table: Written, where: str) -> Written:
        rows = list(table.get("rows", [])) if self.rows is None else list(map(_ours, self.rows))
        for name in self.remove:
            del rows[_place(rows, "name", name, f"{where}, remove")]
        for change in self.change:
            keys = [key for key in _NAMES if key in change]
            if not keys:
                raise refusal(
                    "bad_table", "say which row, with its `name`.", place=f"{where}, change"
                )
            key = keys[0]
            if (
                key == "name"
                and len(keys) > 1
                and not near_miss(str(change[key]), _places(rows, key))
            ):
                key = keys[1]  # a new name beside a roll renames that roll's row
            place = _place(rows, key, change[key], f"{where}, change")
            rows[place] = _changed(rows[place], change, key, f"{where}, {change[key]}")
        taken = set(map(fold, _places(rows, "name")))
        for name in (str(row["name"]) for row in self.add if "name" in row):
            if fold(name) in taken:
                message = f'there is a "{name}" already.'
                raise refusal("bad_table", message, "Write `change` for `add`.", f"{where}, add")
            taken.add(fold(name))
        rows += map(_ours, self.add)
        return table | {"rows": rows} | ({"dice": self.dice} if self.dice else {})


def _ours(row: Written) -> Written:
    return {"source": "house"} | row


def _places(rows: list[Written], key: str) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for place, row in enumerate(rows):
        if key in row:
            found.setdefault(str(row[key]), []).append(place)
    return found


def _place(rows: list[Written], key: str, wanted: object, where: str) -> int:
    places = find_in(str(wanted), _places(rows, key), "row", where)
    if len(places) > 1:
        message = f'{len(places)} rows are "{wanted}".'
        raise refusal("bad_table", message, "Give the whole table as `rows` instead.", where)
    return places[0]


def _named(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(v, dict) and "name" in v for v in value)


def _changed(row: Written, change: Written, key: str, where: str) -> Written:
    """Inner rows, such as a list's positions, are changed, added and removed by name too."""
    new = dict(row)
    for column, value in change.items():
        if column == key:
            continue
        if not (value and row.get(column) and _named(value) and _named(row[column])):
            new |= {column: value, "source": change.get("source", "house")}
            continue
        inner = new[column] = list(row[column])
        for one in value:
            known = fold(str(one["name"])) in map(fold, _places(inner, "name"))
            # One that is new has every column that all the others have.
            whole = set.intersection(*map(set, row[column])) - {"source"} <= one.keys()
            if not known and (whole or len(one) > 4):
                inner.append(_ours(one))
                continue
            place = _place(inner, "name", one["name"], f"{where}, {column}")
            if one.get("remove") is True:
                del inner[place]
            else:
                inner[place] = _changed(inner[place], one, "name", f"{where}, {one['name']}")
    return new
