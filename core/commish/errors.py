"""Saying no."""

from collections.abc import Iterable

from attrs import define, evolve, field

CORE = "commish"
"""The name under which the core's own steps, lines and objections appear."""

MOST_REASONS = 200
"""Past so many, nobody looks for more."""

KeyPath = tuple[str | int, ...]


@define
class Objection:
    """One reason why something may not be done: `Objection("a_code", "Why not.", fix="Do this.")`."""

    code: str
    """Stable: overlays waive by it and scripts match on it."""
    cause: str = field(alias="message")
    """What is wrong. It is given as `message`."""
    plugin: str = ""
    """Filled in by the engine."""
    place: str = field(default="", kw_only=True)
    """Where it is wrong, for a person: a file, and a team or a key in it."""
    fix: str = field(default="", kw_only=True)
    """What to do about it."""
    path: KeyPath = field(default=(), kw_only=True)
    """For a program: the keys and list positions that lead to a faulty value."""
    waivable: bool | None = field(default=None, kw_only=True, eq=False)
    """Whether the commissioner may set it aside. Give False if the rule could not go on past it."""

    @property
    def message(self) -> str:
        """The place, the cause and the fix, as a person reads them."""
        text = f"{self.cause} {self.fix}" if self.fix else self.cause
        return f"{self.place}: {text}" if self.place else text

    @message.setter
    def message(self, text: str) -> None:
        self.place, self.cause, self.fix = "", text, ""

    def at(self, place: str) -> "Objection":
        """The same, within a wider place."""
        return evolve(self, place=": ".join(filter(None, (place, self.place))))


class Refused(Exception):
    """Nothing was changed, for all of these reasons."""

    def __init__(self, reasons: Iterable[Objection]) -> None:
        unique: dict[tuple[str, str, str], Objection] = {}
        for reason in reasons:
            reason.plugin, reason.waivable = reason.plugin or CORE, bool(reason.waivable)
            unique.setdefault((reason.code, reason.message, reason.plugin), reason)
        self.reasons = list(unique.values())
        super().__init__(self.reasons)

    def __str__(self) -> str:
        return "\n".join(reason.message for reason in self.reasons)

    @property
    def codes(self) -> list[str]:
        return [reason.code for reason in self.reasons]

    @property
    def waivable(self) -> list[str]:
        """The codes that the commissioner may set aside."""
        return list(dict.fromkeys(reason.code for reason in self.reasons if reason.waivable))


def refusal(code: str, message: str, fix: str = "", place: object = "") -> Refused:
    return Refused([Objection(code, message, fix=fix, place=str(place))])
