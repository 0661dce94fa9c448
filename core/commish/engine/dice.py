"""The part of the context that rolls."""

import hashlib
import re
from collections.abc import Sequence
from typing import TypeVar

from commish.engine.chance import ENGINE_ROLLS
from commish.engine.choices import Subject, id_of, label_of, offer, read_choice
from commish.engine.questions import Asking
from commish.formats.words import count, fold
from commish.model.dice import Roll, parse_dice
from commish.model.journal import Draw, Question

T = TypeVar("T")


class Rolling(Asking):
    """A label names a roll for good: it is part of its key, so keep figures out."""

    def roll(
        self, dice: str, label: str, about: Subject = None, doubles: bool = False, once: str = ""
    ) -> Roll:
        """Roll 'D6', '2D6', 'D66' and the like. Pass `doubles` if the rule reads `.double`.

        `once` names a roll that several commands lead to, such as a player's second improvement.
        The same name and label give the same dice in every action.
        """
        run, parsed = self._run, parse_dice(dice)
        occasion, key, given = run.fix_occasion(), run.key(label, about), None
        keyed_on = (f"once/{once}", f"{run.plugin}|{label}") if once else (occasion, key)
        if not run.chance.watched:
            return run.chance.roll(*keyed_on, parsed)
        self._settle_consents()
        what = _for(label, about)
        if run.chance.asks_for_dice(key):
            question = self._for_dice(key, "roll", label, f"Roll {parsed.name} for {what}", about)
            question.dice = parsed.name.lower()
            question.low, question.high = (
                parsed.total((1,) * len(parsed.sides)),
                parsed.total(parsed.sides),
            )
            given = run.chance.given(question, lambda typed: (parsed.read(typed), typed))
        roll = given[0] if given else run.chance.roll(*keyed_on, parsed)
        value = " ".join(map(str, roll.faces or [int(roll)]))
        draw = Draw(key, "roll", label, value, f"{what}: {roll.told}", parsed.name, bool(given))
        run.chance.draws.append(draw)
        if doubles and not roll.faces and roll % 2 == 0:
            whose = run.team_of(about) if run.actor else None
            roll.double = roll in (2, sum(parsed.sides)) or self.confirm(
                f"{label} double", f"Was the {roll} for {what} a double?", whose, about
            )
        return roll

    def roll_faces(
        self, faces: Sequence[str], number: int, label: str, about: Subject = None
    ) -> tuple[str, ...]:
        """Roll dice that have pictures, not numbers. `faces` names each side of one die."""
        run, dice, what = self._run, parse_dice(f"{number}D{len(faces)}"), _for(label, about)
        occasion, key, given = run.fix_occasion(), run.key(label, about), None
        self._settle_consents()
        names = {fold(face): face for face in faces}
        each = ", ".join(names.values())

        def read(typed: str) -> tuple[tuple[str, ...], str]:
            words = [fold(word) for word in re.split(r"[\s,+]+", typed.strip())]
            if len(words) != number or not names.keys() >= set(words):
                raise ValueError(f'"{typed}" will not do. Type {number} of: {each}.')
            return tuple(names[word] for word in words), typed

        if run.chance.asks_for_dice(key):
            prompt = f"Roll {count(number, 'die', 'dice')} for {what} ({each})"
            question = self._for_dice(key, "roll", label, prompt, about)
            question.dice = dice.name.lower()
            offer(question, names.values())
            given = run.chance.given(question, read)
        drawn = run.chance.roll(occasion, key, dice).faces
        rolled = given[0] if given else tuple(faces[n - 1] for n in drawn)
        value = " ".join(rolled)
        draw = Draw(key, "roll", label, value, f"{what}: {value}", dice.name, bool(given))
        run.chance.draws.append(draw)
        return rolled

    @staticmethod
    def totals(dice: str) -> list[int]:
        """All that some dice can come to, for checking a roll that was reported."""
        return parse_dice(dice).totals()

    def pick(self, label: str, among: Sequence[T], about: Subject = None) -> T:
        """One of several at random."""
        run, what = self._run, _for(label, about)
        occasion, key, given = run.fix_occasion(), run.key(label, about), None
        self._settle_consents()
        if len(among) > 1 and run.chance.asks_for_dice(key):
            question = self._for_dice(key, "pick", label, f"Draw at random for {what}", about)
            offer(question, among)
            given = run.chance.given(question, lambda typed: read_choice(typed, among))
        picked = given[0] if given else among[run.chance.pick(occasion, key, map(id_of, among))]
        shown = f"{what}: {label_of(picked)}"
        run.chance.draws.append(Draw(key, "pick", label, id_of(picked), shown, typed=bool(given)))
        return picked

    def new_id(self, kind: str, about: Subject = None) -> str:
        """An id that the same action would make again."""
        run, key = self._run, self._run.key(f"new {kind}", about)
        digest = hashlib.blake2b(f"{run.fix_occasion()}|{key}".encode(), digest_size=6).hexdigest()
        run.chance.draws.append(Draw(key, "id", kind, f"{kind[0]}{digest}", ""))
        return f"{kind[0]}{digest}"

    def next_number(self, kind: str, about: Subject = None) -> int:
        """1, 2, 3...: an id that people have to type. Never key dice on it. If one action numbers
        several things, say what each is `about`, and it keeps its number in a correction."""
        key, past = self._run.key(f"new {kind}", about), self._run.chance.past
        kept = int(past.draws[key].value) if past and key in past.draws else None
        number = self._run.registrar.count(kind, kept, past.highest.get(kind, 0) if past else 0)
        self._run.chance.draws.append(Draw(key, "id", kind, str(number), ""))
        return number

    def as_drawn(self, label: str, number: int, about: Subject = None) -> int:
        """A figure that a draw depends on, such as how many to roll for. No correction changes it."""
        key, past = self._run.key(label, about), self._run.chance.past
        number = (
            int(past.draws[key].value) if past and past.settled and key in past.draws else number
        )
        self._run.chance.draws.append(Draw(key, "id", label, str(number), ""))
        return number

    def fix_occasion(self, *subjects: str) -> str:
        """Key the dice on these, or on the teams named so far. Returns the occasion's name."""
        return self._run.fix_occasion(*subjects)

    def _for_dice(self, key: str, kind: str, label: str, prompt: str, about: Subject) -> Question:
        question = self._run.question(key, kind, label, prompt, about)
        question.default = ENGINE_ROLLS
        return question


def _for(label: str, about: Subject) -> str:
    return label if about is None else f"{label} ({label_of(about)})"
