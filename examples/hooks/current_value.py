"""Whatever a team holds above 100,000 counts in its Current Team Value."""

from commish import Line, Plugin, Team, hookimpl

PLUGIN = Plugin(needs=("bb2025",))


@hookimpl(codes=["hoard"])
def current_value(team: Team) -> Line | None:
    return Line("hoard", team.treasury - 100_000) if team.treasury > 100_000 else None
