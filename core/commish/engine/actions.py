"""What a plugin can declare besides steps, tables and keys: commands, adjustments, tie-breaks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from attrs import field, frozen

from commish.formats.fields import Refers, fields_of, marks, per_class
from commish.loading.commands import Command

if TYPE_CHECKING:
    from commish.display.pages import Page
    from commish.engine.context import Context
    from commish.engine.view import View
    from commish.model.coaches import Coach
    from commish.model.matches import Result
    from commish.model.seasons import Standing
    from commish.model.teams import Player, Team


class Action(Command):
    """A command that changes the league: one transaction and one journal entry."""

    cancellable: ClassVar[bool] = True
    """False for a follow-up that has to be seen through, if only with its default answers."""
    idempotent: ClassVar[bool] = False
    """One run does all that is due, so a correction never has a team owe it twice."""
    for_coach_of: ClassVar[str] = ""
    """The field that names the team, or teams, whose coach may run it. With none, and no `open_to`
    of its own, it is the commissioner's alone."""
    consent: ClassVar[Literal["teams", "commissioner", "none"]] = "teams"
    """Who has to agree when a coach runs it. 'teams' is each other team that it names."""

    def open_to(self, view: View, coach: Coach) -> bool:
        """Whether a coach may run it. Its teams may still be names."""
        named = getattr(self, self.for_coach_of) if self.for_coach_of else []
        each = named if isinstance(named, list | tuple) else [named]
        return any(coach.runs(view.league.team(one)) for one in each if one is not None)

    def run(self, ctx: Context) -> Mapping[str, Any] | None:
        """Do it. What is returned is the `data` that `--json` prints."""
        raise NotImplementedError


class Query(Command):
    """A command that only looks."""

    shown_to: ClassVar[Literal["anyone", "coaches", "commissioner"]] = "coaches"

    def show(self, view: View) -> Page:
        raise NotImplementedError


@frozen
class Adjustment:
    """Something that `adjust` can set."""

    key: str
    of: Literal["team", "player"]
    about: str
    apply: Callable[[Context, Team, Any, str], object]
    """Called with the team, the player (None for a team's key) and the value as typed.

    It may return the words in which the story tells the change.
    """
    read: Callable[[View, Team, Any], int | bool | str | list[str] | None] | None = None
    """Gives the present value, for `team show --toml`. If it gives None, the key is left out."""
    headings: Sequence[str] = field(default=(), kw_only=True)
    """What else a spreadsheet may call it."""
    money: bool = field(default=False, kw_only=True)


@frozen
class TieBreak:
    name: str
    about: str
    rate: Callable[[View, Sequence[Standing], Sequence[Result]], Mapping[str, float]]
    """Given the level teams and the season's results, a figure by team id. Higher is better."""
    always: bool = field(default=False, kw_only=True)
    """It parts level teams ahead of the league's own tie-breaks, without being named."""


@per_class
def _references(cls: type) -> list[tuple[str, str]]:
    found = ((one.name, mark) for one in fields_of(cls) for mark in marks(one.type))
    return [(name, mark.to) for name, mark in found if isinstance(mark, Refers)]


def resolve(view: View, action: Action) -> Iterator[Team]:
    """Turn an action's team names and shirt numbers into ids, yielding the teams that it names."""
    team: Team | None = None
    for name, kind in _references(type(action)):
        given = getattr(action, name)
        if given is None:
            continue
        ids = []
        for one in given if isinstance(given, list) else [given]:
            found: Team | Player
            if kind == "team":
                found = team = view.league.team(one)
                yield team
            elif team is None:
                raise TypeError(f"{type(action).__name__}.{name} needs a TeamRef field before it")
            else:
                found = team.player(one)
            ids.append(found.id)
        setattr(action, name, ids if isinstance(given, list) else ids[0])
