"""Where dice, answers and new ids come from, and the keys under which they are recorded."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from struct import unpack
from typing import TypeVar

from attrs import Factory, define

from commish.engine.past import Past
from commish.errors import Objection, Refused
from commish.formats.words import fold, listed
from commish.model.dice import Dice, Roll
from commish.model.journal import Draw, Question, Told

T = TypeVar("T")
Script = Callable[[Question], str | None]
"""Stands in for people and dice in tests. None leaves the question to the engine."""

Defaults = Mapping[str, Callable[..., int]]
"""By label, which of a question's options a stand-in coach takes in place of the first."""

ENGINE_ROLLS = "roll"
"""The answer that hands one of the table's rolls back to Commish."""


class NeedsAnswer(BaseException):
    """Unwinds an action. Not an Exception, so that no plugin swallows it by accident."""

    def __init__(self, question: Question, story: Sequence[Told] = ()) -> None:
        self.question, self.story = question, story


@define
class Chance:
    seed: str
    auto: bool = False
    table_dice: bool = False
    answers: dict[str, str] = Factory(dict)
    fresh: str | None = None
    """The key of the answer that has only now been given."""
    script: Script | None = None
    past: Past | None = None
    watched: bool = True
    defaults: Defaults = Factory(dict)
    speaks_for: str | None = None
    """The name of the coach whose defaults `auto` takes, if not everybody's."""
    draws: list[Draw] = Factory(list)
    kept: dict[str, bool] = Factory(dict)
    """Each key that was settled as in the past, and whether a person had typed it."""
    _repeats: dict[str, int] = Factory(dict)

    def key(self, plugin: str, label: str, subject: str) -> str:
        """Counted by subject, so that one more roll moves nobody else's."""
        stem = f"{plugin}|{label}|{subject}"
        repeat = self._repeats[stem] = self._repeats.get(stem, 0) + 1
        return f"{stem}|{repeat}"

    def next_key(self, plugin: str, label: str, subject: str) -> str:
        """What `key` would give, without using it up."""
        stem = f"{plugin}|{label}|{subject}"
        return f"{stem}|{self._repeats.get(stem, 0) + 1}"

    def roll(self, occasion: str, key: str, dice: Dice) -> Roll:
        noise = hashlib.shake_256(f"{self.seed}|{occasion}|{key}".encode())
        sides = dice.sides
        stream = noise.digest(4 * len(sides))
        if len(sides) == 1:
            face = int.from_bytes(stream) % sides[0] + 1
            return Roll.of(dice, (face,), face)
        words = unpack(f">{len(sides)}I", stream)
        return Roll.of(dice, tuple([word % sides[die] + 1 for die, word in enumerate(words)]))

    def pick(self, occasion: str, key: str, ids: Iterable[str]) -> int:
        """Each candidate draws his own lot, so adding or removing a loser changes nothing."""
        stem = f"{self.seed}|{occasion}|{key}|"
        lots = [hashlib.blake2b((stem + id).encode(), digest_size=8).digest() for id in ids]
        return lots.index(max(lots))

    def asks_for_dice(self, key: str) -> bool:
        """A roll that a test's script gave stands, though the answer may come after the script."""
        asking = self.table_dice or self.script is not None or self.past is not None
        return asking or key in self.answers

    def given(self, question: Question, read: Callable[[str], tuple[T, str]]) -> tuple[T] | None:
        """What a person or a script answers; None if the engine is to roll or take the default.

        `read` gives the value and a spelling of it that will mean the same on a later run.
        """
        is_dice = question.kind in ("roll", "pick")
        typed = self.answers.get(question.key)
        if typed is None and self.past and (old := self.past.draw(question.key)):
            try:
                if (question.dice or "") == old.dice.lower():
                    value = read(old.value)[0]
                    self.kept[question.key] = old.typed
                    return (value,)
            except ValueError as error:
                # What Commish rolled or took by default, it settles again; a person is asked.
                if not old.typed:
                    return None
                if self.past.missing:
                    message = f"{listed(self.past.missing)} played, and now could not have."
                    raise Refused([Objection("player_absent", message, waivable=True)]) from None
                question.problem = f"The answer given at the time no longer fits. {error}"
        elif typed is None and self.past and self.past.unasked and not is_dice:
            return None
        if typed is None and self.script:
            typed = self.script(question)
        auto = self.auto and (
            self.speaks_for is None or fold(self.speaks_for) == fold(question.coach or "")
        )
        if typed is None and auto and self.speaks_for and (self.table_dice or not is_dice):
            # Somebody else may yet be asked. If it were not saved, he would be asked again then,
            # having seen the dice that followed.
            typed = question.choices[0].id if question.kind == "choice" else question.default
            if is_dice:
                self.answers[question.key] = typed
        if typed is None:
            if auto or (is_dice and not self.table_dice):
                return None
            raise NeedsAnswer(question)
        if is_dice and typed.strip().lower() == ENGINE_ROLLS:
            return None
        try:
            value, self.answers[question.key] = read(typed)
        except ValueError as error:
            saved = self.answers.pop(question.key, None) is not None
            if saved and auto and question.key != self.fresh:
                return self.given(question, read) if self.speaks_for else None
            question.problem = str(error)
            raise NeedsAnswer(question) from None
        return (value,)
