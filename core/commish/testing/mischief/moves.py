"""One command of a mischievous coach: done to a league, or written out as he would type it."""

import csv
import io
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any

import tomli_w
from attrs import Factory, frozen

from commish.display.suggestions import Suggestion, quoted_word
from commish.engine.actions import Action
from commish.engine.rules import composition_of
from commish.errors import refusal
from commish.formats.reports import Report
from commish.formats.strict import structure
from commish.formats.team_files import TeamFile
from commish.league import League
from commish.matches.finishing import FinishMatch
from commish.matches.past_results import ImportResults
from commish.model.state import to_plain
from commish.teams.adoption import AdoptTeams
from commish.teams.founding import AddTeams

OPENING_DAY = datetime(2001, 1, 1, 12, tzinfo=UTC)
ANSWER, CANCEL, UNDO, VOID = "answer", "pending cancel", "undo", "void"
TASKS = (ANSWER, CANCEL, UNDO, VOID)


@frozen
class Move:
    command: str
    fields: dict[str, Any] = Factory(dict)
    """By name; what goes in a file is as the file would have it."""
    auto: bool = True
    day: int = 0

    @property
    def now(self) -> datetime:
        return OPENING_DAY + timedelta(days=self.day)

    @property
    def dated(self) -> bool:
        return bool(self.day) or _holds_date(self.fields)

    def make(self, league: League) -> None:
        if self.command == ANSWER:
            league.answer(self._waiting(league), self.fields.get("value"), auto=self.auto)
        elif self.command == CANCEL:
            league.cancel(self._waiting(league), now=self.now)
        elif self.command == UNDO:
            league.undo(now=self.now)
        elif self.command == VOID:
            league.void(self._entry(league), auto=True, now=self.now)
        elif isinstance(command := self._command(league), Action):
            league.do(command, auto=self.auto, dice="engine", now=self.now)
        else:
            league.show(command, self.now)

    def typed(self, league: League, place: int, dated: bool) -> Iterator[str]:
        """The lines for a shell, with the league as it stands before this move."""
        fields, name, flags = dict(self.fields), self.command, ["--auto"] if self.auto else []
        if name in (ANSWER, CANCEL):
            value = [quoted_word(fields["value"])] if "value" in fields else []
            words = " ".join([name, str(self._waiting(league)), *value])
        elif name in (UNDO, VOID):
            words = f"{name} {self._entry(league)}" if name == VOID else name
        else:
            cls = league.rules.commands[name][1]
            if cls is AdoptTeams:
                cls, flags = AddTeams, ["--existing", *flags]
            for file, text in _files(cls, fields, place):
                yield f"cat > {file} <<'END'\n{text}END"
            words = Suggestion.of(composition_of(league.rules).form(cls), fields)
            flags = flags if issubclass(cls, Action) else []
        flags += [f"--now {self.now.isoformat()}"] if dated else []
        # After "--", nothing is an option.
        before, dashes, after = words.partition(" -- ")
        yield " ".join(["commish", before, *flags]) + dashes + after

    def _command(self, league: League) -> Any:
        cls = league.rules.commands[self.command][1]
        added = {one.name for one in composition_of(league.rules).form(cls).added}
        fields = {name: value for name, value in self.fields.items() if name not in added}
        if extra := {name: self.fields[name] for name in self.fields.keys() & added}:
            fields["extra"] = dict(sorted(extra.items()))
        if cls is FinishMatch and "report" in fields:
            fields["report"] = to_plain(Report.parse(fields["report"]))
        elif cls in (AddTeams, AdoptTeams):
            fields["teams"] = [to_plain(TeamFile.parse(team)) for team in fields["teams"]]
        return structure(fields, cls, self.command)

    # Ids change as moves are taken out, so these two go by place.

    def _waiting(self, league: League) -> int:
        if not (jobs := league.pending()):
            raise refusal("unknown_question", "Nothing is waiting.")
        return jobs[int(self.fields.get("job", 0)) % len(jobs)].id

    def _entry(self, league: League) -> int:
        if not (entries := league.log(last=self.fields.get("back", 1))):
            raise refusal("unknown_entry", "Nothing has happened.")
        return entries[0].id


def _holds_date(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_date, value.values() if isinstance(value, dict) else value))
    return isinstance(value, date)


def _files(cls: type, fields: dict[str, Any], place: int) -> Iterator[tuple[str, str]]:
    """Each file's name and text. Its name is left in `fields`."""
    if cls is FinishMatch and "report" in fields:
        report, fields["report"] = fields["report"], f"report-{place}.toml"
        yield fields["report"], tomli_w.dumps(report)
    elif cls is AddTeams:
        files = {f"team-{place}-{n}.toml": team for n, team in enumerate(fields["teams"], 1)}
        fields["teams"] = list(files)
        yield from ((name, tomli_w.dumps(team)) for name, team in files.items())
    elif cls is ImportResults:
        rows, text = fields["results"], io.StringIO()
        columns = ["home", "away", "home_score", "away_score", *(k for row in rows for k in row)]
        sheet = csv.DictWriter(text, list(dict.fromkeys(columns)), lineterminator="\n")
        sheet.writeheader()
        sheet.writerows(rows)
        fields["results"] = [f"results-{place}.csv"]
        yield fields["results"][0], text.getvalue()
