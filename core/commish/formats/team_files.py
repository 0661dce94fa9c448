"""Team files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from attrs import Factory, define, field

from commish.errors import Refused
from commish.formats.fields import Argument, Count, FromFile, OneOf, ShirtNumber
from commish.formats.sections import UNWRITTEN, Section, split, split_each, structure_section
from commish.formats.toml import read_toml

OPEN_LISTS = OneOf(lambda view, _: view.rules.open_lists)
ALL_LISTS = OneOf(lambda view, _: view.rules.team_lists)
POSITIONS = OneOf(lambda view, team: [one.name for one in view.positions(team)] if team else [])
ITEMS = OneOf(lambda view, team: view.items(team) if team else [])


@define
class Recruit(Section):
    """One `[[players]]` entry of a team file."""

    whereabouts = "under a [[players]]"
    position: Annotated[str, POSITIONS]
    name: str | None = None
    """His name. Without one, he is called after his shirt."""
    number: ShirtNumber | None = None
    """His shirt number. The default is the lowest free one."""
    count: ShirtNumber = 1
    """How many such players."""
    from_list: Annotated[str | None, ALL_LISTS] = field(default=None, metadata={"key": "from"})
    """The team list that the position is on, if not the team's own."""
    printed: dict[str, int | str] = field(factory=dict, kw_only=True, metadata=UNWRITTEN)
    """What a spreadsheet shows of him that is only to be checked."""


@define
class TeamFile(Section):
    whereabouts = "at the top of the file, above the first [[players]]"
    name: str
    coach: str
    team_list: Annotated[str, OPEN_LISTS] = field(metadata={"key": "list"})
    players: list[Recruit] = Factory(list)
    buy: dict[str, Count] = Factory(dict)
    """How many of each item."""
    printed: dict[str, int | str] = field(factory=dict, kw_only=True, metadata=UNWRITTEN)
    """What a spreadsheet shows of the team that is only to be checked."""

    @classmethod
    def parse(
        cls, data: Mapping[str, Any], where: str = "the team file", places: Sequence[str] = ()
    ) -> "TeamFile":
        """A team from the keys of its file. `places` says where each player's entry is."""
        top = split(data, where, cls)
        entries = split_each(top, "players", "position", Recruit)
        for entry, place in zip(entries, places, strict=False):
            entry["where"] = place
        try:
            return structure_section(top, cls)
        except Refused as refused:
            for reason in refused.reasons:
                match reason.path:
                    case ("players", int(row), *keys) if places:
                        reason.place = ", ".join([places[row], *map(str, keys)])
            raise


def read_team(path: str | Path) -> TeamFile:
    return TeamFile.parse(read_toml(Path(path)), str(path))


TeamFiles = Annotated[list[TeamFile], Argument("FILE"), FromFile(read_team)]
