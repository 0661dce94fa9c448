"""A report must say who scored every touchdown, unless somebody conceded."""

from collections.abc import Iterator

from commish import Objection, Plugin, Report, hookimpl
from tabletop_common import FeatKeys

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl(codes=["no_scorer"])
def check_report(report: Report) -> Iterator[Objection]:
    if any(part.conceded for part in report.teams):
        return
    for part in report.teams:
        if sum(line.keys(FeatKeys).touchdowns for line in part.players) < part.score:
            yield Objection("no_scorer", "a touchdown has no scorer.", place=part.where)
