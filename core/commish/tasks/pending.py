"""The commands for what is waiting."""

from itertools import groupby
from typing import Annotated, Any

from attrs import Factory, define

from commish.display.pages import Page
from commish.engine.outcome import Outcome
from commish.engine.view import View
from commish.errors import Refused
from commish.formats.fields import Argument
from commish.model.journal import Waiting
from commish.tasks.session import Session, Task, suggested
from commish.teams.short_names import choices_like


@define
class ListPending(Task):
    """List, by coach, the questions that are waiting."""

    command = "pending"
    for_coaches = True

    def perform(self, session: Session) -> Page:
        jobs = session.league.pending()
        with session.league.view() as view:
            data = sorted(
                (_row(view, job) for job in jobs), key=lambda r: (r["coach"] or "").casefold()
            )
        page = Page(data, [] if jobs else ["Nothing is waiting."])
        for coach, rows in groupby(data, key=lambda row: row["coach"]):
            page.blocks.append(coach or "The commissioner")
            for row in rows:
                asked = row["question"]
                what = asked.prompt if asked else row["problem"] or "Queued behind an earlier one."
                about = ", ".join(row["teams"]) or (asked and asked.team) or "the league"
                page.blocks.append(f"  {row['id']}: {row['action']} ({about}). {what}")
                if asked and row["problem"]:
                    page.blocks.append(f"     {row['problem']}")
                elif asked and asked.options:
                    page.blocks.append(f"     {', '.join(asked.options)}")
        for row in data[:1]:
            page.next.append(
                suggested(Answer, id=row["id"], value=... if row["question"] else None)
            )
        return page


def _row(view: View, job: Waiting) -> dict[str, Any]:
    teams = [view.league.team(id) for id in job.teams if id in view.league.names]
    return {
        "id": job.id,
        "coach": job.question.coach if job.question else teams[0].coach if teams else None,
        "action": job.action,
        "teams": [team.name for team in teams],
        "since": job.time,
        "question": job.question,
        "problem": job.problem or None,
    }


@define
class CancelPending(Task):
    """Drop a waiting action. Trying it again gives the same dice."""

    command = "pending cancel"
    for_coaches = True
    example = "4"

    id: int

    def perform(self, session: Session) -> Outcome:
        return session.league.cancel(self.id, now=session.now, dry_run=session.dry_run)


@define
class Answer(Task):
    """Answer a waiting question.

    Without VALUE it is asked again, or with --auto given its default. For real dice, give the
    total or each die; "roll" has Commish roll them.
    """

    command = "answer"
    for_coaches = True
    example = "4 yes"
    free_text = True

    id: int
    value: Annotated[list[str], Argument("VALUE")] = Factory(list)
    back: bool = False
    """Go back to the question before."""

    def perform(self, session: Session) -> Outcome:
        typed = " ".join(self.value) if self.value else None
        try:
            return self._give(session, typed)
        except Refused as refused:
            jobs = session.league.pending() if refused.codes == ["bad_answer"] else []
            asked = next((job.question for job in jobs if job.id == self.id), None)
            like, begins = choices_like(typed or "", asked.choices if asked else [])
            if not (begins and len(like) == 1):
                raise
            return self._give(session, like[0].id)

    def _give(self, session: Session, typed: str | None) -> Outcome:
        return session.league.answer(
            self.id,
            typed,
            back=self.back,
            auto=session.auto,
            dry_run=session.dry_run,
            **session.waivers,
        )
