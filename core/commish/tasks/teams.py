"""Entering teams from their files."""

from pathlib import Path
from typing import Annotated

from attrs import define

from commish.engine.outcome import Outcome
from commish.errors import Objection, Refused
from commish.formats.fields import Argument, Flag
from commish.tasks.session import Session, Task
from commish.tasks.sheets import explained
from commish.teams.adoption import AdoptTeams
from commish.teams.founding import AddTeams
from commish.teams.roster_sheet import RosterOptions, read_teams


@define
class EnterTeams(RosterOptions, Task):
    """Enter teams from TOML files or spreadsheets: all of them, or if any is refused, none.

    A team file:

      name = "Ashford Anvils"
      coach = "Ann"
      list = "LIST"
      buy = { ITEM = 2 }
      [[players]]
      position = "POSITION"
      count = 11

    A spreadsheet, in CSV or .xlsx, has a row for each player and a column for his position.
    --dry-run shows how it is understood.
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
        readings, unread = [], list[Objection]()
        top = {"name": self.name, "coach": self.coach, "list": self.team_list}
        given = {key: value for key, value in top.items() if value is not None}
        for file in self.files:
            try:
                with session.league.view() as view:
                    readings.append(
                        read_teams(view, session.path(file), given, self.existing, self)
                    )
            except Refused as refused:
                unread += refused.reasons
        teams = [team for reading in readings for team in reading.found]
        if session.asking:  # a script's file goes in as it always did, with a warning
            unread += [doubt for reading in readings for doubt in reading.doubts]
        if not unread:
            return explained(session.do(action(teams)), readings, session.dry_run)
        try:
            if teams:  # so that their faults are named too
                session.league.do(action(teams), dry_run=True)
        except Refused as refused:
            unread += refused.reasons
        raise Refused(unread)
