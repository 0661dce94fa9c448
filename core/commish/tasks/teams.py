"""Entering teams from their files."""

from pathlib import Path
from typing import Annotated

from attrs import define

from commish.engine.outcome import Outcome
from commish.errors import Objection, Refused
from commish.formats.fields import Argument, Flag
from commish.formats.team_files import TeamFile
from commish.formats.toml import read_toml
from commish.tasks.session import Session, Task
from commish.teams.adoption import AdoptTeams
from commish.teams.founding import AddTeams
from commish.teams.roster_sheet import read_roster


@define
class EnterTeams(Task):
    """Enter teams from TOML or CSV files: all of them, or if any is refused, none.

    A team file:

      name = "Ashford Anvils"
      coach = "Ann"
      list = "LIST"
      buy = { ITEM = 2 }
      [[players]]
      position = "POSITION"
      count = 11
    """

    command = AddTeams.command
    for_coaches = True
    example = "anvils.toml rats.toml"

    files: Annotated[list[Path], Argument("FILE")]
    existing: bool = False
    """It has played: take its figures, and charge nothing."""
    name: str | None = None
    """The team's name, in place of the file's."""
    coach: str | None = None
    """Its coach, in place of the file's."""
    team_list: Annotated[str | None, Flag("--list")] = None
    """Its team list, in place of the file's."""

    def perform(self, session: Session) -> Outcome:
        action = AdoptTeams if self.existing else AddTeams
        teams, unread = [], list[Objection]()
        for file in self.files:
            try:
                teams.append(self._read(session, session.path(file)))
            except Refused as refused:
                unread += refused.reasons
        if not unread:
            return session.do(action(teams))
        try:
            if teams:  # so that their faults are named too
                session.league.do(action(teams), dry_run=True)
        except Refused as refused:
            unread += refused.reasons
        raise Refused(unread)

    def _read(self, session: Session, path: Path) -> TeamFile:
        top = {"name": self.name, "coach": self.coach, "list": self.team_list}
        given = {key: value for key, value in top.items() if value is not None}
        if path.suffix.lower() not in (".csv", ".tsv"):
            return TeamFile.parse(read_toml(path) | given, str(path))
        with session.league.view() as view:
            return read_roster(view, path, given)
