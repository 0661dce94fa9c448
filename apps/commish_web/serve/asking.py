"""A waiting action, as a screen shows it."""

import zlib
from contextlib import suppress
from itertools import groupby

from attrs import frozen

from commish import Refused, View, Waiting
from commish.engine import permissions
from commish.model.journal import APPROVAL, CONSENT, DISPUTE, FINISH, Choice
from commish_web.serve.visit import Visit

_MOST_BUTTONS = 18
_WORDS = {
    CONSENT: ("Agree", "Say no"),
    APPROVAL: ("Approve", "Turn it down"),
    DISPUTE: ("Enter it as it was sent", "Throw it out"),
}


@frozen
class Asking:
    job: Waiting
    his: bool
    """It waits for him. The commissioner may answer the others too."""
    may_answer: bool
    may_go_back: bool
    may_cancel: bool

    @classmethod
    def of(cls, visit: Visit, view: View, job: Waiting) -> "Asking":
        coach, back, cancel = visit.bound, visit.in_charge, visit.in_charge
        if coach:
            with suppress(Refused):
                permissions.check_answer(view, coach, job, back=True)
                back = True
            with suppress(Refused):
                permissions.check_cancel(view, coach, job)
                cancel = True
        his = visit.is_asked(view, job)
        answers = his or visit.in_charge or (job.question is None and not job.rolled)
        return cls(job, his, answers, back and bool(job.answers), cancel)

    @property
    def whom(self) -> str:
        return (self.job.question and self.job.question.coach) or "the commissioner"

    @property
    def prompt(self) -> str:
        """For the terminal, one may end by listing in brackets what the buttons show here."""
        question = self.job.question
        assert question is not None
        asks, _, rest = question.prompt.rpartition("? (")
        shown = [one for one in question.choices if one.detail]
        repeats = asks and shown and rest.count(";") == len(shown) - 1
        return f"{asks}?" if repeats else question.prompt

    @property
    def consent(self) -> tuple[str, str] | None:
        """The words for yes and for no, if it is a matter of agreeing."""
        label = self.job.question.label if self.job.question else ""
        reported = label == CONSENT and self.job.action == FINISH
        return ("Confirm", "Dispute it") if reported else _WORDS.get(label)

    @property
    def story(self) -> list[tuple[str, bool]]:
        lines = [(told.text, told.heading) for told in self.job.story]
        return [] if all(heading for _, heading in lines) else lines

    @property
    def details(self) -> list[str]:
        """What he is being asked to agree to."""
        asides = [told.text for told in self.job.story if told.aside]
        return asides or [told.text for told in self.job.story if not told.heading]

    @property
    def groups(self) -> list[tuple[str, list[Choice]]]:
        """The buttons. Many that share a few short details, as skills do, go under those."""
        question = self.job.question
        assert question is not None
        if question.low is not None and question.high is not None and not question.choices:
            numbers = range(question.low, question.high + 1)
            few = len(numbers) <= _MOST_BUTTONS
            return [("", [Choice(str(n), str(n)) for n in numbers])] if few else []
        runs = [(one, list(each)) for one, each in groupby(question.choices, lambda c: c.detail)]
        if len(question.choices) > max(12, 3 * len(runs)):
            return [(name, [Choice(c.id, c.label) for c in each]) for name, each in runs]
        return [("", question.choices)] if question.choices else []

    @property
    def seen(self) -> str:
        return fingerprint(self.job)


def fingerprint(job: Waiting) -> str:
    """A correction can change what a question says, and leave its number."""
    prompt = job.question and (job.question.prompt, job.question.options)
    return f"{zlib.crc32(ascii((prompt, job.story)).encode()):x}"
