"""In every second season, the play-offs can be for the Founders' Cup."""

from commish import View, hookimpl


@hookimpl
def trophies(view: View) -> str | None:
    return "Founders' Cup" if view.league.season.number % 2 == 0 else None
