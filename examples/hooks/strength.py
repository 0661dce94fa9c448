"""In an imagined match, playing at home is worth as much as 100,000 of players."""

from commish import Line, Match, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["at_home"])
def strength(match: Match, team: Team) -> Line | None:
    return Line("at home", 100_000) if team is match.teams[0] else None
