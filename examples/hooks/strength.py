"""In an imagined match, playing at home is worth as much as 100,000 of players."""

from commish import Line, Match, Plugin, Team, View, fixture_of, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["at_home"])
def strength(view: View, match: Match, team: Team) -> Line | None:
    fixture = fixture_of(view, match)
    return Line("at home", 100_000) if fixture and fixture.teams[0] == team.id else None
