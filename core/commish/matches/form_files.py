"""Leaving a report in the league's folder, ready to fill in."""

from itertools import chain, count
from pathlib import Path

from commish.display.suggestions import Suggestion
from commish.engine.outcome import Outcome
from commish.engine.rules import Rules, composition_of
from commish.errors import CORE
from commish.matches.finishing import FinishMatch
from commish.model.journal import Told


def write_forms(outcome: Outcome, folder: Path, rules: Rules) -> None:
    for name, text in outcome.files.items():
        finish = composition_of(rules).form(FinishMatch)
        outcome.next = [
            one for one in outcome.next if one != Suggestion.of(finish, {"report": name})
        ]
        try:
            path = write_form(folder / name, text)
        except OSError as error:
            outcome.story.append(
                Told(f"{folder / name} could not be written: {error.strerror}.", CORE)
            )
            continue
        outcome.written.append(path)
        outcome.data = {key: str(path) if old == name else old for key, old in outcome.data.items()}
        outcome.next.insert(
            0, Suggestion.of(finish, {"report": path.relative_to(folder).as_posix()})
        )
        outcome.story.append(Told(f"A report is ready to fill in: {path}", CORE))


def write_form(wanted: Path, text: str) -> Path:
    """Never over a file that somebody may have filled in."""
    wanted.parent.mkdir(exist_ok=True)
    for path in chain([wanted], (wanted.with_stem(f"{wanted.stem}-{n}") for n in count(2))):
        if not path.exists() or path.read_bytes().replace(b"\r", b"") == text.encode():
            break
    path.write_text(text, encoding="utf-8")
    return path
