"""A league in memory, with scripted dice and answers."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

from attrs import define

from commish import (
    Action,
    AddTeams,
    Adjust,
    Context,
    FinishMatch,
    League,
    NewTeam,
    Objection,
    Outcome,
    Question,
    Refused,
    Report,
    StartMatch,
    Team,
    TeamFile,
    find_in,
)
from commish.formats.strict import structure
from commish.formats.words import slug
from commish.model.state import Plain


class _OffScript(BaseException):
    """Not an Exception, or it would be blamed on the plugin that rolled."""


def side(
    name: str, score: int = 0, players: Mapping[int, Mapping[str, Any]] | None = None, **keys: Any
) -> dict[str, Any]:
    """One team's part of a report. `players` holds each line's keys by shirt number."""
    lines = [{"number": number, **line} for number, line in (players or {}).items()]
    return {"name": name, "score": score, "players": lines, **keys}


def _report(sides: Sequence[Mapping[str, Any]], keys: Mapping[str, Any]) -> Report:
    dated = {key: str(one) if isinstance(one, date) else one for key, one in keys.items()}
    return Report.parse({"teams": list(sides), **dated})


@contextmanager
def refused(*codes: str) -> Iterator[list[Objection]]:
    """Expect a refusal for exactly these kinds of reason. The list then holds its objections."""
    reasons: list[Objection] = []
    try:
        yield reasons
    except Refused as refusal:
        reasons += refusal.reasons
        if set(refusal.codes) != set(codes):
            raise AssertionError(f"refused for {refusal.codes}, not {codes}: {refusal}") from None
    else:
        raise AssertionError(f"it went through, and should have been refused for {codes}")


class Sandbox(League):
    """Made with `Sandbox.in_memory(rules)`. Its helpers take every default that is not scripted."""

    def add_team(
        self, name: str, team_list: str = "", players: Mapping[str, int] | None = None, **keys: Any
    ) -> Team:
        """A team with so many of each position, numbered in order; or with the suggested roster."""
        coach = keys.pop("coach", f"Coach of {name}")
        team_list = team_list or self.rules.open_lists[0]
        if players is None:
            self.auto(NewTeam(name, team_list, coach))
        else:
            entries = [{"position": position, "count": n} for position, n in players.items()]
            file = {"name": name, "coach": coach, "list": team_list, "players": entries, **keys}
            self.auto(AddTeams([TeamFile.parse(file)]))
        return self.team(name)

    def auto(self, action: Action) -> Outcome:
        return self.do(action, auto=True)

    def start(self, *teams: str, **options: Any) -> Outcome:
        return self.auto(StartMatch(list(teams), extra=options))

    def finish(self, *sides: Mapping[str, Any], **keys: Any) -> Outcome:
        """Report a match, started or not, from `side`s."""
        return self.auto(FinishMatch(_report(sides, keys)))

    def correct(self, match: int, *sides: Mapping[str, Any], **keys: Any) -> Outcome:
        """Amend a match to the report that `finish` would make of these."""
        return self.amend(report=_report(sides, keys), match=match, auto=True)

    def adjust(self, team: str, *changes: str, player: int | None = None) -> Outcome:
        """Set a scene as `commish adjust` would: `adjust("A", "experience=5", player=1)`."""
        return self.auto(Adjust(team, list(changes), "a test", player))

    def command(self, name: str, /, **fields: Any) -> Any:
        """Run any command, a plugin's too, by name. Returns its `Outcome`, or a query's `Page`.

        `amend`, `void` and `undo` take the arguments of the methods of those names.
        """
        if name not in self.rules.commands:
            if name == "undo":
                return self.undo(**fields)
            if name in ("amend", "void"):
                if isinstance(fields.get("report"), Mapping):
                    fields["report"] = Report.parse(fields["report"])
                return getattr(self, name)(**{"auto": True, **fields})
        _, cls = find_in(name, self.rules.commands, "command")
        command: Any = structure(fields, cls, name)
        return self.auto(command) if isinstance(command, Action) else self.show(command)

    def apply(self, rule: Callable[[Context], object]) -> Outcome:
        """Run any function as an action, to set a scene or to try one rule alone."""

        @define
        class Apply(Action):
            command = "apply"

            def run(self, ctx: Context) -> None:
                rule(ctx)

        return self.auto(Apply())

    def documents(self) -> dict[str, Plain]:
        """The whole state, to compare with that of another time or league."""
        with self._reading() as journal:
            return dict(journal.documents())

    @contextmanager
    def scripted(self, _only: bool = False, /, **script: Any) -> Iterator[list[Question]]:
        """Fix rolls and answers by their label in snake_case: `scripted(weather=7, mvp=[3, 1])`.

        A label that runs out or has values left over fails the test. Other rolls come from the
        seed, unless True is passed first: then they fail it too. Yields all that was asked.
        """
        left = {key: deque(v if isinstance(v, list) else [v]) for key, v in script.items()}
        asked: list[Question] = []

        def answer(question: Question) -> str | None:
            asked.append(question)
            values = left.get(slug(question.label))
            if values is None and not (_only and question.kind in ("roll", "pick")):
                return None
            if not values:
                raise _OffScript(
                    f"nothing is scripted for {slug(question.label)}: {question.prompt}"
                )
            value = values.popleft()
            return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)

        self._script = answer
        try:
            yield asked
        except _OffScript as off:
            raise AssertionError(str(off)) from None
        finally:
            self._script = None
        if wrong := [question.problem for question in asked if question.problem]:
            raise AssertionError(f"a scripted value was not allowed: {wrong[0]}")
        if unused := {key: list(values) for key, values in left.items() if values}:
            raise AssertionError(f"scripted values were left over: {unused}")
