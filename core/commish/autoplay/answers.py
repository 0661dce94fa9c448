"""The answers that plugins give for the stand-in coaches."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from commish.engine.chance import Defaults
from commish.engine.rules import Rules, composition_of
from commish.hooks import autoplay
from commish.loading.mistakes import fault


def stand_in_defaults(rules: Rules) -> Defaults:
    with composition_of(rules).blaming():
        return {
            label: _checked(plugin, label, answer)
            for plugin, answers in rules.declared(autoplay.coach_answers)
            for label, answer in answers.items()
        }


def _checked(plugin: str, label: str, answer: Callable[..., Any]) -> Callable[..., int]:
    whose = f'what `coach_answers` has for "{label}"'
    try:
        inspect.signature(answer).bind("view", "team", "about", "options")
    except TypeError:
        message = f"{whose} must be a function of (view, team, about, options)."
        raise fault(plugin, message) from None

    def choose(view: object, team: object, about: object, options: Sequence[object]) -> int:
        if (chosen := answer(view, team, about, options)) not in options:
            raise fault(plugin, f"{whose} gave {chosen!r}. It must give one of its `options`.")
        return options.index(chosen)

    return choose
