"""Saying no."""

from collections.abc import Iterable

from attrs import define

CORE = "commish"
"""The name under which the core's own steps, lines and objections appear."""


@define
class Objection:
    """One reason why something may not be done."""

    code: str
    """Stable: overlays waive by it and scripts match on it."""
    message: str
    plugin: str = ""
    """Filled in by the engine."""


class Refused(Exception):
    """Nothing was changed, for all of these reasons."""

    def __init__(self, reasons: Iterable[Objection]) -> None:
        self.reasons: list[Objection] = []
        for reason in reasons:
            reason.plugin = reason.plugin or CORE
            if reason not in self.reasons:
                self.reasons.append(reason)
        super().__init__(self.reasons)

    def __str__(self) -> str:
        return "\n".join(reason.message for reason in self.reasons)

    @property
    def codes(self) -> list[str]:
        return [reason.code for reason in self.reasons]


def refusal(code: str, message: str) -> Refused:
    return Refused([Objection(code, message)])
