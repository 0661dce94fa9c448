"""Putting questions to whoever is at the terminal."""

from contextlib import closing

import click
from attrs import Factory, define

from commish.cli import render
from commish.engine.outcome import Outcome
from commish.engine.permissions import gave, is_for
from commish.errors import Refused
from commish.journal.faults import STORAGE_FAULTS
from commish.league import League
from commish.model.journal import Told, Waiting
from commish.teams.short_names import choices_like

LATER, BACK = "later", "back"


@define
class Conversation:
    league: League
    asking: bool
    bar: render.ProgressBar
    coach: str | None = None
    """If so, only his questions are put."""
    suggestions: list[str] = Factory(list)
    _asked: set[int] = Factory(set)
    _foretold: list[Told] = Factory(list)

    def hold(self, outcome: Outcome) -> list[Waiting]:
        """Tell the story, and ask its questions. Returns what is left waiting."""
        mine: set[int] = set()
        put_off: set[int] = set()
        while True:
            render.story(self._untold(outcome.story, final=outcome.entry is not None))
            self.suggestions += [one for one in outcome.next if one not in self.suggestions]
            mine |= {job.order for job in outcome.waiting}
            waiting = [job for job in self.league.pending() if job.order in mine] if mine else []
            job = next(
                (one for one in waiting if self.may_ask(one) and one.order not in put_off), None
            )
            if job is None or not self.asking:
                return waiting
            answered = self._ask(job)
            if answered is None:
                put_off.add(job.order)
            outcome = answered or Outcome()

    def may_ask(self, job: Waiting) -> bool:
        if job.question is None or self.coach is None:
            return job.question is not None
        with self.league.view() as view:
            return is_for(view, view.league.coach(self.coach), job.question)

    def may_drop(self, job: Waiting) -> bool:
        """Whether to suggest it. A follow-up can be dropped too, but is better seen through."""
        if job.command is not None or self.coach is None:
            return job.command is None
        with self.league.view() as view:
            return gave(view, view.league.coach(self.coach), job) and not job.rolled

    def leave(self, job: Waiting) -> None:
        click.echo()
        if job.question is None:
            why = job.problem or "It comes after the team's other questions."
            render.say(f'"{job.action}" is waiting as {job.id}. {why}')
            return
        if job.id not in self._asked:
            render.story(self._untold(job.story))
            render.question(job.question)
        default = f" (--auto takes: {job.question.default})" if job.question.default else ""
        render.say(f"Waiting as {job.id}{default}.")

    def _ask(self, job: Waiting) -> Outcome | None:
        assert job.question is not None
        self._asked.add(job.id)
        render.story(self._untold(job.story))
        render.question(job.question)
        found = None
        while True:
            try:
                default = job.question.default
                typed = found or click.prompt(
                    f"(or '{LATER}', '{BACK}')", default, show_default=bool(default)
                )
            except click.Abort:
                click.echo()
                self.asking = False  # the rest wait too
                return None
            if typed.strip().lower() == LATER:
                return None
            try:
                back = typed.strip().lower() == BACK
                with closing(self.bar):
                    return self.league.answer(job.id, None if back else typed, back=back)
            except Refused as refused:
                if refused.codes != ["bad_answer"]:
                    if not (job.command or self.coach) and STORAGE_FAULTS.isdisjoint(refused.codes):
                        self.league.cancel(job.id)  # a refusal leaves nothing behind
                    raise
                like, begins = ([], False) if found else choices_like(typed, job.question.choices)
                found = like[0].id if begins and len(like) == 1 else None
                if not like:
                    render.say(refused)
                elif not found:
                    render.choices(job.question, like)

    def _untold(self, story: list[Told], final: bool = False) -> list[Told]:
        """An action starts again after each answer. Its story should not."""
        before = [told for told in self._foretold if not (final and told.aside)]
        told = len(before) if story[: len(before)] == before else 0
        if story:
            self._foretold = [] if final else story
        return story[told:]
