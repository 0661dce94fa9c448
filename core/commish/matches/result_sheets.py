"""Reading past results from a spreadsheet."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, Literal

from attrs import define, field

from commish.display.pages import Grid
from commish.display.readings import Reading
from commish.errors import Objection, Refused, refusal
from commish.formats.cells import is_blank, text, whole_number
from commish.formats.dates import Order
from commish.formats.fields import Count
from commish.formats.headings import Layout, by_heading
from commish.formats.meeting_sheets import HEADINGS, MEANINGLESS, SIDES, meetings, round_in
from commish.formats.sections import UNWRITTEN
from commish.formats.sheets import DatedSheetOptions, Row, Sheet, date_in, date_order, read_sheets
from commish.formats.strict import first_faults, structure
from commish.formats.words import fold

_FIGURES = {
    "score": ("score", "td", "tds", "touchdowns", "goals"),
    "casualties": ("casualties", "cas"),
}
_MARKS = {"home": ("1", "a", *SIDES["home"]), "away": ("2", "b", *SIDES["away"])}
_EACH_SIDE = {
    f"{side}_{key}": [h for w in words for m in marks for h in (f"{m} {w}", f"{w} {m}")]
    for side, marks in _MARKS.items()
    for key, words in _FIGURES.items()
}
_OTHERS = {
    "result": ("final score", "ft"),
    "outcome": (),
    "winner": ("won by",),
    "played": ("date", "date played", "played on", "match date", "game date"),
}
_LAYOUT = Layout(
    MEANINGLESS | by_heading(HEADINGS | _FIGURES | _EACH_SIDE | _OTHERS),
    [
        (*teams, *score)
        for teams in (("home", "away"), ("fixture",))
        for score in (("home_score", "away_score"), ("score",), ("result",))
    ],
    {key: (f"home_{key}", f"away_{key}") for key in _FIGURES} | {"team": ("home", "away")},
    sides=tuple(SIDES),
)
_PAIR = re.compile(r"(\d{1,3}) ?[-‐–—−:] ?(\d{1,3})(?: ?\(?(?:a\.?e\.?t|o\.?t|e\.?t)\.?\)?)?", re.I)
# What a spreadsheet makes of 2-1 or 2:1 in a cell that is not formatted as text.
_SPOILT = re.compile(
    r"\d+[-/.:]\d+[-/.:]\d+.*|\d\d?[-. /]+[a-z]{3}\.?|[a-z]{3}[-. ]\d\d?|0\d:\d\d", re.I
)


@define
class PastResult:
    home: str
    away: str
    home_score: Count | None = None
    away_score: Count | None = None
    home_casualties: Count | None = None
    away_casualties: Count | None = None
    outcome: Literal[
        "played", "home_conceded", "away_conceded", "home_forfeit", "away_forfeit", "double_forfeit"
    ] = "played"
    played: date | None = None
    where: str = ""
    round: str = field(default="", kw_only=True)
    """Its number; a knockout round such as semi-final; or friendly."""
    competition: str = field(default="", kw_only=True)
    winner: str = field(default="", kw_only=True)
    """Who went through, if a knockout match ended level."""
    to_play: bool = field(default=False, kw_only=True, metadata=UNWRITTEN)
    """It has no result, and only shows how a knockout is drawn."""


def read_results(path: Path) -> list[PastResult]:
    return results_in_sheet(path).found


def results_in_sheet(path: Path, options: DatedSheetOptions | None = None) -> Reading[PastResult]:
    options, results = options or DatedSheetOptions(), list[PastResult]()
    sheets = read_sheets(path, _LAYOUT, options)
    for sheet in sheets:
        _check_sides(sheet)
    rows = [(sheet, row) for sheet in sheets for row in meetings(sheet)]
    first = date_order(sheets, [row for _, row in rows], "played", options)

    def read_rows() -> Iterator[Objection]:
        for sheet, row in rows:
            try:
                results.extend(_result(sheet, row, first))
            except Refused as refused:
                yield from refused.reasons

    if faults := first_faults(read_rows(), str(path)):
        raise Refused(faults)
    played = [one for one in results if not one.to_play]
    if not played:
        fix = "For fixtures that are still to be played, see `commish schedule --from FILE`."
        raise refusal("bad_csv", "no row has a score.", fix, path)
    if undated := sum(one.played is None for one in played):
        sheets[0].notes.append(f"Results with no date, which get today's: {undated}.")
    return Reading(results, sheets, [_grid(played)])


def _result(sheet: Sheet, row: Row, first: Order | None) -> Iterator[PastResult]:
    said = {key: cell for key, cell in row.cells.items() if key in SIDES or not is_blank(cell)}
    found: dict[str, Any] = {key: text(said[key]) for key in (*SIDES, "winner") if key in said}
    found |= {key: whole_number(said[key]) for key in _EACH_SIDE if key in said}
    # Beside the scores, a column "Result" may say H or W. Only what it adds is taken from it.
    for key in ("result", "score"):
        if re.fullmatch("(home|away|double)(conceded|forfeit)", fold(said.get(key, ""))):
            said.setdefault("outcome", said.pop(key))
    if "result" in said and not {"score", "home_score"} & set(sheet.keys):
        said["score"] = said["result"]
    for key in _FIGURES:
        if key in said and fold(said[key]) not in ("v", "vs"):
            _split(row, key, said[key], found)
    found |= _occasion(row, said) | {"where": row.where}
    if "outcome" in said:
        found["outcome"] = said["outcome"]
    if "outcome" in said or {"home_score", "away_score"} & found.keys():
        found["played"] = date_in(row, "played", first)
        yield structure(found, PastResult, row.where)
    elif "bye" in (fold(said.get("home", "")), fold(said.get("away", "bye"))):
        sheet.skip(row, "a bye")
    else:
        sheet.skip(row, "no score yet")
        if "home" in found and not found.get("round", "1").isdigit():
            yield structure(found | {"to_play": True}, PastResult, row.where)


def _check_sides(sheet: Sheet) -> None:
    if _LAYOUT.is_reversed(sheet.keys) and "home_score" not in sheet.keys:
        home, away = (sheet.headings[sheet.keys.index(side)] for side in SIDES)
        message = f'"{away}" stands before "{home}", so 2-1 could be a win for either.'
        fix = (
            f'If the first figure is for "{home}", move that column to the left. '
            f'If not, pass --column "home={away}" --column "away={home}".'
        )
        raise refusal("bad_csv", message, fix, f"{sheet.name}, line {sheet.top}")


def _split(row: Row, key: str, cell: str, found: dict[str, Any]) -> None:
    where = f"{row.where}, {key}"
    if _SPOILT.fullmatch(cell):
        message = f'"{cell[:40]}" is what a spreadsheet makes of a score: a date or a time.'
        raise refusal("bad_value", message, "Format the column as text, and type it again.", where)
    if not (pair := _PAIR.fullmatch(cell.lstrip("'"))):
        fix = "Write it like 2-1, or like home forfeit. A concession goes in a column outcome."
        raise refusal("bad_value", f'"{cell[:40]}" is not a figure for each side.', fix, where)
    for side, number in zip(SIDES, map(int, pair.groups()), strict=True):
        if found.setdefault(f"{side}_{key}", number) != number:
            raise refusal("bad_value", f"{cell} differs from {side}_{key}.", "Correct one.", where)


def _occasion(row: Row, said: dict[str, str]) -> dict[str, str]:
    """A sheet may say "Final" or "Friendly" in any of three columns."""
    found: dict[str, str] = {}
    for key in ("round", "competition", "stage"):
        cell = said.get(key, "")
        round, usual = round_in(cell), re.fullmatch(r"|regular(season)?|league", fold(cell))
        if round and (key == "round" or not round.isdigit()):
            if found.get("round", "1").isdigit():
                found["round"] = round
        elif key == "round" and not usual:
            fix = 'Write a number, or a name such as semi-final; or pass --column "ignore=HEADING".'
            raise refusal("bad_value", f'"{cell[:40]}" is no round.', fix, f"{row.where}, round")
        elif not usual and not (key == "stage" and fold(cell).startswith("group")):
            found.setdefault("competition", text(cell))
    return found


def _grid(results: list[PastResult]) -> Grid:
    def pair(home: int | None, away: int | None) -> str:
        return "" if home is None and away is None else f"{home or 0}-{away or 0}"

    columns: dict[str, list[str]] = {
        "Date": [f"{one.played:%d %b %Y}" if one.played else "" for one in results],
        "Competition": [one.competition for one in results],
        "Round": [one.round for one in results],
        "Home": [one.home for one in results],
        "Score": [pair(one.home_score, one.away_score) for one in results],
        "Away": [one.away for one in results],
        "Casualties": [pair(one.home_casualties, one.away_casualties) for one in results],
        "Outcome": [one.outcome.removeprefix("played").replace("_", " ") for one in results],
    }
    shown = {heading: cells for heading, cells in columns.items() if any(cells)}
    return Grid(list(shown), list(zip(*shown.values(), strict=True)), "Results")
