"""The trophies, on the league's web site."""

from commish import Panel, Team, View, hookimpl
from tabletop_common import trophies


@hookimpl
def site_panels(view: View, team: Team) -> Panel | None:
    held = trophies.team_notes(view, team)
    return Panel("Trophies", held) if held else None
