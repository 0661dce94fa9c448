"""Drawing the schedule, or showing the one that is drawn."""

from pathlib import Path
from typing import Annotated

from attrs import define, evolve, fields_dict

from commish.competitions.fixture_list import ShowFixtures
from commish.competitions.scheduling import DrawSchedule, ScheduleOptions
from commish.display.pages import Page
from commish.engine.outcome import Outcome
from commish.formats.fields import Flag
from commish.formats.sheets import DatedSheetOptions
from commish.tasks.session import Session, Task
from commish.tasks.sheets import explained, read_pairings


@define
class ShowSchedule(DatedSheetOptions, ScheduleOptions, Task):
    """Draw the season's round robin, one for each division; once it is drawn, show it.

    Until it is drawn the season is free play. On a drawn season, --start and --every only set the
    dates. `commish fixtures` shows and never draws.
    """

    command = DrawSchedule.command
    for_coaches = True
    example = DrawSchedule.example

    pairings: Annotated[Path | None, Flag("--from")] = None  # type: ignore[assignment]
    """Your own pairings: a spreadsheet with the columns round, home and away, and due if wanted."""

    def perform(self, session: Session) -> Page | Outcome:
        with session.league.view() as view:
            season = view.league.season
        asked = evolve(self, legs=None) if self.legs == season.legs else self
        if (season.legs or season.phase != "regular") and asked == ShowSchedule():
            return session.show(ShowFixtures())
        wanted = {name: getattr(self, name) for name in fields_dict(ScheduleOptions)}
        with session.league.view() as view:
            readings = (
                [read_pairings(view, session.path(self.pairings), self)] if self.pairings else []
            )
        wanted["pairings"] = readings[0].found if readings else None
        outcome = explained(session.do(DrawSchedule(**wanted)), readings, session.dry_run)
        if not (session.dry_run or outcome.waiting):
            page = session.show(ShowFixtures())
            outcome.data["fixtures"], outcome.shown = page.data, page.blocks
        return outcome
