"""The hall is hired by the game, at 12 a time, so `simulate` reports what a season would cost."""

from commish import Measure, View, hookimpl


@hookimpl
def measures(view: View) -> Measure:
    games = sum(not result.forfeited for result in view.league.results(view.league.season))
    return Measure("Hall hire", 12 * games)
