"""Knockout ties are played against the clock, and the match sheet says so."""

from commish import Match, hookimpl


@hookimpl
def match_notes(match: Match) -> str | None:
    return "On the clock: four minutes a turn." if match.is_tie else None
