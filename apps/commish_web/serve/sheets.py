"""Match sheets: a report in the making, which both coaches write on and either can rub out.

A sheet is a list of marks, each stored as it is made. Its report is what they add up to.
"""

import json
import secrets
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from attrs import Factory, asdict, define, frozen

from commish import Report, View
from commish.model.state import to_plain
from commish_web.serve.store import Store

MOST_MARKS = 1000
Place = tuple[str, int]
"""A team's id and a shirt number. 0 is the team itself, and no team is the match."""
MATCH: Place = ("", 0)


@frozen
class Sheet:
    id: str
    teams: list[str]
    match: int | None = None

    @property
    def kind(self) -> Literal["match", "home", "correction"]:
        return "home" if self.match is None else "match" if self.id[0] == "m" else "correction"


@define
class Mark:
    team: str
    number: int
    key: str
    value: Any
    """None takes the key out. With no key, it only says that the player has a line."""
    adds: bool = False
    by: str = ""
    id: str = Factory(secrets.token_hex)


def figures(marks: Iterable[Mark], score_key: str) -> dict[Place, dict[str, Any]]:
    """A player's key that has the rules' word for the score counts towards his team's."""
    found: dict[Place, dict[str, Any]] = {}
    for mark in marks:
        own = found.setdefault((mark.team, mark.number), {})
        before = own.get(mark.key)
        own[mark.key] = (before or 0) + mark.value if mark.adds else mark.value
        if mark.number and mark.key == score_key and mark.by:
            side = found.setdefault((mark.team, 0), {})
            side["score"] = max(0, (side.get("score") or 0) + (own[mark.key] or 0) - (before or 0))
    return {
        place: {key: value for key, value in own.items() if key and value is not None}
        for place, own in found.items()
    }


def report_of(view: View, sheet: Sheet, marks: Sequence[Mark]) -> Report:
    said = figures(marks, view.rules.terms.score)
    teams = [
        {"name": view.league.names[id], "score": 0}
        | said.get((id, 0), {})
        | {"players": [{"number": n} | own for (team, n), own in said.items() if team == id and n]}
        for id in sheet.teams
    ]
    match = {} if sheet.match is None else {"match": sheet.match}
    return Report.parse(said.get(MATCH, {}) | match | {"teams": teams}, "")


def marks_in(report: Report) -> Iterator[Mark]:
    """They are nobody's, and the scores are among them."""
    top = {"played": report.played, "winner": report.winner, "friendly": report.friendly or None}
    places: dict[Place, dict[str, Any]] = {MATCH: top | report.extra}
    for part in report.teams:
        places[part.id, 0] = {"score": part.score, "conceded": part.conceded or None} | part.extra
        for line in part.players:
            places[part.id, line.number] = {"": None, "absent": line.absent or None} | line.extra
    for place, own in places.items():
        yield from (Mark(*place, key, to_plain(value)) for key, value in own.items())


def _meetings(view: View, teams: Sequence[str]) -> int:
    results = view.league.results(team=teams[0])
    return sum({side.team for side in one.sides} == set(teams) for one in results)


@frozen
class Sheets:
    store: Store

    def find(self, view: View, id: str) -> Sheet | None:
        """None once its match is over."""
        for match in view.league.started_matches():
            if id == f"match-{match.id}":
                return Sheet(id, [side.team for side in match.sides], match.id)
        return next(self._open(view, "id = ?", id), None)

    def from_home(self, view: View) -> list[Sheet]:
        """Those on which something has been written."""
        written = "match IS NULL AND id IN (SELECT sheet FROM marks WHERE NOT gone)"
        return list(self._open(view, written))

    def _open(self, view: View, which: str, *values: object) -> Iterator[Sheet]:
        sql = f"SELECT id, teams, match, meetings FROM sheets WHERE {which}"
        for id, text, match, meetings in self.store.rows(sql, *values):
            teams = json.loads(text)
            # However its result went in, a game from home is over when its teams have met once more.
            known = view.league.names.keys() >= set(teams)
            if known and (match or _meetings(view, teams) <= meetings):
                yield Sheet(id, teams, match)
            else:
                self.discard(id)

    def begin(self, view: View, teams: list[str]) -> Sheet:
        """Or the one that the other side has begun."""
        for sheet in list(self._open(view, "match IS NULL")):
            if set(sheet.teams) == set(teams):
                return sheet
        return self._add(Sheet(f"home-{secrets.token_hex(6)}", teams), _meetings(view, teams))

    def begin_correction(self, match: int, report: Report) -> Sheet:
        sheet = Sheet(f"correction-{match}", [part.id for part in report.teams], match)
        self.discard(sheet.id)
        self.write(self._add(sheet, 0), marks_in(report))
        return sheet

    def _add(self, sheet: Sheet, meetings: int) -> Sheet:
        row = sheet.id, json.dumps(sheet.teams), sheet.match, meetings
        self.store.change("REPLACE INTO sheets VALUES (?, ?, ?, ?)", *row)
        return sheet

    def discard(self, id: str) -> None:
        with self.store.together():
            self.store.change("DELETE FROM sheets WHERE id = ?", id)
            self.store.change("DELETE FROM marks WHERE sheet = ?", id)

    def marks(self, sheet: Sheet) -> list[Mark]:
        sql = "SELECT body FROM marks WHERE sheet = ? AND NOT gone ORDER BY rowid"
        each = (Mark(**json.loads(body)) for (body,) in self.store.rows(sql, sheet.id))
        return [mark for mark in each if mark.team in ("", *sheet.teams)]

    def write(self, sheet: Sheet, marks: Iterable[Mark]) -> None:
        """A mark that has been written before, even if it was rubbed out, is not written again."""
        with self.store.together():
            for mark in marks:
                row = sheet.id, mark.id, json.dumps(asdict(mark))
                self.store.change("INSERT OR IGNORE INTO marks VALUES (?, ?, ?, 0)", *row)

    def rub_out(self, sheet: Sheet, id: str) -> None:
        """If it has yet to arrive, it is refused when it does."""
        sql = (
            "INSERT INTO marks VALUES (?, ?, '', 1) ON CONFLICT (sheet, id) DO UPDATE SET gone = 1"
        )
        self.store.change(sql, sheet.id, id[:64])

    def version(self, sheet: Sheet) -> int:
        """It rises with every change."""
        sql = "SELECT count(*) + total(gone) FROM marks WHERE sheet = ?"
        return int(self.store.value(sql, sheet.id))
