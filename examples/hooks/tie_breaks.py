"""A league can name `underdog` as a tie-break: of level teams, the lower rating ranks higher."""

from collections.abc import Sequence

from commish import Result, Standing, TieBreak, View, hookimpl


def rate(view: View, level: Sequence[Standing], results: Sequence[Result]) -> dict[str, int]:
    return {row.id: -view.team_rating(view.league.team(row.id)).total for row in level}


@hookimpl
def tie_breaks() -> TieBreak:
    return TieBreak("underdog", "the lower rating", rate)
