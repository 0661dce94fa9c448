"""Whether a report has come in late. Every dated report is asked this, and few need the rest."""

from commish.engine.documents import Documents
from commish.engine.league_state import LeagueState
from commish.errors import Refused
from commish.formats.reports import Report
from commish.journal.journal import Journal


def overtaken(journal: Journal, report: Report) -> set[int]:
    """The matches that a report's teams have played since its date, if it was never started."""
    league = LeagueState(Documents(journal), "")
    try:
        teams = [league.team(part.id or part.name) for part in report.teams]
    except Refused:
        return set()
    started = league.match_of(teams[0]) if teams else None
    if not report.played or report.match or (started and set(started.teams) == set(teams)):
        return set()
    results = (result for team in teams for result in league.results(team=team))
    return {result.match for result in results if result.played > report.played}
