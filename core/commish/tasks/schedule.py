"""Drawing the schedule, or showing the one that is drawn."""

from attrs import asdict, define, evolve

from commish.competitions.fixture_list import ShowFixtures
from commish.competitions.scheduling import DrawSchedule, ScheduleOptions
from commish.display.pages import Page
from commish.engine.outcome import Outcome
from commish.tasks.session import Session, Task


@define
class ShowSchedule(ScheduleOptions, Task):
    """Draw the season's round robin, one for each division; once it is drawn, show it.

    Until it is drawn the season is free play. On a drawn season, --start and --every only set the
    dates. `commish fixtures` shows and never draws.
    """

    command = DrawSchedule.command
    for_coaches = True
    example = DrawSchedule.example

    def perform(self, session: Session) -> Page | Outcome:
        with session.league.view() as view:
            season = view.league.season
        asked = evolve(self, legs=None) if self.legs == season.legs else self
        if (season.legs or season.phase != "regular") and asked == ShowSchedule():
            return session.show(ShowFixtures())
        outcome = session.do(DrawSchedule(**asdict(self, recurse=False)))
        if not (session.dry_run or outcome.waiting):
            page = session.show(ShowFixtures())
            outcome.data["fixtures"], outcome.shown = page.data, page.blocks
        return outcome
