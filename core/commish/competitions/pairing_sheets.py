"""Reading the commissioner's own pairings from a spreadsheet."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from attrs import define

from commish.display.pages import Grid
from commish.display.readings import Reading
from commish.errors import Objection, Refused, refusal
from commish.formats.cells import is_blank, text
from commish.formats.dates import Order
from commish.formats.headings import Layout, by_heading
from commish.formats.meeting_sheets import HEADINGS, MEANINGLESS, SIDES, meetings, round_in
from commish.formats.sheets import DatedSheetOptions, Row, date_in, date_order, read_sheets
from commish.formats.strict import first_faults, structure
from commish.formats.words import fold
from commish.loading.settings import Round

_DUE = {"due": ("date", "due date", "due by", "deadline", "play by")}
_LAYOUT = Layout(
    MEANINGLESS | by_heading(HEADINGS | _DUE),
    [("home", "away"), ("fixture",)],
    {"team": ("home", "away")},
)


@define
class Pairing:
    round: Round
    home: str = ""
    away: str = ""
    """For a bye, either of the two is empty or the word bye."""
    due: date | None = None
    where: str = ""


def read_pairings(path: Path) -> list[Pairing]:
    return pairings_in_sheet(path).found


def pairings_in_sheet(path: Path, options: DatedSheetOptions | None = None) -> Reading[Pairing]:
    options, pairings = options or DatedSheetOptions(), []
    sheets = read_sheets(path, _LAYOUT, options)
    rows = [(sheet, row) for sheet in sheets for row in meetings(sheet)]
    if not any("round" in row.cells for _, row in rows):
        fix = "Above the rows, put a header with round, home and away; or pass --column round=HEADING."
        raise refusal("missing_column", "has no column round.", fix, path)
    first = date_order(sheets, [row for _, row in rows], "due", options)
    one_competition = len({fold(row.cells.get("competition", "")) for _, row in rows}) == 1

    def read_rows() -> Iterator[Objection]:
        for sheet, row in rows:
            if _is_knockout(row) or not (one_competition or _is_league(row)):
                sheet.skip(row, "not of the league's own rounds")
                continue
            try:
                pairings.append(_pairing(row, first))
            except Refused as refused:
                yield from refused.reasons

    if faults := first_faults(read_rows(), str(path)):
        raise Refused(faults)
    if not pairings:
        fix = 'Number the rounds, and call the league "League" in any column of competitions.'
        raise refusal("bad_csv", "has no game of the league's own rounds.", fix, path)
    shown = [
        [p.round, p.home, p.away or "bye", f"{p.due:%d %b %Y}" if p.due else ""] for p in pairings
    ]
    return Reading(pairings, sheets, [Grid(["Round", "Home", "Away", "Due"], shown, "Pairings")])


def _is_knockout(row: Row) -> bool:
    rounds = (round_in(row.cells.get(key, "")) for key in ("round", "competition", "stage"))
    return any(one and not one.isdigit() for one in rounds)


def _is_league(row: Row) -> bool:
    return fold(row.cells.get("competition", "")) in ("", "league", "regular", "regularseason")


def _pairing(row: Row, first: Order | None) -> Pairing:
    said = row.cells
    found: dict[str, Any] = {k: text(said[k]) for k in SIDES if not is_blank(said.get(k, ""))}
    if "round" in said:
        round = round_in(said["round"])
        found["round"] = int(round) if round else said["round"]
    found |= {"due": date_in(row, "due", first), "where": row.where}
    return structure(found, Pairing, row.where)
