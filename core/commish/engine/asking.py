"""The half of the context that rolls dice and puts questions."""

import hashlib
import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from commish.engine.chance import ENGINE_ROLLS, Chance
from commish.engine.dice import Roll, parse_dice
from commish.engine.view import View
from commish.model.errors import Refused
from commish.model.journal import Draw, Question
from commish.model.teams import Player, Team
from commish.model.words import count, fold, hint

T = TypeVar("T")
Subject = Team | Player | str | None
"""What a roll or question is about. It keeps one player's dice apart from another's."""

_YES_NO = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


class Asking:
    """A label names a roll or question for good: it is part of its key, so keep figures out."""

    _chance: Chance
    view: View
    plugin: str
    """The plugin whose code is running."""

    @property
    def watched(self) -> bool:
        """False in a simulation, where a rule may skip what is only for the story."""
        return self._chance.watched

    def _occasion(self) -> str:
        raise NotImplementedError

    def roll(self, dice: str, label: str, about: Subject = None, doubles: bool = False) -> Roll:
        """Roll 'D6', '2D6', 'D66' and the like. Pass `doubles` if the rule reads `.double`."""
        parsed, key = parse_dice(dice), self._dice_key(label, about)
        if not self._chance.watched:
            return self._chance.roll(self._occasion(), key, parsed)
        given = None
        if self._chance.asks_for_dice():
            question = self._question(
                key, "roll", label, f"Roll {parsed.name}", about, ENGINE_ROLLS
            )
            question.prompt += f" for {_for(label, about)}"
            question.dice = parsed.name.lower()
            given = self._chance.given(question, lambda typed: (parsed.read(typed), typed))
        roll = given[0] if given else self._chance.roll(self._occasion(), key, parsed)
        value = " ".join(map(str, roll.faces or [int(roll)]))
        shown = f"{_for(label, about)}: {roll.told}"
        self._chance.draws.append(Draw(key, "roll", label, value, shown, parsed.name, bool(given)))
        if doubles and not roll.faces and roll % 2 == 0:
            roll.double = roll in (2, sum(parsed.sides)) or self.confirm(
                f"{label} double", f"Was the {roll} for {_for(label, about)} a double?", about=about
            )
        return roll

    def roll_faces(
        self, faces: Sequence[str], number: int, label: str, about: Subject = None
    ) -> tuple[str, ...]:
        """Roll dice that have pictures, not numbers. `faces` names each side of one die."""
        dice, key, given = parse_dice(f"{number}D{len(faces)}"), self._dice_key(label, about), None
        names = {fold(face): face for face in faces}

        def read(typed: str) -> tuple[tuple[str, ...], str]:
            words = [fold(word) for word in re.split(r"[\s,+]+", typed.strip())]
            if len(words) != number or not names.keys() >= set(words):
                raise ValueError(
                    f'"{typed}" will not do. Type {number} of: {", ".join(names.values())}.'
                )
            return tuple(names[word] for word in words), typed

        if self._chance.asks_for_dice():
            prompt = (
                f"Roll {count(number, 'die', 'dice')} for "
                f"{_for(label, about)} ({', '.join(names.values())})"
            )
            question = self._question(key, "roll", label, prompt, about, ENGINE_ROLLS)
            question.dice, question.options = dice.name.lower(), list(names.values())
            given = self._chance.given(question, read)
        rolled = (
            given[0]
            if given
            else tuple(faces[n - 1] for n in self._chance.roll(self._occasion(), key, dice).faces)
        )
        value = " ".join(rolled)
        self._chance.draws.append(
            Draw(
                key, "roll", label, value, f"{_for(label, about)}: {value}", dice.name, bool(given)
            )
        )
        return rolled

    @staticmethod
    def totals(dice: str) -> list[int]:
        """All that some dice can come to, for checking a roll that was reported."""
        return parse_dice(dice).totals()

    def pick(self, label: str, among: Sequence[T], about: Subject = None) -> T:
        """One of several at random."""
        key, given = self._dice_key(label, about), None
        if len(among) > 1 and self._chance.asks_for_dice():
            prompt = f"Draw at random for {_for(label, about)}"
            question = self._question(key, "pick", label, prompt, about, ENGINE_ROLLS)
            question.options = [_shown(one) for one in among]
            given = self._chance.given(question, lambda typed: _read_choice(typed, among))
        ids = [_id(one) for one in among]
        picked = given[0] if given else among[self._chance.pick(self._occasion(), key, ids)]
        shown = f"{_for(label, about)}: {_shown(picked)}"
        self._chance.draws.append(Draw(key, "pick", label, _id(picked), shown, typed=bool(given)))
        return picked

    def worth_asking(self, label: str) -> bool:
        """False if the answer is sure to be the default and unseen, so an offer can be skipped."""
        return self.watched or label in self._chance.habits

    def ask(
        self,
        label: str,
        prompt: str,
        options: Sequence[T],
        coach: Team | None = None,
        about: Subject = None,
    ) -> T:
        """Put a choice to a team's coach, or to the commissioner. The first option is the default.

        Options are players, teams, text, anything with a `name`, or None for 'none'.
        """
        if len(options) == 1:
            return options[0]
        usual = self._usual(label, coach, about, options)
        if not self.watched:
            return usual
        question = self._put("choice", label, prompt, coach, about, _shown(options[0]))
        question.options = [_shown(option) for option in options]
        return self._settle(question, lambda typed: _read_choice(typed, options), usual)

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

        question = self._put("confirm", label, prompt, coach, about, _shown(default))
        question.options = ["yes", "no"]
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
        if len(allowed) == 1:
            return allowed[0]

        def read(typed: str) -> tuple[int, str]:
            if not re.fullmatch(r"-?[0-9]{1,12}", typed.strip()) or int(typed) not in allowed:
                raise ValueError(f'"{typed}" will not do. Type {allowed[0]} to {allowed[-1]}.')
            return int(typed), typed

        fallback = allowed[0] if default is None else min(max(default, allowed[0]), allowed[-1])
        question = self._put("number", label, prompt, coach, about, str(fallback))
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

    def new_id(self, kind: str, about: Subject = None) -> str:
        """An id that the same action would make again."""
        key = self._key(f"new {kind}", about)
        digest = hashlib.blake2b(f"{self._occasion()}|{key}".encode(), digest_size=6).hexdigest()
        self._chance.draws.append(Draw(key, "id", kind, f"{kind[0]}{digest}", ""))
        return f"{kind[0]}{digest}"

    def _usual(self, label: str, coach: Team | None, about: Subject, options: Sequence[T]) -> T:
        habit = self._chance.habits.get(label)
        return options[0] if habit is None else options[habit(self.view, coach, about, options)]

    def _key(self, label: str, about: Subject) -> str:
        return self._chance.key(self.plugin, label, "" if about is None else _id(about))

    def _dice_key(self, label: str, about: Subject) -> str:
        # Whoever rolls, so that the entry takes the same occasion when it runs again.
        self._occasion()
        return self._key(label, about)

    def _owner(self, about: Subject) -> Team | None:
        return about if isinstance(about, Team) else None

    def _question(
        self, key: str, kind: Any, label: str, prompt: str, about: Subject, default: str
    ) -> Question:
        question = Question(key=key, kind=kind, label=label, prompt=prompt, default=default)
        if team := self._owner(about):
            question.team, question.coach = team.name, team.coach
        return question

    def _put(
        self, kind: str, label: str, prompt: str, coach: Team | None, about: Subject, default: str
    ) -> Question:
        key = self._key(f"{label}?", about or coach)
        return self._question(key, kind, label, prompt, coach, default)

    def _settle(self, question: Question, read: Callable[[str], tuple[T, str]], default: T) -> T:
        given = self._chance.given(question, read)
        value = given[0] if given else default
        shown = f"{question.prompt} {_shown(value)}"
        draw = Draw(question.key, "answer", question.label, _id(value), shown, typed=bool(given))
        self._chance.draws.append(draw)
        return value


