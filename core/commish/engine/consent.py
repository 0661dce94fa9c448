"""Who has to agree to a coach's command. They are asked before its first die, or else at its end."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from attrs import Factory, define

from commish.errors import CORE
from commish.formats.words import tidy_reason
from commish.model.coaches import Coach
from commish.model.journal import APPROVAL, CONSENT, DISPUTE, Question, Waiting
from commish.model.teams import Team

Ask = Callable[[str, str, Team | None, bool], tuple[bool, str]]
"""Given a label, a prompt, whose question it is and its default: yes or no, and any reason."""

LONGEST_REASON = 300


class Declined(BaseException):
    """Somebody said no, which ends the command. Not an Exception, for no rule to catch it."""


def read_consent(typed: str) -> tuple[bool, str]:
    word, _, why = tidy_reason(re.sub(r"^(\s*\w+)[:,]", r"\1 ", typed)).partition(" ")
    if word.lower() not in ("yes", "y", "true", "no", "n", "false"):
        raise ValueError(f'"{typed[:40]}" will not do. Answer yes or no; a reason may follow a no.')
    return word.lower() in ("yes", "y", "true"), why[:LONGEST_REASON]


def turned_down(job: Waiting) -> str:
    """If it is an offer to which the answer is no, the words for that."""
    question = job.question
    if job.holds or question is None or not is_consent(question):
        return ""
    with suppress(ValueError):
        agrees, why = read_consent(job.answers.get(question.key, ""))
        who = f"{question.team} say" if question.team else "The commissioner says"
        return "" if agrees else _no(who, why)
    return ""


def _no(who: str, why: str) -> str:
    return f"{who} no{': ' if why else ''}{why.rstrip('.')}."


def is_consent(question: Question) -> bool:
    return question.label in (CONSENT, APPROVAL, DISPUTE) and question.key.startswith(f"{CORE}|")


@define
class Consents:
    coach: Coach
    what: str
    """What he wants, to follow his name."""
    named_teams: bool
    """Each other team that the command names has to agree."""
    approval: bool = False
    """So does the commissioner."""
    disputable: bool = False
    """A no goes to the commissioner, and is not the end."""
    expected: bool = False
    """The default answer is yes."""
    details: Callable[[], Iterable[str]] = tuple
    """What they are shown, beyond the story so far."""
    due: list[Team] = Factory(list)
    asked: set[str] = Factory(set)

    def outstanding(self, named: Iterable[Team]) -> list[Team]:
        teams = dict.fromkeys([*(named if self.named_teams else ()), *self.due])
        return [team for team in teams if not (self.coach.runs(team) or team.id in self.asked)]

    def settle(self, named: Iterable[Team], ask: Ask) -> None:
        wants = f"{self.coach.name} {self.what}."
        for team in self.outstanding(named):
            self.asked.add(team.id)
            prompt = f"{wants} {'Is that right' if self.disputable else f'Do {team} agree'}?"
            agrees, why = ask(CONSENT, prompt, team, self.expected)
            said = _no(f"{team} say", why)
            if not agrees and self.disputable:
                agrees, _ = ask(DISPUTE, f"{wants} {said} Enter it all the same?", None, False)
                said += " The commissioner agrees with them."
            if not agrees:
                raise Declined(f"{wants} {said}")
        if self.approval and CORE not in self.asked:
            self.asked.add(CORE)
            agrees, why = ask(APPROVAL, f"{wants} Do you approve?", None, False)
            if not agrees:
                raise Declined(f"{wants} {_no('The commissioner says', why)}")
