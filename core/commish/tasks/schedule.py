"""Drawing the schedule, or showing the one that is drawn."""

from attrs import define

from commish.competitions.pages import ShowFixtures
from commish.competitions.seasons import DrawSchedule
from commish.display.pages import Page
from commish.engine.outcome import Outcome
from commish.tasks.session import Session, Task


@define
class ShowSchedule(Task):
    """Draw the season's round robin; once it is drawn, show it.

    Until it is drawn the season is free play. `commish fixtures` shows and never draws.
    """

    command = DrawSchedule.command
    example = DrawSchedule.example

    legs: int | None = None
    """How often each pair meets."""
    redraw: bool = False
    """Draw it again, for the teams that there are now."""

    def perform(self, session: Session) -> Page | Outcome:
        with session.league.view() as view:
            season = view.league.season
        settled = season.legs or season.phase != "regular"
        if settled and not self.redraw and self.legs in (None, season.legs):
            return session.show(ShowFixtures())
        outcome = session.do(DrawSchedule(self.legs, self.redraw))
        if not session.dry_run:
            page = session.show(ShowFixtures())
            outcome.data["fixtures"], outcome.shown = page.data, page.blocks
        return outcome
