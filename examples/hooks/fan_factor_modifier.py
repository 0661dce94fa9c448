"""The crowd loves a passing game: three completions add 1 to a team's fan factor roll."""

from commish import Line, Match, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["passing_game"])
def fan_factor_modifier(match: Match, team: Team) -> Line | None:
    return Line("passing game", 1) if match.side(team).total("completions") >= 3 else None
