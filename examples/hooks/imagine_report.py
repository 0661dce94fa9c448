"""Our coaches give up when they are two touchdowns down, so the stand-ins do too."""

from commish import Report, hookimpl


@hookimpl
def imagine_report(report: Report) -> None:
    best = max(part.score for part in report.teams)
    for part in report.teams:
        if best - part.score >= 2:
            part.conceded = True
