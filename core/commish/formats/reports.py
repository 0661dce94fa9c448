"""Match reports."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from attrs import Factory, define, field

from commish.formats.fields import Argument, Count, FromFile, ShirtNumber, TeamRef
from commish.formats.sections import UNWRITTEN, Section, split, split_each, structure_section
from commish.formats.toml import read_toml


@define
class PlayerReport(Section):
    whereabouts = "with a player's number"
    number: ShirtNumber
    absent: bool = False
    """true if he did not play after all."""
    id: str = field(default="", metadata=UNWRITTEN)
    """Filled in by the engine."""


@define
class TeamReport(Section):
    whereabouts = "under a team's score"
    name: TeamRef
    score: Count
    conceded: bool = False
    """true if the team gave up."""
    players: list[PlayerReport] = Factory(list)
    id: str = field(default="", metadata=UNWRITTEN)
    """Filled in by the engine."""

    def line(self, number: int) -> PlayerReport:
        """A player's line, added if he has none."""
        for line in self.players:
            if line.number == number:
                return line
        self.players.append(PlayerReport(number, where=f"{self.where}, #{number}"))
        return self.players[-1]


@define
class Report(Section):
    whereabouts = "at the top of the file, above the first [[teams]]"
    most_entries = 20
    teams: list[TeamReport]
    match: int | None = None
    played: date | None = None
    """The day of the game, like 2001-10-31, if it was not today."""
    winner: TeamRef | None = None
    """Who goes through, if a knockout match ended level."""
    friendly: bool = False
    """true to keep a match that was never started here out of the table."""

    @classmethod
    def parse(cls, data: Mapping[str, Any], where: str = "the report") -> "Report":
        """A report from the keys of its file."""
        top = split(data, where, cls)
        for team in split_each(top, "teams", "name", TeamReport):
            split_each(team, "players", "number", PlayerReport)
        return structure_section(top, cls)


def read_report(path: str | Path) -> Report:
    return Report.parse(read_toml(Path(path)), str(path))


ReportFile = Annotated[Report | None, Argument("REPORT"), FromFile(read_report)]