def _shown(option: object) -> str:
    if option is None or isinstance(option, bool):
        return {None: "none", True: "yes", False: "no"}[option]
    return str(option if isinstance(option, Player) else getattr(option, "name", option))


def _id(option: object) -> str:
    return str(getattr(option, "id", None) or _shown(option))


def _for(label: str, about: Subject) -> str:
    return label if about is None else f"{label} ({_shown(about)})"


def _read_choice(typed: str, options: Sequence[T]) -> tuple[T, str]:
    """By name; or by shirt number among players, and by place in the list among other things."""
    wanted = fold(typed).removeprefix("#")
    players = [option for option in options if isinstance(option, Player)]
    spellings: list[Callable[[Any], object]] = [
        _id,
        lambda option: _shown(option).removeprefix("#"),
        lambda option: getattr(option, "number" if wanted.isdigit() else "name", None),
    ]
    for spell in spellings:
        found = [o for o in options if spell(o) is not None and fold(str(spell(o))) == wanted]
        if found and len({_id(option) for option in found}) == 1:
            return found[0], _id(found[0])
    for option in options:
        if wanted in map(fold, getattr(option, "aliases", ())):
            return option, _id(option)
    places = {str(place): option for place, option in enumerate(options, 1)}
    if not players and wanted in places:
        return places[wanted], _id(places[wanted])
    raise ValueError(f'"{typed}" is not one of the choices. {hint(typed, map(_shown, options))}')
