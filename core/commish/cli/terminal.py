"""A session at the command line, and how it reports."""

import json
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, Self, TextIO

import click
from attrs import Factory, define

from commish.cli import render
from commish.cli.conversation import Conversation
from commish.display.pages import Page
from commish.display.suggestions import quoted_word
from commish.engine.outcome import Outcome
from commish.errors import CORE, Refused
from commish.formats.words import count
from commish.loading.commands import Command
from commish.loading.finder import installed
from commish.model.state import to_plain
from commish.tasks.pending import Answer, CancelPending
from commish.tasks.replies import reply
from commish.tasks.session import Session, suggested

DONE, REFUSED, WRONG_USAGE, WAITING = range(4)
_MOST_SHOWN = 30


@define
class Terminal(Session):
    debug: bool = False
    helping: bool = False
    exit_code: int = DONE
    _changed: bool = False
    _out: TextIO = Factory(lambda: sys.stdout)
    _bar: render.ProgressBar = Factory(render.ProgressBar)

    @classmethod
    def before_parsing(cls, arguments: Sequence[str]) -> Self:
        """The league decides which commands exist, so -C and --as are needed before click can begin."""
        words = list(takewhile(lambda word: word != "--", arguments))
        terminal = cls(json="--json" in words, debug="--debug" in words)
        terminal.helping = not {"--help", "-h", "--version"}.isdisjoint(words)
        for word, following in zip(words, [*words[1:], ""], strict=False):
            if word.startswith("-C"):
                terminal.directory = Path(word[2:] or following)
            elif word == "--as" or word.startswith("--as="):
                terminal.coach = word.partition("=")[2] or following
        return terminal

    @property
    def asking(self) -> bool:
        return not (self.auto or self.json or self.dry_run) and sys.stdin.isatty()

    def progress(self, work: str, done: int, total: int) -> None:
        self._bar.show(work, done, total)

    def result_of(self, command: Command) -> Outcome | Page:
        with closing(self._bar):
            result = self.run(command)
        self._changed |= isinstance(result, Outcome) and not self.dry_run
        return result

    def close(self) -> None:
        for point in installed("commish.on_change").values() if self._changed else ():
            point.load()(self.league)
        super().close()

    def tell(self, result: Outcome | Page) -> None:
        # A reader that has gone, as after `| head`, does not make the command a failure.
        with suppress(BrokenPipeError):
            self._tell(result)

    def _tell(self, result: Outcome | Page) -> None:
        if self.json:
            said = reply(result, self.dry_run)
            self.exit_code = WAITING if said["status"] == "waiting" else DONE
            self._print_json(said)
        elif isinstance(result, Outcome):
            self._report(result)
        else:
            render.blocks(result.blocks)
            self._suggest(result.next)

    def refuse(self, refused: Refused) -> int:
        self.exit_code = WRONG_USAGE if refused.codes == ["usage"] else REFUSED
        with suppress(BrokenPipeError):
            self._tell_reasons(refused)
        return self.exit_code

    def _tell_reasons(self, refused: Refused) -> None:
        reasons = refused.reasons
        flags = " ".join(f"--waive {one}" for one in refused.waivable)
        firm = [one.code for one in reasons if one.code in self.waive and not one.waivable]
        if self.json:
            self._print_json(reply(refused))
        elif self.exit_code == WRONG_USAGE:
            render.say(refused, err=True)
        else:
            number = len(reasons) - refused.codes.count("later_entries")  # which is only advice
            many = f", for {count(number, 'reason')}" if number > 1 else ""
            click.secho(f"Refused{many}:", bold=True, err=True)
            for reason in reasons[: _MOST_SHOWN - 1] + reasons[_MOST_SHOWN - 1 :][-1:]:
                whose = (
                    self._league.rules.rule_set(reason.plugin) if self._league else reason.plugin
                )
                rule = "" if whose == CORE else f" [{whose}]"
                render.say(f"  - {reason.message}{rule}", err=True)
            if len(reasons) > _MOST_SHOWN:
                click.echo(f"  ...and {len(reasons) - _MOST_SHOWN} more of them.", err=True)
            if firm:
                click.echo(render.safe(f"{firm[0]} cannot be waived here."), err=True)
            elif flags and all(one.waivable for one in reasons):
                advice = f'The commissioner can overrule this: add {flags} --why "the reason"'
                render.say(advice, err=True)

    def _report(self, outcome: Outcome) -> None:
        """Tell what happened and, at a terminal, ask whatever is waiting."""
        self.exit_code = WAITING if any(job.question for job in outcome.waiting) else DONE
        render.blocks(outcome.shown)
        talk = Conversation(self.league, self.asking, self._bar, self.coach)
        waiting = talk.hold(outcome)
        if self.dry_run:
            render.say("\nThat was a dry run, with throwaway dice. Nothing was changed.")
        for job in waiting:
            talk.leave(job)
        self.exit_code = WAITING if any(job.question for job in waiting) else DONE
        replies = [suggested(Answer, id=job.id, value=...) for job in waiting if talk.may_ask(job)]
        replies += [suggested(CancelPending, id=job.id) for job in waiting if talk.may_drop(job)]
        self._suggest(replies or talk.suggestions)

    def _suggest(self, suggestions: Sequence[str]) -> None:
        where = f"-C {quoted_word(self.directory)} " if self.directory != Path() else ""
        where += f"--as {quoted_word(self.coach)} " if self.coach else ""
        for place, words in enumerate(suggestions):
            lead = "   or:" if place else "\nNext: "
            render.command(f"{lead} commish {where}{words}")

    def _print_json(self, report: dict[str, Any]) -> None:
        unicode = (self._out.encoding or "").lower().startswith("utf")
        click.echo(json.dumps(to_plain(report), ensure_ascii=not unicode), self._out)
