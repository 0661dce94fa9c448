"""The commands that take a report and give it back."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from attrs import Factory, define

from commish.competitions.fields import CompetitionName
from commish.display.pages import Page
from commish.engine.outcome import Outcome
from commish.errors import Refused, refusal
from commish.formats.fields import Argument, Flag, TeamRef
from commish.formats.reports import read_report
from commish.matches.finishing import FinishMatch, is_blank_form
from commish.matches.form_files import write_form
from commish.matches.lifecycle import form_name, title
from commish.matches.sheets import filled_form
from commish.tasks.corrections import Amend, Correcting
from commish.tasks.session import Session, Task, suggested


@define
class Finish(Correcting):
    """Run the post-match sequence, from a report file or by asking.

    For a match that was played elsewhere and never started here, it runs both sequences and
    keeps whatever the report says that the coaches rolled. If the report is dated before matches
    that its teams have played since, it is put in its place, as `amend` would.
    """

    command = FinishMatch.command
    for_coaches = True
    example = "reports/match-1.toml"
    in_person: ClassVar = {"questions": "line"}

    report: Annotated[Path | None, Argument("REPORT")] = None
    match: int | None = None
    """Which match, if several are under way."""
    teams: Annotated[list[TeamRef], Flag("--team")] = Factory(list)
    """A team in it; give both if it was never started."""
    score: str | None = None
    """The score, like 2-1: --team's first, or as the match was started."""
    played: date | None = None
    """The day of the game, like 2001-10-31, if it was not today."""
    friendly: bool = False
    """Keep a match that was never started here out of the table."""
    competition: CompetitionName | None = None
    """The competition that it counts in, if it could count in several."""
    winner: TeamRef | None = None
    """Who goes through, if a knockout match ended level."""
    questions: Literal["line", "each"] | None = None
    """Be asked for a line a side, like "7 TD TD, 5 MNG", as at a terminal; or for each thing in turn."""

    def perform(self, session: Session) -> Outcome:
        if str(self.report).isdecimal() and not session.path(str(self.report)).exists():
            self.match, self.report = int(str(self.report)), None
        if self.report is None and self.score is None:
            self._mind_filled_forms(session)
        report = read_report(session.path(self.report)) if self.report else None
        finish = FinishMatch(
            report,
            self.match,
            self.teams,
            self.score,
            self.played,
            self.friendly,
            self.competition,
            self.winner,
            in_a_line=self.questions == "line",
        )
        return session.league.do(finish, **self.how(session), **session.waivers)

    def _mind_filled_forms(self, session: Session) -> None:
        """Asking afresh, or with --auto recording 0-0, would throw a filled-in report away."""
        with session.league.view() as view:
            named, started = set(map(view.league.team, self.teams)), view.league.started_matches()
            meant = [m for m in started if self.match in (None, m.id) and named <= set(m.teams)]
        for match in meant[:1] if len(meant) == 1 or session.auto else ():
            form = session.directory / form_name(match)
            for part in read_report(form).teams if form.is_file() else ():
                if part.score or any(any(line.extra.values()) for line in part.players):
                    fix = f"Run `commish match finish {form}`, or pass --score to ignore it."
                    raise refusal("form_filled_in", f"{form} has been filled in.", fix)


@define
class WriteReport(Task):
    """Write a played match's report as it stands, ready to correct and give to `amend`."""

    command = "match report"
    example = "4"

    id: int
    """The match's number, from `commish match list`."""

    def perform(self, session: Session) -> Page:
        report = session.league.report(self.id)
        with session.league.view() as view:
            match = view.league.match(self.id)
            text, wanted = filled_form(view, match, report, title(match)), form_name(match)
        with suppress(Refused, OSError):
            # Or the form that was never filled in would lie there, to be taken for this.
            if not session.dry_run and is_blank_form(read_report(session.directory / wanted)):
                (session.directory / wanted).unlink()
        # What is printed is the report too, so all that is said of it is a comment.
        try:
            path = None if session.dry_run else write_form(session.directory / wanted, text)
        except OSError as error:
            path, note = None, f"{wanted} could not be written: {error.strerror}."
        else:
            amend = suggested(Amend, match=self.id, entry=str(path))
            note = f"This is in {path}. Correct it there, then run: commish {amend}" if path else ""
        return Page({"id": self.id, "report": path, "toml": text}, [text, f"# {note}"])
