"""A report can say that a coach came late, which costs his team 10,000 of its winnings."""

from attrs import frozen

from commish import Keys, Line, Match, Team, hookimpl


@frozen
class Timekeeping:
    late: bool = False
    """Its coach came late."""


@hookimpl
def keys() -> Keys:
    return Keys("report.team", Timekeeping, blanks=("late",))


@hookimpl(codes=["late"])
def winnings(match: Match, team: Team) -> Line | None:
    return Line("late", -10_000) if match.report_of(team).keys(Timekeeping).late else None
