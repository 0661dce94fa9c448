"""Coaches, across teams and seasons."""

from attrs import Factory, define, frozen

from commish.formats.words import fold
from commish.model.teams import Team


@define
class Coach:
    id: str
    name: str
    newcomer: bool = False
    """He signed himself up, so his first team waits for the commissioner's approval."""

    def runs(self, team: Team) -> bool:
        return fold(team.coach) == fold(self.name)


@frozen
class Actor:
    """The coach for whom a command runs. The commissioner has none."""

    id: str
    name: str
    deputy: bool = False
    """He has the commissioner's rights."""


@define
class Spell:
    """A team's time under a coach who has since handed it over."""

    coach: str
    results: int
    """How many results the team had when he left."""


@define
class CoachBook:
    """Only what the teams' own `coach` does not say. Any other coach is made from his name."""

    coaches: list[Coach] = Factory(list)
    merged: dict[str, str] = Factory(dict)
    """The id that each retired id now stands for."""
    spells: dict[str, list[Spell]] = Factory(dict)
    """By team id, the earliest first."""
