"""A roster kept in a spreadsheet: a row to a player, and the team's details anywhere around them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from attrs import define

from commish.display.pages import Grid
from commish.display.readings import Reading
from commish.engine.view import View
from commish.errors import Objection, Refused, refusal
from commish.formats.cells import is_blank, whole_number
from commish.formats.sheets import Row, Sheet, SheetOptions, read_sheets
from commish.formats.team_files import TeamFile
from commish.formats.toml import read_toml
from commish.formats.words import fold, heading, listed
from commish.formats.workbooks import WORKBOOKS
from commish.teams.roster_columns import TOP, Columns

_SHEETS = (".csv", ".tsv", ".xls", ".ods", *WORKBOOKS)


@define(kw_only=True, slots=False)
class RosterOptions(SheetOptions):
    amounts: Literal["thousands", "exact"] | None = None
    """With thousands, a sheet's 80 is 80,000. With exact, it is really 80."""


def read_teams(
    view: View,
    path: Path,
    given: Mapping[str, str] | None = None,
    existing: bool = False,
    options: RosterOptions | None = None,
) -> Reading[TeamFile]:
    """From a spreadsheet or a TOML file. `given` holds a name, coach or list to use instead."""
    options = options or RosterOptions()
    columns = Columns(view, thousands=options.amounts == "thousands")
    if path.suffix.lower() in _SHEETS:
        reading = _from_sheets(path, columns, given or {}, existing, options)
    else:
        reading = Reading([TeamFile.parse(read_toml(path) | dict(given or {}), str(path))], ())
    if existing and options.amounts != "exact":
        for team in reading.found:
            reading.doubts.extend(columns.question_amounts(team, in_sheet=bool(reading.sheets)))
    return reading


def _from_sheets(
    path: Path, columns: Columns, given: Mapping[str, str], existing: bool, options: RosterOptions
) -> Reading[TeamFile]:
    sheets, teams, grids = read_sheets(path, columns.layout, options), [], []
    for sheet in sheets:
        top, players = _sort_rows(sheet, columns)
        data = {TOP.get(key, key): value for key, (value, _) in top.items()} | dict(given)
        _check_named(sheet, data)
        if existing and "treasury" not in data:
            sheet.notes.append("It states no treasury, so the team has none.")
        data["list"] = columns.team_list(data["list"])
        for _, player in players:
            columns.tidy_player(data["list"], player)
        grids += _grids(data, [player for _, player in players])
        teams.append(_team(sheet, columns, data, players, existing))
    return Reading(teams, sheets, grids)


Details = dict[str, tuple[Any, Row]]
Players = list[tuple[Row, dict[str, Any]]]


def _sort_rows(sheet: Sheet, columns: Columns) -> tuple[Details, Players]:
    top: Details = {}
    players: Players = []

    def note(row: Row, details: list[tuple[str, str]]) -> None:
        for key, cell in details:
            value = columns.value(key, cell)
            if fold(str(top.setdefault(key, (value, row))[0])) != fold(str(value)):
                message = f'"{cell}" differs from "{top[key][0]}" on line {top[key][1].number}.'
                fix = "A sheet holds one team: keep one value."
                raise refusal("bad_value", message, fix, f"{row.where}, {key}")

    def aside(rows: list[Row]) -> None:
        for row, details, spare in columns.details(rows):
            note(row, details)
            if spare and details:
                sheet.notes.append(f"Line {row.number}: passed over {listed(spare)}.")
            elif spare:
                sheet.skip(row, "no player, and no detail of the team")

    aside(sheet.above)
    others, last = [], sheet.top
    for row in sheet.rows:
        cells = {key: cell for key, cell in row.cells.items() if not is_blank(cell)}
        own = {key: cell for key, cell in cells.items() if key not in columns.team_keys}
        if not _is_in_table(row, own, columns, follows=row.number == last + 1):
            others.append(row)
            continue
        last = row.number
        note(row, [(key, cell) for key, cell in cells.items() if key in columns.team_keys])
        beside, spare = columns.labelled(row.stray, row.where)
        if spare and not beside:
            row.check_headed()
        note(row, beside)
        player = {key: columns.value(key, cell) for key, cell in own.items()}
        if any(value for key, value in player.items() if key != "number"):
            players.append((row, player))
        elif own:
            sheet.skip(row, "an empty place on the roster")
    aside(others)
    return top, players


def _is_in_table(row: Row, own: Mapping[str, str], columns: Columns, follows: bool) -> bool:
    """When in doubt it is a player, who is refused if he is none: so nobody is lost in silence."""
    position, number = own.get("position", ""), own.get("number", "").lstrip("#")
    if fold(position) in columns.positions:
        return True
    headed = [cell for cell, stray in zip(row.written, row.stray, strict=True) if not stray]
    numbered = isinstance(whole_number(number), int)
    if any(map(columns.label, headed)) and not (numbered and position[:1].isalpha()):
        return False
    if any(re.fullmatch(r"(grand|sub)?totals?:?|sum", fold(cell)) for cell in headed):
        return False
    if numbered:
        return True
    if number or (len(row.filled) == 1 and not follows):
        return bool(position) and follows
    return follows or any(map(str.isalpha, position[:1]))


def _check_named(sheet: Sheet, data: Mapping[str, Any]) -> None:
    if missing := [(column, key) for column, key in TOP.items() if key not in data]:
        raise Refused(
            Objection(
                "missing_key",
                f"names no {column}.",
                place=sheet.name,
                fix=f"Add a {column} column, or pass --{key}.",
            )
            for column, key in missing
        )


def _team(
    sheet: Sheet, columns: Columns, data: dict[str, Any], players: Players, existing: bool
) -> TeamFile:
    def printed(section: dict[str, Any]) -> dict[str, int | str]:
        """Take out what is only to be checked. Of a new team, that is all that it cannot choose."""
        keys = [
            key
            for key in section
            if key in columns.printed or not (existing or key in columns.of_new_teams)
        ]
        return {key: section.pop(key) for key in keys}

    data["buy"] = {key: data.pop(key) for key in list(data) if key in columns.items}
    # A printed form has a line for every item, even those that this team cannot have.
    data["buy"] = {key: number for key, number in data["buy"].items() if number}
    figures = [printed(data), *(printed(player) for _, player in players)]
    data["players"] = [player for _, player in players]
    team = TeamFile.parse(data, sheet.name, [row.where for row, _ in players])
    team.printed = figures[0]
    for recruit, own in zip(team.players, figures[1:], strict=True):
        recruit.printed = own
    return team


def _grids(data: Mapping[str, Any], players: list[dict[str, Any]]) -> list[Grid]:
    keys = list(dict.fromkeys(key for player in players for key in player))
    rows = [[player.get(key, "") for key in keys] for player in players]
    details = [[heading(k), f"{v:,}" if isinstance(v, int) else v] for k, v in data.items()]
    headings = [key if key.startswith("+") else heading(key) for key in keys]
    return [Grid(["Detail", "Value"], details, "The team"), Grid(headings, rows)]
