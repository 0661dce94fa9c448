"""The part of the context that puts questions."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from commish.engine.chance import NeedsAnswer
from commish.engine.choices import Subject, id_of, label_of, offer, read_choice
from commish.engine.consent import read_consent
from commish.engine.execution import Execution
from commish.engine.view import View
from commish.errors import CORE, Refused
from commish.formats.words import fold
from commish.model.journal import CONSENT, Draw, Question, Told
from commish.model.teams import Team

T = TypeVar("T")

_YES_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


def _fits(typed: str, read: Callable[[str], object]) -> bool:
    try:
        read(typed)
    except ValueError:
        return False
    return True


class Asking:
    """A label names a question for good: it is part of its key, so keep figures out."""

    _run: Execution
    view: View

    @property
    def watched(self) -> bool:
        """False in a simulation, where a rule may skip what is only for the story."""
        return self._run.chance.watched

    def worth_asking(self, label: str) -> bool:
        """False if the answer is sure to be the default and unseen, so an offer can be skipped."""
        return self.watched or label in self._run.chance.defaults

    def ask(
        self,
        label: str,
        prompt: str,
        options: Sequence[T],
        coach: Team | None = None,
        about: Subject = None,
        detail: Callable[[Any], str] | None = None,
    ) -> T:
        """Put a choice to a team's coach, or to the commissioner. The first option is the default.

        Options are players, teams, text, anything with a `name`, or None for 'none'. `detail`
        gives a few words to show beside each.
        """
        if len(options) == 1:
            if question := self._unput("choice", label, prompt, coach, about, label_of(options[0])):
                offer(question, options, detail)
                self._run.unput[question.key].append((question, self._reader(question, options)))
            return options[0]
        usual = self._usual(label, coach, about, options)
        if not self.watched:
            return usual
        question = self._put("choice", label, prompt, coach, about, label_of(options[0]))
        offer(question, options, detail)
        return self._settle(question, self._reader(question, options), usual)

    def _reader(self, question: Question, options: Sequence[T]) -> Callable[[str], tuple[T, str]]:
        """A place in the list is one in the list that was shown, which may have changed since."""
        shown, places = self._run.job.question, {}
        if shown and shown.key == question.key and shown.options != question.options:
            choices = [] if any(one.number for one in shown.choices) else shown.choices
            names = {name for one in choices for name in (one.id, one.label)}
            places = {str(n): one.id for n, one in enumerate(choices, 1) if str(n) not in names}
        return lambda typed: read_choice(places.get(typed.strip(), typed), options)

    def confirm(
        self,
        label: str,
        prompt: str,
        coach: Team | None = None,
        about: Subject = None,
        default: bool = False,
    ) -> bool:
        default = self._usual(label, coach, about, (default, not default))
        if not self.watched:
            return default

        def read(typed: str) -> tuple[bool, str]:
            if fold(typed) not in _YES_NO:
                raise ValueError(f'"{typed}" will not do. Answer yes or no.')
            return _YES_NO[fold(typed)], typed

        question = self._put("confirm", label, prompt, coach, about, label_of(default))
        offer(question, [True, False])
        return self._settle(question, read, default)

    def ask_number(
        self,
        label: str,
        prompt: str,
        allowed: range,
        coach: Team | None = None,
        about: Subject = None,
        default: int | None = None,
    ) -> int:
        """Ask for a whole number. The default is the lowest allowed, unless one is given."""

        def read(typed: str) -> tuple[int, str]:
            if not re.fullmatch(r"-?[0-9]{1,12}", typed.strip()) or int(typed) not in allowed:
                raise ValueError(f'"{typed}" will not do. Type {allowed[0]} to {allowed[-1]}.')
            return int(typed), typed

        if len(allowed) == 1:
            if question := self._unput("number", label, prompt, coach, about, str(allowed[0])):
                question.low = question.high = allowed[0]
                self._run.unput[question.key].append((question, read))
            return allowed[0]
        fallback = allowed[0] if default is None else min(max(default, allowed[0]), allowed[-1])
        question = self._put("number", label, prompt, coach, about, str(fallback))
        question.low, question.high = allowed[0], allowed[-1]
        return self._settle(question, read, fallback)

    def ask_text(
        self,
        label: str,
        prompt: str,
        read: Callable[[str], T],
        coach: Team | None = None,
        about: Subject = None,
        default: str = "",
    ) -> T:
        """Ask for free text. If `read` raises ValueError or refuses, he is asked again."""

        def checked(typed: str) -> tuple[str, str]:
            try:
                read(typed)
            except Refused as refused:
                raise ValueError(str(refused)) from None
            return typed, typed

        question = self._put("text", label, prompt, coach, about, default)
        return read(self._settle(question, checked, default))

    def _unput(
        self, kind: str, label: str, prompt: str, coach: Team | None, about: Subject, default: str
    ) -> Question | None:
        """A question that has only one answer, if another may have been saved for it."""
        run, subject = self._run, about or coach
        if run.chance.past or not run.chance.answers:
            return None
        key = run.chance.next_key(
            run.plugin, f"{label}?", "" if subject is None else id_of(subject)
        )
        if key not in run.chance.answers:
            return None
        question = run.question(key, kind, label, prompt, coach)
        question.default = default
        run.unput.setdefault(key, [])
        return question

    def _check_saved_answers(self) -> None:
        """Ask again where the only option that is left is not what was answered.

        Such a question uses no key up, so only the action's end shows that the answer was not
        to a later one with the same label.
        """
        chance = self._run.chance
        for key, questions in self._run.unput.items():
            typed = chance.answers.get(key)
            taken = typed is None or any(draw.key == key for draw in chance.draws)
            if not (taken or any(_fits(typed or "", read) for _, read in questions)):
                chance.given(*questions[-1])

    def _settle_consents(self) -> None:
        """Ask those who have yet to agree to a coach's command."""
        run = self._run
        if run.consents:
            run.acting(
                CORE, run.consents.settle, map(run.league.team, run.teams), self._ask_consent
            )

    def _ask_consent(
        self, label: str, prompt: str, team: Team | None, default: bool
    ) -> tuple[bool, str]:
        run = self._run
        question = self._put("confirm", label, prompt, team, None, label_of(default))
        offer(question, [True, False])
        try:
            given = run.chance.given(question, lambda typed: (read_consent(typed), typed))
            offered = label == CONSENT and not run.job.holds and question.key == run.chance.fresh
            if offered and given and given[0][0] and self._terms() != run.job.story:
                del run.chance.answers[question.key]  # it is not what he was shown
                raise NeedsAnswer(question)
        except NeedsAnswer:
            run.story = self._terms()
            raise
        agrees, why = given[0] if given else (default, "")
        shown = f"{prompt} {label_of(agrees)} {why}".strip()
        run.chance.draws.append(
            Draw(question.key, "answer", label, id_of(agrees), shown, typed=bool(given))
        )
        return agrees, why

    def _terms(self) -> list[Told]:
        """All that somebody is shown of what he is to agree to."""
        run = self._run
        details = run.consents.details() if run.consents else ()
        return run.story + [Told(line, CORE, aside=True) for line in details]

    def _usual(self, label: str, coach: Team | None, about: Subject, options: Sequence[T]) -> T:
        choose = self._run.chance.defaults.get(label)
        return options[0] if choose is None else options[choose(self.view, coach, about, options)]

    def _put(
        self, kind: str, label: str, prompt: str, coach: Team | None, about: Subject, default: str
    ) -> Question:
        key = self._run.key(f"{label}?", about or coach)
        question = self._run.question(key, kind, label, prompt, coach)
        question.default = default
        return question

    def _settle(self, question: Question, read: Callable[[str], tuple[T, str]], default: T) -> T:
        given = self._run.chance.given(question, read)
        value = given[0] if given else default
        shown = f"{question.prompt} {label_of(value)}"
        draw = Draw(question.key, "answer", question.label, id_of(value), shown, typed=bool(given))
        self._run.chance.draws.append(draw)
        return value
