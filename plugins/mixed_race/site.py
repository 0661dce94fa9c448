"""The allies, on the league's web site."""

from commish import Panel, Player, Team, View, hookimpl
from mixed_race import allies


@hookimpl
def site_columns(view: View, team: Team, player: Player) -> dict[str, str]:
    return {"Ally": allies.player_notes(view, team, player) or ""}


@hookimpl
def site_panels(view: View, team: Team) -> Panel | None:
    signed = [f"{one}, {one.team_list} {one.position}" for one in allies.allies_of(view, team)]
    lines = [*allies.team_notes(view, team), *signed]
    return Panel("Allies", lines) if lines else None
