"""A roster kept in a spreadsheet: a row to a player, and the team's own figures in any row."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from commish.engine.view import View
from commish.errors import Objection, Refused, refusal
from commish.formats.sections import core_keys
from commish.formats.sheets import read_sheet, whole_number
from commish.formats.team_files import Recruit, TeamFile
from commish.formats.words import fold
from commish.hooks import setup
from commish.model.teams import Team

_TOP = {"team": "name", "coach": "coach", "list": "list"}
_ALIASES = {"#": "number", "no": "number", "player": "name", "player name": "name"}
_ALIASES |= {"team name": "team", "team list": "list", "value": "", "cost": ""}
_TEXT = ("name", "position", "from", *_TOP)


def read_roster(view: View, path: Path, given: Mapping[str, str]) -> TeamFile:
    """`given` holds the name, coach or list, where they were typed instead."""
    columns, items, team_keys = _columns(view)
    rows = read_sheet(path, columns, ["position"])
    top: dict[str, Any] = {}
    players, places = [], []
    for row in rows:
        cells = {k: cell if k in _TEXT else whole_number(cell) for k, cell in row.cells.items()}
        for key in view.rules.characteristics.keys() & cells.keys():
            if not fold(str(cells[key])):  # a dash, for one that he lacks
                del cells[key]
        for key in [key for key in cells if key in team_keys]:
            cell = cells.pop(key)
            if fold(str(top.setdefault(key, cell))) != fold(str(cell)):
                message = f'{row.where}, {key}: "{cell}" differs from "{top[key]}" above.'
                raise refusal("bad_value", f"{message} A file holds one team: keep one value.")
        # A printed roster has a numbered line for each empty place.
        if cells.keys() - {"number"}:
            players.append(cells)
            places.append(row.where)
    data = {_TOP.get(key, key): cell for key, cell in top.items() if key not in items} | dict(given)
    if missing := [(column, key) for column, key in _TOP.items() if key not in data]:
        raise Refused(
            Objection(
                "missing_key", f"{path}: names no {c}.", fix=f"Add a {c} column, or pass --{key}."
            )
            for c, key in missing
        )
    data |= {"buy": {key: cell for key, cell in top.items() if key in items}, "players": players}
    return TeamFile.parse(data, str(path), places)


def _columns(view: View) -> tuple[dict[str, str], set[str], set[str]]:
    """Each heading with its key; the keys of items; and all the keys that are the team's."""
    columns: dict[str, str] = {}
    items = set()
    for name, team_list in view.rules.team_lists.items():
        columns |= {key: key for position in team_list.positions for key in position.stats}
        if team_list.playable:
            for key, item in view.items(Team(id="", name="", coach="", team_list=name)).items():
                items.add(key)
                columns |= dict.fromkeys((key, item.name, f"{item.name}s", *item.aliases), key)
    figures = [one for _, one in view.rules.declared(setup.adjustments)]
    word = view.rules.terms.experience
    columns |= {key: key for key in (*core_keys(Recruit), *_TOP)} | _ALIASES
    columns |= {one.key: one.key for one in figures}
    columns |= dict.fromkeys((word, word.removesuffix("s")), "experience")
    team_keys = {one.key for one in figures if one.of == "team"} - {"name"}
    return columns, items, team_keys | items | set(_TOP)
