"""Dice expressions, and what came up."""

import re
from functools import cache
from itertools import product
from typing import Self

from attrs import frozen

MOST_DICE = 500
HIGHEST_TOTAL = 1_000_000


@frozen
class Dice:
    sides: tuple[int, ...]
    """One number for each die."""
    digits: bool
    """The dice are read side by side, as D66 is, and not added."""
    name: str

    def total(self, faces: tuple[int, ...]) -> int:
        return int("".join(map(str, faces))) if self.digits else sum(faces)

    def totals(self) -> list[int]:
        if self.digits:
            return [self.total(faces) for faces in product(*(range(1, n + 1) for n in self.sides))]
        return list(range(len(self.sides), sum(self.sides) + 1))

    def read(self, typed: str) -> "Roll":
        """A roll of real dice, typed as each die or as the total."""
        words = re.split(r"[\s,+]+", typed.strip())
        if all(re.fullmatch(r"[0-9]{1,6}", word) for word in words):
            faces = tuple(map(int, words[0] if self.digits and len(words) == 1 else words))
            if len(faces) == len(self.sides):
                if all(1 <= face <= n for face, n in zip(faces, self.sides, strict=True)):
                    return Roll.of(self, faces)
            elif len(faces) == 1 and not self.digits and faces[0] in self.totals():
                return Roll.of(self, (), faces[0])
        totals = self.totals()
        each = ", or each die with spaces between" if len(self.sides) > 1 else ""
        raise ValueError(
            f'{self.name} cannot come up "{typed}". Type {totals[0]} to {totals[-1]}{each}.'
        )


@cache
def parse_dice(expression: str) -> Dice:
    name = expression.strip().upper()
    if name in ("D66", "D68", "D666"):
        return Dice(tuple(map(int, name[1:])), True, name)
    found = re.fullmatch(r"([0-9]{0,4})D([0-9]{1,6})", name)
    number, sides = (int(found[1] or 1), int(found[2])) if found else (0, 0)
    if not 1 <= number <= MOST_DICE or sides < 1:
        raise ValueError(
            f'"{expression}" is not dice. Write D6, 2D6 or D66, with {MOST_DICE} dice at most'
        )
    if number * sides > HIGHEST_TOTAL:
        raise ValueError(f'"{expression}" can total over {HIGHEST_TOTAL:,}. Use smaller dice')
    return Dice((sides,) * number, False, f"{number if number > 1 else ''}D{sides}")


class Roll(int):
    """The total, which also knows its dice."""

    dice: Dice
    faces: tuple[int, ...]
    """Empty if a coach typed in only the total."""
    double: bool
    """Two dice that show the same. To rely on it, roll with `doubles=True`."""

    @classmethod
    def of(cls, dice: Dice, faces: tuple[int, ...], total: int | None = None) -> Self:
        roll = cls(dice.total(faces) if total is None else total)
        roll.dice, roll.faces = dice, faces
        roll.double = len(faces) == 2 and faces[0] == faces[1]
        return roll

    @property
    def told(self) -> str:
        """'D6 4', or '2D6 7 (3+4)'."""
        shown = len(self.faces) > 1 and not self.dice.digits
        each = f" ({'+'.join(map(str, self.faces))})" if shown else ""
        return f"{self.dice.name} {int(self)}{each}"
