"""What the commands that read a spreadsheet share, and `results import`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, TypeVar

from attrs import define

from commish.competitions.pairing_sheets import Pairing, pairings_in_sheet
from commish.display.readings import Reading
from commish.engine.outcome import Outcome
from commish.engine.view import View
from commish.errors import CORE, Refused
from commish.formats.fields import Argument
from commish.formats.sheets import DatedSheetOptions
from commish.formats.words import fold, listed
from commish.matches.past_results import ImportResults
from commish.matches.result_sheets import PastResult, results_in_sheet
from commish.model.journal import Told
from commish.tasks.session import Session, Task
from commish.teams.short_names import team_meant

M = TypeVar("M", PastResult, Pairing)
_MOST_NAMES = 1000


def read_results(
    view: View, path: Path, options: DatedSheetOptions | None = None
) -> Reading[PastResult]:
    """What `ImportResults` takes."""
    return _with_whole_names(view, results_in_sheet(path, options))


def read_pairings(
    view: View, path: Path, options: DatedSheetOptions | None = None
) -> Reading[Pairing]:
    """What `DrawSchedule` takes."""
    return _with_whole_names(view, pairings_in_sheet(path, options))


def _with_whole_names(view: View, reading: Reading[M]) -> Reading[M]:
    """A sheet often has a team's short name, or its coach's. What is stored is the whole name."""
    meant: dict[str, str] = {}
    for row in reading.found:
        for key in ("home", "away", "winner"):
            typed = getattr(row, key, "")
            if len(fold(typed)) < 3 or fold(typed) == "bye":
                continue
            if typed not in meant and len(meant) < _MOST_NAMES:
                try:
                    meant[typed] = team_meant(view, typed)
                except Refused as refused:
                    raise Refused(one.at(row.where) for one in refused.reasons) from None
            setattr(row, key, meant.get(typed, typed))
    if changed := [f'"{typed}" as {name}' for typed, name in meant.items() if typed != name]:
        reading.sheets[0].notes.append(f"Names taken: {listed(changed)}.")
    return reading


def explained(outcome: Outcome, readings: Iterable[Reading[Any]], in_full: bool) -> Outcome:
    """With how its files were understood: all of that, or only what was passed over or decided."""
    for reading in readings:
        if (page := reading.page).data:
            outcome.data.setdefault("understood", []).extend(page.data)
        outcome.story += [Told(f"Check this: {one.message}", CORE) for one in reading.doubts]
        if in_full and page.data:
            outcome.shown += [*page.blocks, ""]
        else:
            outcome.story += [Told(remark, CORE) for remark in reading.remarks]
    return outcome


@define
class EnterResults(DatedSheetOptions, Task):
    """Put past results, from a CSV file or a workbook, in this season's tables and knockouts.

    No team gains or loses anything else. The columns are home, away, and either score (2-1) or
    home_score and away_score. It may also have played (a date), round, competition, winner,
    casualties or home_casualties and away_casualties, and outcome: played, home_conceded,
    away_conceded, home_forfeit, away_forfeit or double_forfeit. Usual headings, such as Team 1,
    are known. --dry-run shows how the file is understood.
    """

    command = ImportResults.command
    example = "results.xlsx --column home_score=FTHG --column away_score=FTAG --dry-run"

    file: Annotated[Path, Argument("FILE")]
    again: bool = False
    """Count them even if they were imported before."""

    def perform(self, session: Session) -> Outcome:
        with session.league.view() as view:
            reading = read_results(view, session.path(self.file), self)
        outcome = session.do(ImportResults(reading.found, self.again))
        return explained(outcome, [reading], session.dry_run)
