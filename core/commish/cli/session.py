"""One run of the command line: its shared options, its league, and how it reports."""

import json
import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, Self

import click
from attrs import Factory, define

from commish.cli import render
from commish.engine.actions import Action, Query
from commish.league.league import League
from commish.league.runner import Outcome
from commish.model.errors import CORE, Objection, Refused
from commish.model.journal import Told, Waiting
from commish.model.pages import Page
from commish.model.state import to_plain
from commish.model.words import count, quoted

DONE, REFUSED, WRONG_USAGE, WAITING = range(4)
LATER, BACK = "later", "back"
# These say nothing against the action, so it keeps the answers that it has.
_FAULTS = {"busy", "disk_full", "disk_error", "read_only", "damaged_journal"}


@define
class Session:
    directory: Path = Path()
    json: bool = False
    auto: bool = False
    dry_run: bool = False
    dice: Literal["engine", "table"] | None = None
    now: datetime | None = None
    debug: bool = False
    helping: bool = False
    exit_code: int = DONE
    _league: League | None = None
    _asked: set[int] = Factory(set)
    _foretold: list[Told] = Factory(list)

    @classmethod
    def before_parsing(cls, arguments: Sequence[str]) -> Self:
        """The league decides which commands exist, so -C is needed before click can begin."""
        words = list(arguments)
        words = words[: words.index("--")] if "--" in words else words
        session = cls(json="--json" in words, debug="--debug" in words)
        session.helping = not {"--help", "-h"}.isdisjoint(words)
        for word, following in zip(words, [*words[1:], ""], strict=False):
            if word.startswith("-C"):
                session.directory = Path(word[2:] or following)
        return session

    @property
    def league(self) -> League:
        self._league = self._league or League.open(self.directory)
        return self._league

    def league_if_any(self, helping: bool = False) -> League | None:
        try:
            return self.league
        except Refused as refused:
            if helping or self.helping or refused.codes == ["no_league"]:
                return None
            raise

    def close(self) -> None:
        if self._league:
            self._league.close()

    def path(self, typed: str) -> Path:
        """A file as seen from here, or failing that from the league's folder."""
        inside = self.directory / typed
        return inside if inside.exists() and not Path(typed).exists() else Path(typed)

    def do(
        self, action: Action, drop: Sequence[int] = (), accept_changed_rules: bool = False
    ) -> Outcome:
        return self.league.do(
            action,
            auto=self.auto,
            dice=self.dice,
            now=self.now,
            dry_run=self.dry_run,
            drop=drop,
            accept_changed_rules=accept_changed_rules,
        )

    def query(self, query: Query) -> Page:
        return self.league.show(query, self.now)

    def show(self, page: Page) -> None:
        if self.json:
            self._print_json({"status": "done", "data": page.data})
        else:
            render.blocks(page.blocks)
            self._suggest(page.next)

    def report(self, outcome: Outcome) -> None:
        """Tell what happened and, at a terminal, ask whatever is waiting."""
        if self.json:
            self._report_json(outcome)
            return
        hints, waiting = self._converse(outcome)
        if self.dry_run:
            click.echo("\nThat was a dry run, with throwaway dice. Nothing was changed.")
        for job in waiting:
            click.echo()
            if job.question:
                self.exit_code = WAITING
                if job.id not in self._asked:
                    render.story(self._untold(job.story))
                    render.question(job.question)
                default = f" (--auto takes: {job.question.default})" * bool(job.question.default)
                click.echo(render.safe(f"Waiting as {job.id}{default}."))
            else:
                click.echo(render.safe(f'"{job.action}" is waiting as {job.id}. {job.problem}'))
        replies = [f"answer {job.id} VALUE" for job in waiting if job.question]
        replies += [f"pending cancel {job.id}" for job in waiting if job.command is None]
        self._suggest(replies or hints)

    def refuse(self, reasons: list[Objection], code: int = REFUSED) -> int:
        reasons = Refused(reasons).reasons
        if self.json:
            self._print_json({"status": "refused", "reasons": reasons})
            return code
        if code == REFUSED:
            many = f", for {count(len(reasons), 'reason')}" if len(reasons) > 1 else ""
            click.secho(f"Refused{many}:", bold=True, err=True)
        for reason in reasons:
            rule = f" [{self._rule_set(reason.plugin)}]" if reason.plugin != CORE else ""
            click.echo(render.safe("  - " * (code == REFUSED) + reason.message + rule), err=True)
        return code

    def _rule_set(self, plugin: str) -> str:
        return self._league.rules.rule_set(plugin) if self._league else plugin

    def _converse(self, outcome: Outcome) -> tuple[list[str], list[Waiting]]:
        hints: list[str] = []
        mine: set[int] = set()
        put_off: set[int] = set()
        while True:
            render.story(self._untold(outcome.story, final=outcome.entry is not None))
            hints += [hint for hint in outcome.next if hint not in hints]
            mine |= {job.order for job in outcome.waiting}
            waiting = [job for job in self.league.pending() if job.order in mine] if mine else []
            job = next((one for one in waiting if one.question and one.order not in put_off), None)
            if job is None or self.auto or not sys.stdin.isatty():
                return hints, waiting
            answered = self._ask(job)
            if answered is None:
                put_off.add(job.order)
            outcome = answered or Outcome()

    def _ask(self, job: Waiting) -> Outcome | None:
        assert job.question is not None
        self._asked.add(job.id)
        render.story(self._untold(job.story))
        render.question(job.question)
        while True:
            try:
                default = job.question.default
                typed = click.prompt(
                    f"(or '{LATER}', '{BACK}')", default, show_default=bool(default)
                )
            except click.Abort:
                click.echo()
                self.auto = True  # no more questions: the rest wait too
                return None
            if typed.strip().lower() == LATER:
                return None
            try:
                back = typed.strip().lower() == BACK
                return self.league.answer(job.id, None if back else typed, back=back)
            except Refused as refused:
                if refused.codes != ["bad_answer"]:
                    if job.command is None and _FAULTS.isdisjoint(refused.codes):
                        self.league.cancel(job.id)  # a refusal leaves nothing behind
                    raise
                click.echo(render.safe(refused))

    def _untold(self, story: list[Told], final: bool = False) -> list[Told]:
        """An action starts again after each answer. Its story should not."""
        before = [told for told in self._foretold if not (final and told.aside)]
        told = len(before) if story[: len(before)] == before else 0
        if story:
            self._foretold = [] if final else story
        return story[told:]

    def _report_json(self, outcome: Outcome) -> None:
        asking = next((job for job in outcome.waiting if job.question), None)
        report: dict[str, Any] = {"status": "waiting" if asking else "done"}
        if asking:
            self.exit_code = WAITING
            report |= {"id": asking.id, "question": asking.question}
        if outcome.entry is not None or not asking:
            report |= {"entry": outcome.entry, "data": outcome.data}
        story = outcome.story + (asking.story if asking else [])
        report |= {"story": [told.text for told in story], "next": outcome.next}
        report |= {"pending": [job.id for job in outcome.waiting], "dry_run": self.dry_run}
        self._print_json(report)

    def _suggest(self, hints: list[str]) -> None:
        where = f"-C {quoted_path(self.directory)} " if self.directory != Path() else ""
        for place, hint in enumerate(hints):
            lead = "   or:" if place else "\nNext: "
            click.echo(render.safe(f"{lead} commish {where}{hint}"))

    @staticmethod
    def _print_json(report: dict[str, Any]) -> None:
        unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        click.echo(json.dumps(to_plain(report), ensure_ascii=not unicode))


def quoted_path(path: Path) -> str:
    return str(path) if all(c.isalnum() or c in "/.-_" for c in str(path)) else quoted(str(path))
