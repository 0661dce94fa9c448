"""Whether a report has come in late. Every dated report is asked this, and few need the rest."""

from collections.abc import Iterator
from datetime import date

from commish.engine.league_state import LeagueState
from commish.errors import Refused
from commish.formats.reports import Report
from commish.journal.journal import Journal
from commish.model.journal import PLAYOFFS, Entry
from commish.model.matches import REGULAR


def place_for(journal: Journal, report: Report) -> int | None:
    """The first entry that belongs after a report's date, if its match was never started here."""
    if not report.played or report.match:
        return None
    league = journal.league()
    try:
        teams = [league.team(part.id or part.name) for part in report.teams]
    except Refused:
        return None
    started = league.match_of(teams[0]) if teams else None
    if not teams or (started and set(started.teams) == set(teams)):
        return None
    results = (result for team in teams for result in league.results(team=team))
    since = {result.match for result in results if result.played > report.played}
    since |= {m.id for m in map(league.match_of, teams) if m and m.played > report.played}
    places = [entry.id for match in since for entry in journal.entries_of(match)]
    return min([*places, *_turning_points(journal, league, report.played)], default=None)


def _turning_points(journal: Journal, league: LeagueState, played: date) -> Iterator[int]:
    """The ends of seasons, and the draws of play-offs, that came after a day.

    Old games are entered long after they were played, so the dates of results count first. The
    clock counts only for a day on which that season was being kept here.
    """

    def outlasts(season: int, stage: str | None = None) -> bool:
        return any(r.played > played and stage in (None, r.stage) for r in league.results(season))

    season = league.season.number
    under_way = season == 1 or any(one.played <= played for one in league.results(season))
    if under_way and not (league.season.seeds and outlasts(season, REGULAR)):
        return
    later: Entry | None = None
    turns: list[Entry] = []
    for entry in (entry for entry in journal.entries() if entry.stands):
        if later and entry.season < later.season:
            if under_way or (later.time.date() <= played and not outlasts(entry.season)):
                return
            turns.append(later)
        if entry.action == PLAYOFFS and outlasts(entry.season, REGULAR):
            yield entry.id
        if turns and (outlasts(entry.season) or entry.time.date() <= played):
            yield from (turn.id for turn in turns)
            turns.clear()
        later = entry
