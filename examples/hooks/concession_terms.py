"""Conceding a knockout tie costs three points of fan factor."""

from commish import Match, Plugin, hookimpl
from tabletop_common import Concession

PLUGIN = Plugin(needs=("tabletop_common",))


@hookimpl
def concession_terms(match: Match) -> Concession | None:
    return Concession(fan_factor=3, source="house") if match.is_tie else None
