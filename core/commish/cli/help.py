"""The lists of commands in `--help`: by job, and each with a sentence."""

import inspect
import os
import re
import textwrap
from collections.abc import Mapping

import click

from commish.cli.render import terminal_width

ABOUT = {
    "": "Run a Blood Bowl league under the rules that it chose.",
    "rules": "See what is installed and what is in force.",
    "team": "Found teams, look at them, and hire, fire and buy.",
    "match": "Start, finish and look at matches.",
    "coach": "See coaches' records, and put their names right.",
    "competition": "Run a cup, a Swiss, a ladder or groups beside the league.",
    "division": "Split the league into divisions or conferences.",
    "fixture": "Move, add or drop one fixture.",
    "plugin": "Start a plugin of your own.",
    "season": "Hold the play-offs, and move on to the next season.",
    "results": "Bring in past results from a spreadsheet.",
    "chat": "Post the league's news to Discord, or to another chat.",
}
_RULES_OWN = "This league's own rules"
_JOBS = {
    "Setting up": ("init", "demo", "team", "coach", "results"),
    "Playing": ("match", "pending", "answer"),
    "Running the season": ("schedule", "fixture", "division", "competition", "season"),
    _RULES_OWN: (),
    "Looking and telling": ("standings", "fixtures", "stats", "log", "publish", "serve", "chat"),
    "Putting things right": ("undo", "amend", "void", "adjust", "verify"),
    "Keeping it safe": ("backup", "export", "import"),
    "Rules and tools": ("rules", "simulate", "forecast", "plugin", "completion"),
}


def first_sentence(text: str | None) -> str:
    paragraph = " ".join(inspect.cleandoc(text or "").partition("\n\n")[0].split())
    return re.split(r"(?<=[a-z`)]\.) (?=[A-Z-])", paragraph)[0]


def continued(command: str, indent: int) -> str:
    """Broken to fit the terminal, in a way that a POSIX shell still reads as one command."""
    width = terminal_width()
    if width is None or os.name == "nt" or indent + len(command) <= width:
        return command
    lines = [""]
    for word in re.findall(r"""(?:"[^"]*"|'[^']*'|\S)+""", command):
        if lines[-1] and indent + len(lines[-1]) + len(word) + 4 > width:
            lines.append("")
        lines[-1] += f"{word} "
    return "\\\n    ".join(lines).rstrip()


def write_commands(formatter: click.HelpFormatter, about: Mapping[str, str], by_job: bool) -> None:
    """All under one heading and with no empty line, as a program that reads them expects."""
    jobs = {job: [word for word in words if word in about] for job, words in _JOBS.items()}
    jobs[_RULES_OWN] = [word for word in about if not any(word in one for one in jobs.values())]
    column = max(map(len, about), default=0) + 4
    with formatter.section("Commands"):
        for job, words in jobs.items() if by_job else [("", list(about))]:
            if job and words:
                formatter.write(f" \n {click.style(job, bold=True)}\n")
            for word in words:
                lines = textwrap.wrap(about[word], max(20, formatter.width - column)) or [""]
                text = f"\n{' ' * column}".join(lines)
                formatter.write(f"  {word}".ljust(column) + f"{text}\n")
